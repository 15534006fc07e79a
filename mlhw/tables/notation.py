"""How the training file wrote a column's numbers, so that no later file is read in another way."""

from dataclasses import dataclass

import numpy as np

from .column import Column
from .words import Cell, quoted


@dataclass(frozen=True)
class Notation:
    sign: str  # A per cent or currency sign, or empty.
    example: Cell | None  # None if all are zero or missing, which suits any unit.
    mark: str
    may_hide_percent: bool  # A workbook holds the cell that it shows as 45% as the bare number 0.45.


def notation_of(column: Column) -> Notation:
    sizes = np.nan_to_num(np.abs(column.parsed))
    largest = int(sizes.argmax())
    bare = (float(column.parsed[largest]) if column.is_parsed else column.spellings[largest]) if sizes.any() else None
    sign, example = next(((sign, cell) for sign, cell in column.units.items() if sign), ("", bare))
    return Notation(sign, example, column.mark, column.records.sheet is not None and not sign and sizes.max() <= 1)


def check_notation(column: Column, trained: Notation, remarks: dict[str, list[str]]) -> None:
    """Refuses a column of test rows or new rows whose numbers may be on another scale than the training rows'."""
    if column.presumed and trained.mark == ",":
        raise column.refusal(
            column.presumed,
            "could have a decimal point, or a thousands separator as the training table has decimal commas. "
            "Save the numbers without thousands separators, or with another number of decimals.",
        )
    own = notation_of(column)
    if own.example is None or trained.example is None or own.sign == trained.sign:
        return
    if {own.sign, trained.sign} == {"%", ""} and (own.may_hide_percent or trained.may_hide_percent):
        remarks.setdefault("A workbook's 0.45 was taken to be the other file's 45%", []).append(column.name)
    elif "%" in (own.sign, trained.sign) or (own.sign and trained.sign):
        advice = "Write the column in per cent, with the sign, in both files or in neither."
        raise column.refusal(
            own.example,
            f"is not in the same unit as the training table's {quoted([trained.example])}. "
            f"{advice if '%' in (own.sign, trained.sign) else 'Use one currency in both files.'}",
        )

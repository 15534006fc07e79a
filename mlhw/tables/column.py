"""One column of cells, and its reading as numbers."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .numerals import SIGN, SIGNS, decimal_mark, idle_zeros, to_numbers
from .records import Records
from .words import UNKNOWN, Cell, fold, quoted, tidy

USUAL_GAPS = {"na", "null"}  # Among text they may be values all the same, such as North America.
NO_NUMBER = UNKNOWN | USUAL_GAPS | {"none", "n.a.", "-", "--", "–", "—", "."}
NEGATIVE = re.compile(r"[-−–)]\s*$", re.MULTILINE)
BOOLEANS = {"false": 0.0, "true": 1.0}


@dataclass(frozen=True)
class Column:
    """The cells are `spellings[codes]`, so that each distinct cell is interpreted once."""

    name: str
    records: Records
    codes: NDArray[np.intp]
    distinct: NDArray[Any]  # Floats, if the file holds the whole column as numbers.
    mark: str
    doubt: str | None  # A cell such as 1.234, if nothing in the file tells which mark is the decimal one.
    presumed: str | None  # Such a cell, if only the file's separator tells.

    @cached_property
    def spellings(self) -> list[Cell]:
        return [*self.distinct.tolist(), ""]  # NaN has code -1, and so the last spelling.

    @property
    def is_parsed(self) -> bool:
        return self.distinct.dtype == float

    @cached_property
    def texts(self) -> list[str]:
        """The tidy text of each row."""
        return np.array([tidy(cell) for cell in self.spellings], dtype=object)[self.codes].tolist()

    @cached_property
    def parsed(self) -> NDArray[np.float64]:
        """The value of each spelling; NaN if it is no number."""
        return np.append(self.distinct, np.nan) if self.is_parsed else to_numbers(self.spellings, self.mark)

    @cached_property
    def words(self) -> list[Cell]:
        """The spellings that are neither numbers nor missing. True and false alone count as numbers."""
        if self.is_parsed:
            return []
        rest = [self.spellings[i] for i in np.flatnonzero(np.isnan(self.parsed))]
        words = [cell for cell in rest if fold(cell) not in NO_NUMBER]
        is_boolean = np.isin(self.parsed[~np.isnan(self.parsed)], [0, 1]).all()
        return [] if is_boolean and all(fold(word) in BOOLEANS for word in words) else words

    @cached_property
    def twins(self) -> list[str]:
        """Spellings of one number that may be different codes, such as 3.1 and 3.10, or 7 and 07."""
        if self.is_parsed:
            return []
        values = pd.Series(self.parsed).dropna()
        found: dict[float, dict[tuple[int, int], str]] = {}
        for i in values.index[values.duplicated(keep=False)]:
            text = tidy(self.spellings[i])
            found.setdefault(self.parsed[i], {})[idle_zeros(text, self.mark)] = text
        return [text for group in found.values() if len(group) > 1 for text in group.values()]

    def refusal(self, cell: Cell, problem: str) -> ValueError:
        row = self.records.cells.index[np.argmax(self.codes == self.spellings.index(cell))]
        return ValueError(f"{self.records.source}: Column {self.name!r}, row {row}: {quoted([cell])} {problem}")

    def numbers(self, remarks: dict[str, list[str]]) -> NDArray[np.float64]:
        """The value of each row. Adds the column's name to the remarks that apply to it."""
        if self.words:
            raise self.refusal(
                self.words[0],
                "is not a plain number, but the column holds numbers. "
                "Correct or empty such cells, or leave the column out with --drop.",
            )
        if self.doubt:
            raise self.refusal(
                self.doubt,
                "could have a decimal mark or a thousands separator, and the rest of the file does not tell "
                "which. Save the numbers without thousands separators, or with another number of decimals.",
            )
        values = self.parsed.copy()
        if np.isinf(values).any():
            raise self.refusal(self.spellings[np.isinf(values).argmax()], "is infinite. Correct or empty it.")
        if self.is_parsed:
            return values[self.codes]
        found = []
        for i in np.flatnonzero(np.isnan(values)):
            text = tidy(self.spellings[i])
            values[i] = BOOLEANS.get(text.casefold(), np.nan)
            if text:
                found.append(f"{text!r} was read as {'missing' if np.isnan(values[i]) else int(values[i])}")
        written = "\n".join(self._written)
        if NEGATIVE.search(written):
            found.append("Brackets or a closing minus were read as a negative number")
        if self.twins:
            found.append(f"Spellings such as {quoted(self.twins[:2])} were read as one number")
        if self.mark == "," and "," in written:
            found.append("Commas were read as decimal marks")
        if (separator := "." if self.mark == "," else ",") in written:
            found.append(f"{separator!r} was read as a thousands separator")
        if signs := [sign for sign in SIGNS if sign in written]:
            self._check_one_unit(percent="%" in signs)
            found.append("Percentages were divided by 100" if "%" in signs else "Currency signs were removed")
        for remark in found:
            remarks.setdefault(remark, []).append(self.name)
        return values[self.codes]

    @cached_property
    def _written(self) -> list[str]:
        """The numbers that were given as text."""
        numbers = compress(self.spellings, (~np.isnan(self.parsed)).tolist())
        return [cell for cell in numbers if isinstance(cell, str)]

    @cached_property
    def units(self) -> dict[str, str]:
        """A cell for each sign, if any has one. The empty sign stands for bare numbers, other than zero."""
        written = [] if self.is_parsed else self._written
        examples: dict[str, str] = {}
        for cell in written if SIGN.search("".join(written)) else []:
            if (sign := SIGN.search(cell)) or re.search("[1-9]", cell):
                examples.setdefault(sign[0] if sign else "", cell)
        return examples

    def _check_one_unit(self, percent: bool) -> None:
        """A bare 7 beside 5% may be 7% or 700%, and dollars do not compare with euros."""
        examples = [cell for sign, cell in self.units.items() if sign or percent]
        if len(examples) > 1:
            first, second, *_ = examples
            raise self.refusal(second, f"is not in the same unit as {first!r}. Use one unit in a column.")


def columns_of(records: Records, names: list[str]) -> dict[str, Column]:
    """The named columns. One whose cells do not prove a decimal mark takes the mark of the others."""
    factors, marks = {}, dict[str, tuple[str | None, str | None]]()
    for name in names:
        cells = records.cells[name].to_numpy()
        is_parsed = cells.dtype.kind in "if"
        factors[name] = pd.factorize(cells.astype(float) if is_parsed else cells)
        marks[name] = (None, None) if is_parsed else decimal_mark(factors[name][1])
    proven = [mark for mark in ".," if any(mark == found for found, _ in marks.values())]
    columns = {}
    for name, (mark, ambiguous) in marks.items():
        presumed = None
        if mark is None and len(proven) == 1:
            mark = proven[0]
        elif ambiguous and not proven and records.point_is_decimal and "." in ambiguous:
            mark, presumed = ".", ambiguous
        codes, distinct = factors[name]
        columns[name] = Column(name, records, codes, distinct, mark or ".", None if mark else ambiguous, presumed)
    return columns

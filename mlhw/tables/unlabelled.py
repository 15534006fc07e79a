"""Read rows that are to be predicted, and type them as the training table's."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from .column import columns_of
from .features import categories
from .files import blaming, read_records
from .notation import check_notation
from .records import Records, Request, is_blank
from .table import Table
from .words import UNKNOWN, find_each, fold, quoted


@dataclass(frozen=True, eq=False)
class NewRows:
    cells: pd.DataFrame  # Every column, as the file has it.
    features: pd.DataFrame
    notes: list[str]


def read_new_rows(path: Path, table: Table, header: bool = True) -> NewRows:
    """The file needs each of the table's features, in any order, and need not have the label."""
    names = list(table.features.columns)
    records, _ = read_records(
        path, Request(names[0] if header else "1", table.sheet, header, table.encoding, "predict")
    )
    with blaming(records.source):
        if not header:
            _renumber(records, table)
        own = find_each(names, list(records.cells.columns))
    columns = columns_of(records, own)
    notes, typed = list(records.notes), dict[str, Any]()
    remarks: dict[str, list[str]] = {}
    for name, column in zip(names, columns.values(), strict=True):
        is_text = isinstance(table.features[name].dtype, pd.CategoricalDtype)
        typed[name] = categories([column], notes, remarks)[0] if is_text else column.numbers(remarks)
        if name in table.notations:
            check_notation(column, table.notations[name], remarks)
    notes += [f"{remark} in {quoted(where, 5)}." for remark, where in remarks.items()]
    features = pd.DataFrame(typed)
    if empty := [name for name in names if features[name].isna().all() and table.features[name].notna().all()]:
        notes.append(f"Warning: No row has a value in {quoted(empty, 5)}, though every training row has one.")
    return NewRows(records.cells, features, notes)


def _renumber(records: Records, table: Table) -> None:
    """Without names, only the width tells whether the label's column is there. A closing separator blurs the width."""
    names = sorted([*table.features.columns, *table.left_out, table.label], key=int)
    while table.left_out.get(names[-1]) == "empty":
        names.pop()
    cells, width = records.cells, records.cells.shape[1]
    filled = next(j for j in range(width, 0, -1) if j == 1 or not is_blank(cells.iloc[:, j - 1].tolist()))
    has_label, lacks_label = (filled <= count <= width for count in (len(names), len(names) - 1))
    if not (has_label or lacks_label):
        raise ValueError(f"It has {width} columns, and needs the table's {len(names)}, or all but the label.")
    if has_label and lacks_label and table.label != names[-1]:
        raise ValueError(
            f"Its rows end in a separator, such as a trailing comma, so nothing tells whether column {table.label} "
            "is the label's. Remove the separator, or write ? after it if the last value is missing."
        )
    if lacks_label and table.label != names[-1]:
        cells.columns = [str(j) for j in range(1, width + 2) if str(j) != table.label]
        records.notes.append(f"The rows were read as lacking column {table.label}, the label.")
    elif has_label:
        known = UNKNOWN | {fold(text) for pair in table.spellings.items() for text in pair}
        if strange := [cell for cell in cells[table.label].unique() if fold(cell) not in known]:
            records.notes.append(
                f"Warning: Column {table.label} was taken for the label's, but holds {quoted(strange, 3)}. "
                "If it is a feature, the columns do not line up with the table's, and the predictions are wrong."
            )

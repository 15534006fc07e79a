"""Read rows that are to be predicted, and type them as the training table's."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from .column import columns_of
from .features import categories
from .files import blaming, read_records
from .records import Records, Request
from .table import Table
from .words import find_each, quoted


@dataclass(frozen=True, eq=False)
class NewRows:
    cells: pd.DataFrame  # Every column, as the file has it.
    features: pd.DataFrame
    notes: list[str]


def read_new_rows(path: Path, table: Table, header: bool = True) -> NewRows:
    """The file needs each of the table's features, in any order, and need not have the label."""
    names = list(table.features.columns)
    records, _ = read_records(path, Request(names[0] if header else "1", table.sheet, header, "predict"))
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
    notes += [f"{remark} in {quoted(where, 5)}." for remark, where in remarks.items()]
    return NewRows(records.cells, pd.DataFrame(typed), notes)


def _renumber(records: Records, table: Table) -> None:
    """Without names, only the width tells whether the label's column is there."""
    names = sorted([*table.features.columns, *table.left_out, table.label], key=int)
    width = records.cells.shape[1]
    if width == len(names) - 1:
        records.cells.columns = [name for name in names if name != table.label]
    elif width != len(names):
        raise ValueError(f"It has {width} columns, and needs the table's {len(names)}, or all but the label.")

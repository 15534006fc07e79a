"""A quick way through a clean CSV, in which pandas parses the numbers.

It declines any file with a row that `records` might leave out or refuse, so both ways give the same table.
"""

import csv
from io import BytesIO
from typing import Any

import numpy as np
import pandas as pd
from numpy.lib import NumpyVersion

from .limits import HEAD_ROWS, check_shape
from .numerals import decimal_mark
from .records import SUMMARY, Records, Request, Row, column_names, find_header, numbered
from .words import UNKNOWN, find, fold, tidy

# Before pandas 3.1, which deprecates the option, the default parser can be wrong in the last digits.
EXACT = {"float_precision": "round_trip"} if NumpyVersion(pd.__version__) < "3.1.0" else {}


def read_plain(lines: list[str], separator: str, request: Request) -> Records | None:
    """The records of a file that is a header, if it has one, and then a full, labelled row on each line."""
    filled = {number: line for number, line in enumerate(lines, start=1) if not line.isspace()}
    try:
        head = [_fields(line, separator) for line in list(filled.values())[:HEAD_ROWS]]
        widths = {
            len(_fields(line, separator)) if '"' in line else line.count(separator) + 1 for line in filled.values()
        }
    except csv.Error:
        return None
    if len(widths) != 1 or len(head) < HEAD_ROWS or any("\0" in line for line in lines):
        return None
    if request.header and find_header(head, request.label) != 0:
        return None
    blank_rows = len(lines) - len(filled)
    header = list(map(tidy, head.pop(0))) if request.header else numbered(len(head[0]))
    if request.header:
        del filled[min(filled)]
    if any(not name and not tidy(cell) for name, cell in zip(header, head[0], strict=True)):
        return None
    target = find(request.label, header, "column")
    check_shape(len(filled), len(header))

    kinds = {j: _number_kind(cells) for j, cells in enumerate(zip(*head, strict=True)) if j != target}
    cells = _parse("".join(filled.values()), separator, len(header), kinds)
    if len(cells) != len(filled) or not _all_rows_count(
        cells[target], _fields(filled[max(filled)], separator), request
    ):
        return None
    notes: list[str] = []
    cells = cells.set_axis(list(filled)).set_axis(column_names(header, notes), axis="columns")
    pointed = {name for name, kind in cells.dtypes.items() if kind.kind == "f"}
    return Records(cells, header[target], with_points=pointed, blank_rows=blank_rows, notes=notes)


def _fields(line: str, separator: str) -> list[str]:
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True, strict=True))


def _number_kind(cells: tuple[str, ...]) -> str | None:
    """The NumPy kind that a column starts as. One such as 1.234, 5.678 has none: its point may mark thousands."""
    if decimal_mark(cells)[0] == ".":
        return "f"
    return "i" if all(cell.removeprefix("-").isdecimal() for cell in cells) else None


def _parse(text: str, separator: str, width: int, kinds: dict[int, str | None]) -> pd.DataFrame:
    """Numbers in each column that is of its expected kind to the end, and text in the others."""
    data = text.encode()

    def read(**options: Any) -> pd.DataFrame:
        return pd.read_csv(
            BytesIO(data),
            sep=separator,
            names=range(width),
            skipinitialspace=True,
            keep_default_na=False,
            low_memory=False,
            **EXACT,
            **options,
        )

    expected = {j: kind for j, kind in kinds.items() if kind}
    cells = read(dtype={j: object for j in range(width) if j not in expected}, na_values={j: [""] for j in expected})
    columns = {j: cells[j].to_numpy() for j in expected}
    if surprises := [j for j, column in columns.items() if column.dtype.kind != expected[j] or np.isinf(column).any()]:
        cells[surprises] = read(dtype=object, usecols=surprises)
    return cells


def _all_rows_count(labels: pd.Series, last_row: Row, request: Request) -> bool:
    """Whether no row can be unlabelled, a repeat of the header, or a footer."""
    suspects = UNKNOWN | {fold(request.label)} if request.header else UNKNOWN
    if any(fold(label) in suspects for label in labels.unique()):
        return False
    return (labels == labels.iloc[-1]).sum() > 1 and not any(SUMMARY.fullmatch(fold(cell)) for cell in last_row)

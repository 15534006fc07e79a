"""Find the header and the data among the rows of a sheet or a text file."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
import pandas as pd

from .limits import HEAD_ROWS, check_shape
from .numerals import is_number, to_number
from .words import UNKNOWN, Cell, distinct, find, fold, matches, quoted, tidy

Row = Sequence[Cell]
UNNAMED = "unnamed column"
SUMMARY = re.compile(r"((grand |sub)?totals?|sum|summe|gesamt|mean|average)\W*")


@dataclass(frozen=True)
class Request:
    """What to read from a file. Rows to predict need no label, so `label` is then any column that marks the header."""

    label: str
    sheet: str | None = None  # For any file but the training file, a hint.
    header: bool = True
    encoding: str | None = None  # Of a text file.
    purpose: Literal["train", "test", "predict"] = "train"

    @property
    def is_training(self) -> bool:
        return self.purpose == "train"

    @property
    def labelled(self) -> bool:
        return self.purpose != "predict"


@dataclass
class Records:
    """The labelled rows of a file, not yet typed, indexed by the row numbers that the user sees."""

    cells: pd.DataFrame
    label: str
    source: str = ""
    sheet: str | None = None
    point_is_decimal: bool = False  # Whether 1.234 is a fraction where no other cell tells.
    nominal: set[str] = field(default_factory=set)  # Columns that the file declares to be categories.
    blank_rows: int = 0
    title_rows: int = 0
    unlabelled_rows: int = 0
    other_rows: int = 0
    notes: list[str] = field(default_factory=list)


def is_blank(row: Row) -> bool:
    return not any(cell != "" and tidy(cell) for cell in row)


def _names_in(row: Row) -> int:
    return sum(cell != "" and not is_number(cell) for cell in map(tidy, row))


def find_header(head: Sequence[Row], label: str) -> int | None:
    """The position of the row with the most names among those that name the label."""
    wanted = fold(label)
    candidates = [i for i, row in enumerate(head) if wanted and wanted in map(fold, row)]
    widths = [sum(tidy(cell) != "" for cell in row) for row in head[: max(candidates, default=0) + 1]]
    # The name may also be one of the label's values, or an entry far down a list that describes the columns.
    candidates = [i for i in candidates if sum(width >= widths[i] for width in widths[:i]) <= 10]
    candidates = [i for i in candidates if not _is_data(head[i], head, label)]
    return max(candidates, key=lambda i: _names_in(head[i]), default=None)


def _is_data(row: Row, head: Sequence[Row], label: str) -> bool:
    """Whether the cell that spells the label, and nearly all beside it, are values as in other rows."""
    cells = list(map(tidy, row))
    if cells == [str(i) for i in range(len(cells))]:  # The header that pandas gives a bare array.
        return False
    others = [other for other in head if len(other) >= len(row) and not _repeats(other, row)]

    def recurs(j: int) -> bool:
        return any(tidy(other[j]) == cells[j] for other in others)

    if not recurs(matches(label, cells)[0]):
        return False
    values = [is_number(cell) or recurs(j) for j, cell in enumerate(cells) if cell]
    return len(values) > 1 and sum(values) > 0.7 * len(values)


def _repeats(row: Row, header: Row) -> bool:
    return all(fold(cell) == fold(name) for cell, name in zip(row, header, strict=False))


def likely_columns(head: Sequence[Row]) -> str:
    """A sentence that lists the columns of a table in which the label was not found."""
    filled = [[cell for cell in row if tidy(cell)] for row in head]
    widest = max(map(len, filled))
    header = max((row for row in filled if 2 * len(row) > widest), key=_names_in)
    first = head[filled.index(header)]
    others = [row for row in head if row is not first and len(row) == len(first)]
    recurring = sum(any(row[j] == cell for row in others) for j, cell in enumerate(first) if tidy(cell))
    if 2 * _names_in(header) <= len(header) or (2 * recurring > len(header) and others.count(first) <= len(others) / 2):
        return (
            f"The table seems to start with values ({quoted(header, 8)}). Add a row of column names, "
            "or use --no-header and give the label's column by its number."
        )
    return f"The columns are {quoted(header)}."


def numbered(width: int) -> list[str]:
    return [str(j + 1) for j in range(width)]


def column_names(header: Sequence[str], notes: list[str], used: Sequence[int] | None = None) -> list[str]:
    return distinct([header[j] or f"{UNNAMED} {j + 1}" for j in used or range(len(header))], notes)


def to_records(rows: dict[int, Row], blank_rows: int, request: Request, separator: str = "") -> Records:
    """Cut the table out of the non-blank `rows`, which are keyed by row number."""
    if not rows:
        raise ValueError("There is nothing in it.")
    header, title_rows, body = _split_off_header(rows, request)
    target = find(request.label, header, "column")
    if not body:
        raise ValueError("There are no rows below the header.")

    notes: list[str] = []
    labels = {number: tidy(row[target]) if target < len(row) else "" for number, row in body.items()}
    unlabelled = {number for number, text in labels.items() if request.labelled and text.casefold() in UNKNOWN}
    if marks := sorted({labels[number] for number in unlabelled} - {""}):
        notes.append(f"A label of {quoted(marks)} was read as no label.")
    if len(unlabelled) == len(body):
        raise ValueError(f"Column {header[target]!r} holds no labels.")
    _check_widths(body, header, unlabelled, notes, request, separator)
    body = {number: row for number, row in body.items() if number not in unlabelled}

    named_alike = [n for n in body if request.header and fold(labels[n]) == fold(request.label)]
    repeats = [number for number in named_alike if _repeats(body[number], header)]
    for number in repeats:
        del body[number]
    footers = []
    while len(body) > 1 and _ends_with_footer(list(body.values()), target if request.labelled else None):
        footers.append(body.popitem()[0])
    for left_out, what in [(repeats, "repeats of the header"), (footers[::-1], "totals or footnotes")]:
        if left_out:
            notes.append(f"Rows left out as {what}: {_row_list(left_out)}.")
    if not body:
        raise ValueError("There are no rows below the header.")

    cells = _frame(body, header, notes)
    return Records(
        cells,
        header[target],
        blank_rows=blank_rows,
        title_rows=title_rows,
        unlabelled_rows=len(unlabelled),
        other_rows=len(repeats) + len(footers),
        notes=notes,
    )


def _split_off_header(rows: dict[int, Row], request: Request) -> tuple[list[str], int, dict[int, Row]]:
    """The column names, the number of title rows above them, and the rows below."""
    numbers = list(rows)
    head = [rows[number] for number in numbers[:HEAD_ROWS]]
    if not request.header:
        return numbered(Counter(map(len, head)).most_common(1)[0][0]), 0, rows
    top = find_header(head, request.label)
    if top is None:
        raise ValueError(f"There is no column {request.label!r}. {likely_columns(head)}")
    return list(map(tidy, head[top])), top, {number: rows[number] for number in numbers[top + 1 :]}


def _row_list(numbers: Sequence[int]) -> str:
    return ", ".join(map(str, numbers[:5])) + (" and others" if len(numbers) > 5 else "")


def _check_widths(
    body: dict[int, Row], header: list[str], unlabelled: set[int], notes: list[str], request: Request, separator: str
) -> None:
    """Refuse a row with a field too many or too few: nothing tells which of its values have shifted."""
    named = max(j for j, name in enumerate(header) if name) + 1
    short = []
    for number, row in body.items():
        too_long = len(row) > len(header) and not is_blank(row[named:])
        too_short = len(row) < named and not is_blank(row[1:])
        if too_short and number in unlabelled:
            short.append(number)
        elif too_long or (too_short and not SUMMARY.fullmatch(fold(row[0]))):
            advice = "Give every row one field for each column, and put quotes around values that hold the separator."
            if too_long and "" in row[1:named]:
                doubled = "tabs" if separator == "\t" else "separators"
                advice = f"It has two {doubled} in a row, which make an empty field. {advice}"
            norm = "the header has" if request.header else "most rows have"
            raise ValueError(f"Row {number} has {len(row)} fields but {norm} {named}. {advice}")
    if short:
        notes.append(f"Rows that end before the label count as unlabelled: {_row_list(short)}.")


def _ends_with_footer(rows: list[Row], target: int | None) -> bool:
    """Whether the last row is a line of totals or a footnote, although its label cell is filled."""
    *above, last = rows
    filled = [j for j, cell in enumerate(last) if tidy(cell)]

    def is_new(j: int) -> bool:
        return not any(j < len(row) and fold(row[j]) == fold(last[j]) for row in above)

    if len(filled) == 1 and target is not None:
        return is_new(target)
    if SUMMARY.fullmatch(fold(last[filled[0]])) and _names_in(last[filled[0] + 1 :]) == 0:
        return is_new(filled[0])
    if target is None:
        return False
    total = to_number(last[target], ".")
    if total is None or len(above) < 10 or not is_new(target):
        return False
    return total == sum(to_number(row[target], ".") or 0 for row in above)


def _frame(body: dict[int, Row], header: list[str], notes: list[str]) -> pd.DataFrame:
    cells = np.full((len(body), len(header)), "", dtype=object)
    for i, row in enumerate(body.values()):
        cells[i, : len(row)] = row[: len(header)]
    used = [j for j, name in enumerate(header) if name or not is_blank(cells[:, j].tolist())]
    check_shape(len(body), len(used))
    names = column_names(header, notes, used)
    return pd.DataFrame(cells[:, used], index=list(body), columns=names, dtype=object, copy=False)

"""Read CSV, TSV and other delimited text."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

from charset_normalizer import from_path

from .arff import is_arff, read_arff
from .limits import HEAD_ROWS, MAX_CELLS, MAX_ROWS, check_shape
from .plain import read_plain
from .records import Records, Request, Row, is_blank, to_records
from .words import fold

# Strictest first. Given a free choice, the library takes short Western files for Arabic or Chinese.
ENCODINGS = ["utf_8", "utf_16", "cp1252"]
SEPARATORS = "\t;,| "
NOT_TEXT = "This is not a workbook, nor text in UTF-8, UTF-16 or Windows-1252. Save it as CSV UTF-8 or .xlsx."


def read_delimited(path: Path, request: Request) -> Records:
    encoding = _encoding(path)
    with path.open(encoding=encoding, newline="") as file:
        head = list(islice(file, 2 * HEAD_ROWS))
        if sum(line.count("\0") for line in head) > sum(map(len, head)) / 10:
            raise ValueError(NOT_TEXT)
        if head:
            head[0] = head[0].removeprefix("\ufeff")
        if is_arff(head) or path.suffix.lower() == ".arff":  # Its opening comments can outlast the head.
            records = read_arff([*head, *file], request)
        else:
            records = _read_separated(head, file, request)
    if encoding == "cp1252":
        records.notes.append("The text was read as Windows-1252. If letters look wrong, save it as UTF-8.")
    return records


def _read_separated(head: list[str], rest: Iterator[str], request: Request) -> Records:
    declared = re.match(r'"?sep=(.)', head[0], re.IGNORECASE) if head else None
    label = request.label if request.header else None
    separator = declared[1] if declared else max(SEPARATORS, key=lambda s: _fit(head, s, label))
    lines, records = head, None
    # Other files take the training file's kinds, in which 007 may be a category, so their cells stay text.
    if head and request.is_training and not declared and separator != " ":
        width = head[-1].count(separator) + 1
        most = min(MAX_ROWS, MAX_CELLS // width) + 2
        lines = [*head, *islice(rest, most)]
        if len(lines) < len(head) + most:
            records = read_plain(lines, separator, request)
        else:  # Refuse it without splitting every line, if enough lines are surely full rows.
            full = (line for line in lines if '"' not in line and line.count(separator) + 1 == width)
            check_shape(sum(bool(line.strip(f"{separator} \t\r\n")) for line in full), width, spare_rows=HEAD_ROWS)
    if records is None:
        rows, blank_rows = _read_rows(chain(lines, rest), separator)
        if declared:
            del rows[1]
        records = to_records(rows, blank_rows, request, separator)
    # Spreadsheets that write decimal commas separate with semicolons or tabs.
    records.point_is_decimal = separator not in ";\t"
    return records


def _encoding(path: Path) -> str:
    found = from_path(path, cp_isolation=ENCODINGS, threshold=float("inf"), preemptive_behaviour=False)
    if not found:
        raise ValueError(NOT_TEXT)
    return min((name for match in found for name in match.could_be_from_charset), key=ENCODINGS.index)


def _split(lines: Iterable[str], separator: str, strict: bool) -> Iterator[list[str]]:
    if separator == " ":
        lines = (line.strip(" ") for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _fit(head: list[str], separator: str, label: str | None) -> tuple[bool, bool, bool, int]:
    """How well a separator explains the first lines. Greater is better."""
    try:
        rows = [row for row in _split(head, separator, strict=False) if not is_blank(row)]
    except csv.Error:
        rows = []
    widths = Counter(len(row) for row in rows if len(row) > 1)
    splits_most = 2 * widths.total() > len(rows)
    shows_label = label is not None and any(len(row) > 1 and fold(label) in map(fold, row) for row in rows)
    return (
        shows_label and (splits_most or separator != " "),
        splits_most,
        separator != " ",
        max(widths.values(), default=0),
    )


def _read_rows(lines: Iterable[str], separator: str) -> tuple[dict[int, Row], int]:
    rows: dict[int, Row] = {}
    number = 0
    try:
        for number, row in enumerate(_split(lines, separator, strict=True), start=1):
            if not is_blank(row):
                rows[number] = tuple(row)  # The garbage collector soon stops visiting a tuple of strings.
                check_shape(len(rows), len(row), spare_rows=HEAD_ROWS)
    except csv.Error as error:
        raise ValueError(
            f"Row {number + 1} cannot be split into fields ({error}). "
            "Look there for a stray quotation mark, or a space after a closing one."
        ) from error
    return rows, number - len(rows)

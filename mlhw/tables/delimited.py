"""Read CSV, TSV and other delimited text."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

import chardet

from .arff import is_arff, read_arff
from .limits import HEAD_ROWS, MAX_CELLS, MAX_ROWS, check_shape
from .records import Records, Request, Row, is_blank, to_records
from .words import fold

# Each further code page makes the library misread some Western files, so the others are left to --encoding.
ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp949"]
SEPARATORS = "\t;,| "
ADVICE = "name its encoding, such as cp1251, gbk or shift_jis, with --encoding, or save it as CSV UTF-8."


def read_delimited(path: Path, request: Request) -> Records:
    encoding = request.encoding or _encoding(path.read_bytes())
    is_guess = not request.encoding and not encoding.startswith(("ascii", "utf"))
    notes = [f"The text was read as {encoding}. If letters look wrong, {ADVICE}"] if is_guess else []
    try:
        records = _read_text(path, encoding, request)
    except UnicodeError as error:
        raise ValueError(f"This is not text in {encoding}. If it is text, {ADVICE}") from error
    except ValueError as error:  # With the wrong letters, the label is not found.
        raise ValueError(" ".join([str(error), *notes])) from error
    records.notes += notes
    return records


def _encoding(data: bytes) -> str:
    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=ENCODINGS, compat_names=False)
    if not found["encoding"]:
        raise ValueError(f"This is neither a workbook nor text. If it is text, {ADVICE}")
    return found["encoding"]


def check_encoding(name: str) -> None:
    try:
        "a".encode(name)
    except (LookupError, TypeError):
        raise ValueError(f"There is no text encoding {name!r}. Give --encoding one such as cp1251 or gbk.") from None


def _read_text(path: Path, encoding: str, request: Request) -> Records:
    with path.open(encoding=encoding, newline="") as file:
        head = list(islice(file, 2 * HEAD_ROWS))
        if head:
            head[0] = head[0].removeprefix("\ufeff")
        if is_arff(head) or path.suffix.lower() == ".arff":  # Its opening comments can outlast the head.
            return read_arff([*head, *file], request)
        return _read_separated(head, file, request)


def _read_separated(head: list[str], rest: Iterator[str], request: Request) -> Records:
    declared = re.match(r'"?sep=(.)', head[0], re.IGNORECASE) if head else None
    label = request.label if request.header else None
    separator = declared[1] if declared else max(SEPARATORS, key=lambda s: _fit(head, s, label))
    width = head[-1].count(separator) + 1 if head else 1
    most = min(MAX_ROWS, MAX_CELLS // width) + HEAD_ROWS
    lines = [*head, *islice(rest, most)]
    if len(lines) > most and separator != " ":  # Splitting is slow, so first count the lines that surely are rows.
        full = (line for line in lines if '"' not in line and line.count(separator) + 1 == width)
        check_shape(sum(bool(line.strip(f"{separator} \t\r\n")) for line in full), width, spare_rows=HEAD_ROWS)
    rows, blank_rows = _read_rows(chain(lines, rest), separator)
    if declared:
        del rows[1]
    records = to_records(rows, blank_rows, request, separator)
    # Spreadsheets that write decimal commas separate with semicolons or tabs.
    records.point_is_decimal = separator not in ";\t"
    return records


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

"""Read a sheet of an .xlsx or .xls workbook."""

import re
from itertools import islice
from pathlib import Path
from zipfile import BadZipFile, ZipFile
from zlib import error as ZlibError

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook

from .limits import HEAD_ROWS, MAX_UNPACKED_MB, check_shape, check_size
from .records import Records, Request, Row, find_header, is_blank, likely_columns, to_records
from .words import find, matches, quoted

XLSX_START, XLS_START = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
FILLED_CELL = re.compile(rb' r="([A-Z]+)(\d+)"[^>]*><(?!/|(?:\w+:)?(?:c|row)\b)')


def read_workbook(path: Path, request: Request) -> Records:
    """Read the sheet asked for, or the only sheet with the label. A sheet given as a hint need not exist."""
    sheet = request.sheet
    try:
        with path.open("rb") as file:
            if file.read(4) == XLSX_START:
                _check_archive(path)
            file.seek(0)
            book = CalamineWorkbook.from_filelike(file)
        names = book.sheet_names
        if sheet is None or (not request.is_training and not matches(sheet, names)):
            sheet = names[0] if len(names) == 1 else _sheet_with(request, book)
        else:
            sheet = names[find(sheet, names, "sheet")]
        rows = _rows(book.get_sheet_by_name(sheet))
    except (CalamineError, BadZipFile, ZlibError) as error:
        raise ValueError(
            f"The workbook is damaged or has a password ({error}). Save it again as a plain .xlsx or CSV."
        ) from error
    records = to_records(rows, max(rows, default=0) - len(rows), request)
    records.sheet = sheet
    return records


def _check_archive(path: Path) -> None:
    """Measure the sheets first: the parser allocates their whole rectangles, and aborts if it cannot."""
    with ZipFile(path) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            raise ValueError("This archive is not an .xlsx workbook. Unpack it, or save it as .xlsx or CSV.")
        check_size(sum(part.file_size for part in archive.infolist()), MAX_UNPACKED_MB, "Unpacked, the workbook")
        for name in archive.namelist():
            if name.startswith("xl/worksheets/"):
                height, width, text = 0, 0, b""
                with archive.open(name) as part:
                    while chunk := part.read(1 << 20):
                        text = text[-200:] + chunk
                        if cells := FILLED_CELL.findall(text):
                            height = max(height, int(cells[-1][1]))
                            width = max(width, *map(_column_number, {letters for letters, _ in cells}))
                            check_shape(height, width, spare_rows=HEAD_ROWS)


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))


def _sheet_with(request: Request, book: CalamineWorkbook) -> str:
    label = request.label
    heads = {
        name: list(islice(_rows(book.get_sheet_by_name(name), 2 * HEAD_ROWS).values(), HEAD_ROWS))
        for name in book.sheet_names
    }
    if not request.header:
        found = [name for name, head in heads.items() if head] or book.sheet_names[:1]
        if len(found) > 1:
            raise ValueError(f"Sheets {quoted(found)} all hold rows. Choose one with --sheet.")
        return found[0]
    found = [name for name, head in heads.items() if find_header(head, label) is not None]
    if len(found) > 1:
        raise ValueError(f"Sheets {quoted(found)} all mention {label!r}. Choose one with --sheet.")
    if not found:
        contents = [f"\nSheet {name!r}: {likely_columns(head)}" for name, head in heads.items() if head]
        raise ValueError(f"No sheet has a column {label!r}.{''.join(contents)}")
    return found[0]


def _rows(sheet: CalamineSheet, limit: int | None = None) -> dict[int, Row]:
    """The non-blank rows by number. Dates and booleans become text, as in a CSV of the sheet."""
    check_shape(sheet.height, sheet.width, spare_rows=HEAD_ROWS)
    rows = [
        [cell if isinstance(cell, float) else str(cell) for cell in row]
        for row in sheet.to_python(skip_empty_area=False, nrows=limit)
    ]
    # A cell merged down a column stands for every row that it covers.
    for (top, left), (bottom, right) in sheet.merged_cell_ranges or []:
        if left == right and top < len(rows) and left < len(rows[top]):
            for row in rows[top + 1 : bottom + 1]:
                row[left] = rows[top][left]
    return {number: row for number, row in enumerate(rows, start=1) if not is_blank(row)}

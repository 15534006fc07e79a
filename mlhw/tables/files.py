"""Open a file with the reader that suits it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .delimited import check_encoding, read_delimited
from .limits import MAX_FILE_MB, check_size
from .matlab import read_matlab
from .records import Records, Request
from .workbook import XLS_START, XLSX_START, read_workbook


def read_records(path: Path, request: Request) -> tuple[Records, Records | None]:
    """A file's records, and its test records if it has any. Files are often misnamed, so content decides."""
    with blaming(path.name):
        if request.encoding is not None:
            check_encoding(request.encoding)
        check_size(path.stat().st_size, MAX_FILE_MB, "The file")
        with path.open("rb") as file:
            start = file.read(4)
        is_workbook = start in (XLSX_START, XLS_START)
        if request.sheet is not None and not is_workbook and request.is_training:
            raise ValueError(f"This is not a workbook, so it has no sheet {request.sheet!r}.")
        held_out = None
        if path.suffix.lower() == ".mat":
            records, held_out = read_matlab(path, request.label if request.label and request.labelled else None)
        elif not request.label:
            raise ValueError("Name the label column with --label.")
        else:
            records = read_workbook(path, request) if is_workbook else read_delimited(path, request)
    for part in filter(None, [records, held_out]):
        part.source = path.name
    return records, held_out


@contextmanager
def blaming(source: str) -> Iterator[None]:
    """Start the message of every refusal with the file's name."""
    try:
        yield
    except OSError as error:
        raise ValueError(f"{error.filename or source} cannot be opened: {error.strerror or error}.") from error
    except ValueError as error:
        raise ValueError(str(error) if str(error).startswith(source) else f"{source}: {error}") from error

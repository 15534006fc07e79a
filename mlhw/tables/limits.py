"""The largest input that is read."""

MAX_ROWS = 250_000
MAX_COLUMNS = 2_000
MAX_CELLS = 15_000_000
MAX_CLASSES = 50
MAX_FILE_MB = 300
MAX_UNPACKED_MB = 700
HEAD_ROWS = 100  # The header is among this many non-blank rows from the top.


def check_shape(rows: int, columns: int, spare_rows: int = 0) -> None:
    """Refuse a table past the limits. `spare_rows` of its rows may yet prove to be titles or footers."""
    rows -= spare_rows
    for count, limit, what in [
        (rows, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (rows * columns, MAX_CELLS, "cells"),
    ]:
        if count > limit:
            raise ValueError(
                f"The table spans more than the limit of {limit:,} {what}. "
                "Keep a sample of it, and delete any stray cells far outside it."
            )


def check_size(size: int, limit_mb: int, what: str) -> None:
    if size > limit_mb * 1e6:
        raise ValueError(f"{what} is {size / 1e6:,.0f} MB and the limit is {limit_mb} MB. Keep a sample of it.")

"""Read numbers as they are written in different places: 1,234.5 and 1.234,5, −3, (3), 45 %, $12."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .words import Cell, tidy

SIGNS = "%$€£¥₹"
SIGN = re.compile(f"[{SIGNS}]")
PLAIN = str.maketrans("−–‐‑－．", "-----.")
STEP = re.compile(r"\d\d? ?[-−–]")  # The grade 2-, or an accountant's −2.
OTHER_MARK = {".": ",", ",": "."}
DIGITS = {
    mark: re.compile(
        rf"[-+]?(?:\d*|[1-9]\d{{0,2}}(?:[{other} '’]\d{{3}})+|[1-9]\d?(?:[{other}]\d\d)+[{other}]\d{{3}})"
        rf"(?:[{mark}]\d*)?(?:[eE][-+]?\d+)?"
    )
    for mark, other in OTHER_MARK.items()
}


def to_number(cell: Cell, mark: str) -> float | None:
    """The cell's value if `mark` is the decimal mark, or None if it is then no number."""
    if not isinstance(cell, str):
        return cell
    if OTHER_MARK[mark] not in cell and "_" not in cell:  # Python would read the code 1_2 as twelve.
        try:
            return float(cell.replace(mark, "."))
        except ValueError:
            pass
    text = SIGN.sub("", tidy(cell).translate(PLAIN), count=1).strip()
    if text.startswith("(") and text.endswith(")"):  # Accountants write −3 as (3) or 3-.
        text = "-" + text[1:-1].strip()
    elif text.endswith("-"):
        text = "-" + text[:-1]
    text = text.replace("- ", "-")
    if not DIGITS[mark].fullmatch(text):
        return None
    try:
        value = float(re.sub(f"[{OTHER_MARK[mark]} '’]", "", text).replace(mark, "."))
    except ValueError:
        return None
    return value / 100 if "%" in cell else value


def to_numbers(cells: Sequence[Any], mark: str) -> NDArray[np.float64]:
    """`to_number` of each cell, with NaN for None; quick if all are plainly written or empty."""
    with suppress(TypeError, ValueError):
        text = "".join(cells)
        if OTHER_MARK[mark] not in text and "_" not in text:
            return np.array([float(cell.replace(mark, ".") or "nan") for cell in cells])
    return np.array([to_number(cell, mark) for cell in cells], dtype=float)


def is_number(cell: Cell) -> bool:
    return any(to_number(cell, mark) is not None for mark in ".,")


def idle_zeros(text: str, mark: str) -> tuple[int, int]:
    """How many zeros lead and trail in 007 or 3.10, which a code needs and a number does not. 1.0 has none."""
    leading, trailing = re.match(r"[-+]?(0+)\d", text), re.search(rf"[{mark}]\d*[1-9](0+)$", text)
    return len(leading[1]) if leading else 0, len(trailing[1]) if trailing else 0


def decimal_mark(cells: Iterable[Cell]) -> tuple[str | None, str | None]:
    """Return (the mark, None) if some cell proves it, or else (None, a cell that reads two ways, if any)."""
    ambiguous = None
    for cell in cells:
        if isinstance(cell, str) and ("." in cell or "," in cell):
            point, comma = to_number(cell, "."), to_number(cell, ",")
            if (point is None) != (comma is None):
                return "," if point is None else ".", None
            if point != comma:
                ambiguous = ambiguous or cell
    return None, ambiguous

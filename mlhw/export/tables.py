"""The shape of a table: which cell stands where."""

import re
from collections.abc import Callable

from selectolax.lexbor import LexborNode

from .nodes import tag_of
from .styles import alignment, colour, css
from .syntax import Code, sequence

Cell = dict[str, object]
BLANK: Cell = {"body": sequence([]), "span": 1, "align": Code("left"), "fill": None}


def table_grid(table: LexborNode, convert: Callable[[LexborNode], Code]) -> tuple[list[list[Cell | None]], int]:
    """Rows of equal length, and how many are the header. `None` stands where a cell to the left reaches."""
    rows = [row for group in table.iter() for row in group.iter() if row.tag == "tr"]
    # Jupyter sets a DataFrame or a Styler flush right.
    default = "right" if "dataframe" in table.attrs.sget("class").split() or table.css_first("td.data") else "left"
    grid: dict[tuple[int, int], Cell | None] = {}
    for y, row in enumerate(rows):
        x = 0
        for cell in (cell for cell in row.iter() if cell.tag in ("td", "th")):
            while (y, x) in grid:
                x += 1
            span = _span(cell, "colspan")
            for below in range(y, min(y + _span(cell, "rowspan"), len(rows))):
                grid |= {(below, x + step): BLANK if below > y else None for step in range(span)}
            align = Code("center" if span > 1 else alignment(cell) or default)
            fill = colour(css(cell, "background-color") or css(row, "background-color"))
            grid[y, x] = {"body": convert(cell), "span": span, "align": align, "fill": fill}
    width = max((x + 1 for _, x in grid), default=0)
    in_body = (y for y, row in enumerate(rows) if row.css_first("td") and tag_of(row.parent) != "thead")
    return [[grid.get((y, x), BLANK) for x in range(width)] for y in range(len(rows))], next(in_body, len(rows))


def _span(cell: LexborNode, name: str) -> int:
    found = re.match(r"\s*([1-9]\d{0,2})", cell.attrs.sget(name))
    return int(found[1]) if found else 1

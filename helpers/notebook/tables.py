"""Numbered tables, as Markdown."""

import inspect
from collections.abc import Iterable, Mapping
from numbers import Integral, Real
from typing import Any

import pandas as pd

from ..statistics import PairedTest, Rate
from .numbering import captioned
from .text import say


def table(
    frame: pd.DataFrame,
    number: str | None = None,
    caption: str | None = None,
    floats: str | Mapping[str, str] | None = None,
) -> None:
    """Show a numbered table. `floats` is a format for all real numbers, such as ".1%", or one for each column.

    Text in the cells is Markdown, so wrap names from the data in `literal`. A named index becomes a column.
    """
    frame, is_numbered = pd.DataFrame(frame), number is not None and caption is not None
    if not is_numbered and not any(frame.index.names) and not isinstance(frame.index, pd.RangeIndex):
        frame = frame.rename_axis([" "] * frame.index.nlevels)  # keeps the row labels of a reader's own table
    if any(frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    formats = dict.fromkeys(frame.columns, floats) if isinstance(floats, str) else dict(floats or {})

    def cell(value: Any, column: str) -> str:
        if pd.isna(value):
            return "–"
        if isinstance(value, Real):
            return format(value, formats.get(column, ",.6g") if _is_float(value) else ",").replace("-", "−")
        return str(value)

    numeric = frame.map(lambda value: isinstance(value, Real | Rate | PairedTest)).any()
    lines = [_row(map(str, frame.columns)), _row("---:" if right else ":---" for right in numeric)]
    lines += [_row(map(cell, values, frame.columns)) for values in frame.itertuples(index=False)]
    say(captioned("Table", number, caption and inspect.cleandoc(caption)) + "\n\n" + "\n".join(lines))


def _is_float(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, Integral)


def _row(cells: Iterable[str]) -> str:
    return "| " + " | ".join(text.replace("|", r"\|") for text in cells) + " |"

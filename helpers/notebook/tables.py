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
    """Show a numbered table. `floats` is a format for all real numbers, or one for each column.

    Numbers with no format are percentages if the table has a typed number and they all lie between −1 and 1.
    Text in the cells is Markdown, so wrap names from the data in `literal`. A named index becomes a column.
    """
    frame, is_numbered = pd.DataFrame(frame), number is not None and caption is not None
    if not is_numbered and not any(frame.index.names) and not isinstance(frame.index, pd.RangeIndex):
        frame = frame.rename_axis([" "] * frame.index.nlevels)  # keeps the row labels of a reader's own table
    if any(frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    formats = dict.fromkeys(frame.columns, floats) if isinstance(floats, str) else dict(floats or {})
    unformatted = frame.drop(columns=list(formats), errors="ignore").to_numpy(object).ravel()
    are_shares = not any(_is_float(value) and abs(value) > 1 for value in unformatted)
    default = ".1%" if are_shares and is_numbered else ",.6g"

    def cell(value: Any, column: str) -> str:
        if pd.isna(value):
            return "–"
        if isinstance(value, Real):
            return format(value, formats.get(column, default) if _is_float(value) else ",").replace("-", "−")
        return str(value)

    numeric = frame.map(lambda value: isinstance(value, Real | Rate | PairedTest)).any()
    lines = [_row(map(str, frame.columns)), _row("---:" if right else ":---" for right in numeric)]
    lines += [_row(map(cell, values, frame.columns)) for values in frame.itertuples(index=False)]
    say(captioned("Table", number, caption and inspect.cleandoc(caption)) + "\n\n" + "\n".join(lines))


def _is_float(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, Integral)


def _row(cells: Iterable[str]) -> str:
    return "| " + " | ".join(text.replace("|", r"\|") for text in cells) + " |"

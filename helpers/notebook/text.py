"""Sentences and tables as Markdown, which JupyterLab, GitHub and every export route can show."""

import inspect
import numbers
import re
import textwrap
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import pandas as pd
from IPython.display import display

from ..plots.glyphs import printable
from ..statistics import McNemar, Rate


def say(text: str, **metadata: Any) -> None:
    """Show Markdown. The text may be indented, as in a triple-quoted string."""
    text = inspect.cleandoc(text)
    display({"text/markdown": text}, raw=True, metadata=metadata)


def answer(text: str) -> None:
    say(boxed("Answer", text))


def warn(text: str) -> None:
    say(boxed("Warning", text))


def checked(text: str) -> None:
    """Report a check. Call it after the assertions that it describes."""
    say(f"**Checked.** {inspect.cleandoc(text)}")


def boxed(label: str, text: str) -> str:
    return textwrap.indent(f"**{label}.** {inspect.cleandoc(text)}", "> ", lambda line: True)


def literal(name: object) -> str:
    """A name from the data as a code span, the one place where Markdown and MathJax both leave text alone."""
    text = printable(str(name)) or " "
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    pad = " " if "`" in text else ""
    return f"{fence}{pad}{text}{pad}{fence}"


def as_text(sentence: str) -> str:
    """A plain sentence as Markdown: each word that could be taken for markup becomes a `literal`."""
    return re.sub(r"\S*[\\`*_$<>\[\]&~|#@]\S*", lambda word: literal(word[0]), printable(sentence))


def listing(items: Iterable[object], form: Callable[[Any], str] = literal, most: int = 12) -> str:
    """Items joined as in a sentence: "a, b and c". Past `most`, the rest are counted."""
    words = [form(item) for item in items]
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1} more"]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]])) or "none"


def scientific(value: float) -> str:
    """A small or large number in typeset maths."""
    mantissa, exponent = f"{value:.1e}".split("e")
    return rf"${mantissa} \times 10^{{{int(exponent)}}}$" if value else "$0$"


def table(frame: pd.DataFrame, number: str, caption: str, floats: str | Mapping[str, str] = ".1%") -> None:
    """Show a numbered table. `floats` is a format for all real numbers, or one for each column.

    Text in the cells is Markdown, so wrap names from the data in `literal`. A named index becomes a column.
    """

    def cell(value: Any, column: str) -> str:
        if pd.isna(value):
            return "–"
        if isinstance(value, numbers.Real):
            form = floats if isinstance(floats, str) else floats.get(column, ".1%")
            return format(value, "," if isinstance(value, numbers.Integral) else form).replace("-", "−")
        return str(value)

    def row(cells: Iterable[str]) -> str:
        return "| " + " | ".join(text.replace("|", r"\|") for text in cells) + " |"

    if any(frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    numeric = frame.map(lambda value: isinstance(value, numbers.Real | Rate | McNemar)).any()
    lines = [row(map(str, frame.columns)), row("---:" if right else ":---" for right in numeric)]
    lines += [row(map(cell, values, frame.columns)) for values in frame.itertuples(index=False)]
    say(f"**Table {number}.** {inspect.cleandoc(caption)}\n\n" + "\n".join(lines))


def show_source(*functions: Callable[..., Any]) -> None:
    """Show functions as they stand in `helpers`, without their docstrings."""
    sources = (re.sub(r' *""".*?"""\n', "", inspect.getsource(f), count=1, flags=re.DOTALL) for f in functions)
    say("```python\n" + "\n\n".join(map(textwrap.dedent, sources)) + "```")

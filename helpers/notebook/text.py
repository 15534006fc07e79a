"""Sentences as Markdown, which JupyterLab, GitHub and every export route can show."""

import inspect
import re
import textwrap
from collections.abc import Callable, Iterable
from typing import Any

from IPython.display import display

from ..glyphs import printable


def say(text: str, **metadata: Any) -> None:
    """Show Markdown. The text may be indented, as in a triple-quoted string."""
    text = inspect.cleandoc(text)
    display({"text/markdown": text}, raw=True, metadata=metadata)


def answer(text: str) -> None:
    say(boxed("Answer", text))


def warn(text: str) -> None:
    say(boxed("Warning", text))


def checked(text: str) -> None:
    """A note in small type, such as what the assertions before it have shown."""
    say("\n\n".join(f"<small>{paragraph}</small>" for paragraph in inspect.cleandoc(text).split("\n\n")))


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


def show_source(*functions: Callable[..., Any]) -> None:
    """Show functions as they stand in `helpers`, without their docstrings."""
    sources = (re.sub(r' *r?""".*?"""\n', "", inspect.getsource(f), count=1, flags=re.DOTALL) for f in functions)
    say("```python\n" + "\n\n".join(map(textwrap.dedent, sources)) + "```")

"""A question's marking scheme. The key, the exercises, `solution` and nbgrader all read it from its one cell."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from nbformat import NotebookNode

from ..export.cells import tags

FOLDED = re.compile(r"<details>\s*<summary>Marking scheme</summary>(?P<text>[\s\S]*?)</details>")
CRITERION = re.compile(r"^- \*\*(\d*\.?\d+) points?\.\*\*(.*)", re.MULTILINE)
AUTOMATIC = re.compile(r"\bpass(es its check| their checks)\b")
DEFAULT_POINTS = 1.0  # for a question that a teacher adds without a scheme


@dataclass(frozen=True)
class Scheme:
    text: str

    @classmethod
    def of(cls, section: Sequence[NotebookNode]) -> "Scheme":
        texts = [cell.source for cell in section if cell.cell_type == "markdown" and "marking" in tags(cell)]
        return cls("\n\n".join(FOLDED.sub(r"\g<text>", text).strip() for text in texts))

    @property
    def points(self) -> float:
        return sum(float(points) for points, _ in CRITERION.findall(self.text)) or DEFAULT_POINTS

    @property
    def task_points(self) -> dict[str, float]:
        """The functions of a criterion that their checks decide share its points equally."""
        automatic = [(points, text) for points, text in CRITERION.findall(self.text) if AUTOMATIC.search(text)]
        named = [(float(points), re.findall(r"`(\w+)`", text)) for points, text in automatic]
        return {name: points / len(names) for points, names in named for name in names}


def in_words(points: float) -> str:
    return f"{points:g} point{'' if points == 1 else 's'}"


def with_points(heading: str, points: float) -> str:
    """The text of a question's cell, with the points at the end of its question box, or else of the cell."""
    box = re.search(r"^> \*\*Question\.\*\*.*(\n>.*)*", heading, re.MULTILINE)
    if box and not box[0].endswith("$$"):
        return f"{heading[: box.end()]} *({in_words(points)})*{heading[box.end() :]}"
    return f"{heading}\n\n*({in_words(points)})*"

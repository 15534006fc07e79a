"""A question's box and its marking scheme. The key, the exercises, `solution` and nbgrader all read them here."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from nbformat import NotebookNode

from ..export.cells import tags
from .editions import QUESTION

FOLDED = re.compile(r"<details>\s*<summary>Marking scheme</summary>(?P<text>[\s\S]*?)</details>")
QUESTION_BOX = re.compile(r"^> *[*_]*Question\b.*(?:\n>.*)*", re.MULTILINE)
NOTES = re.compile(r"^\W*(?:Usual|Common) mistakes", re.MULTILINE | re.IGNORECASE)
AMOUNT = r"(\d*[.,]?\d+) ?(?:points?|pts?|marks?)(?![^\W_])"
LEADING = re.compile(rf"^[*_(\[]*{AMOUNT}(?! (?!for |if )[a-z])", re.IGNORECASE)  # "**3 points.** Says why."
TRAILING = re.compile(rf"(?:[(\[]|[:.–—] | - )[*_(\[]*{AMOUNT}[*_)\].]*$", re.IGNORECASE)  # "Says why (3 pts)"
FUNCTION = r"`(\w+)(?:\([^`]*\))?`"
PASSES = re.compile(rf"(?:if )?(?:{FUNCTION}|\w+)(?:,? (?:and )?{FUNCTION})* pass(?:es)? [\w ]*?(?:check|test)s?\b")
AUTOMATIC = re.compile(r"(?:if )?`.*` pass(?:es)? (?:all )?(?:its|their|the) (?:check|test)s?")
TOTAL = re.compile(r"(?:in |grand |sub-?)?(?:total|sum|all|overall|altogether|max|maximum)(?: points| marks| for .*)?")
DEFAULT_POINTS = 1.0  # for a question that a teacher adds without a scheme


@dataclass(frozen=True)
class Scheme:
    text: str
    question: str = ""

    @classmethod
    def of(cls, section: Sequence[NotebookNode]) -> "Scheme":
        texts = [cell.source for cell in section if cell.cell_type == "markdown" and "marking" in tags(cell)]
        text = "\n\n".join(FOLDED.sub(r"\g<text>", text).strip() for text in texts)
        return cls(text, found[1] if (found := QUESTION.match(section[0].source)) else "")

    @cached_property
    def criteria(self) -> list[tuple[float, str]]:
        """The points and the other words of each item that is listed above the usual mistakes."""
        blocks = SyntaxTreeNode(MarkdownIt().parse(NOTES.split(self.text)[0])).children
        items = [_words(item) for block in blocks if block.type.endswith("list") for item in block.children]
        if self.text and not items:
            raise self._unreadable("lists no criteria")
        if any(LEADING.match(_words(block)) for block in blocks if block.type == "paragraph"):
            raise self._unreadable("gives points outside its list")
        return list(map(self._criterion, items))

    @property
    def points(self) -> float:
        return sum(points for points, _ in self.criteria) if self.text else DEFAULT_POINTS

    @property
    def task_points(self) -> dict[str, float]:
        """A criterion that says only that some functions pass their checks is shared equally between them."""
        shares: dict[str, float] = defaultdict(float)
        for points, text in self.criteria:
            if not (found := PASSES.match(text)):
                continue
            if found[0] != text or not AUTOMATIC.fullmatch(text):
                raise ValueError(
                    f"In the marking scheme of {self.question}, who awards {text!r}? For the check, which includes "
                    "the hidden tests, write only: `f` passes its check, in backticks. For a marker, begin otherwise."
                )
            names = dict.fromkeys(re.findall(FUNCTION, text))
            for name in names:
                shares[name] += points / len(names)
        return dict(shares)

    def _criterion(self, item: str) -> tuple[float, str]:
        if not (found := LEADING.search(item) or TRAILING.search(item)):
            raise self._unreadable(f"gives no points that can be read for {item[:60]!r}")
        words = item.replace(found[0], "", 1).strip(" *_.:)]–—-")
        if TOTAL.fullmatch(words.lower()):
            raise self._unreadable("lists a total, which would be counted as one more criterion")
        return float(found[1].replace(",", ".")), words

    def _unreadable(self, fault: str) -> ValueError:
        return ValueError(
            f"The marking scheme of {self.question} {fault}. Write each criterion as an item of a list, as in "
            "`- **3 points.** Says why.`, and put any other list below the words `Usual mistakes`."
        )


def _words(block: SyntaxTreeNode) -> str:
    return " ".join(word for node in block.walk() if node.type == "inline" for word in node.content.split())


def in_words(points: float) -> str:
    return f"{points:g} point{'' if points == 1 else 's'}"


def with_points(heading: str, points: float) -> str:
    """The text of a question's cell, with the points at the end of its question box, or else of the cell."""
    box = QUESTION_BOX.search(heading)
    if box and not box[0].rstrip().endswith(("$$", "```", "|")):
        return f"{heading[: box.end()]} *({in_words(points)})*{heading[box.end() :]}"
    return f"{heading}\n\n*({in_words(points)})*"

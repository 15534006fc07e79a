"""The student's back matter: which of its sections they have written in."""

import re
from collections.abc import Iterator

from nbformat import NotebookNode

from ..course.editions import QUESTION
from ..export.cells import tags
from ..export.source import Source
from .printing import BLANK, HIDDEN, NO_WORDS, UNANSWERED

OUR_LINES = re.compile(r"^> \*\*Question\.\*\*.*|^The teaching text.*|^\*\*.*?:\*\*", re.MULTILINE)
EMPTY_BOX = re.compile(rf"^> \*\*Answer\.\*\* *({BLANK.pattern}) *$(?!\n>)", re.MULTILINE)
# A heading that the student has added goes with the section above it.
SECTION = re.compile(r"^(?=## (?:.*\((?:HW2|A1)-\S+\)|How the work was done|Sources)\s*$)", re.MULTILINE)


def sections_written(about: Source) -> dict[str, bool]:
    """For each section, by its question's ID or else its title, whether the student has written in it."""
    sections = SECTION.split("\n\n".join(cell.source for cell in _texts(about)))[1:]
    return {_name(section): bool(NO_WORDS.sub("", OUR_LINES.sub("", section))) for section in sections}


def settle_blanks(about: Source) -> None:
    """A placeholder goes if its section has any words of the student's, and otherwise says that it has none."""
    written, is_written = sections_written(about), False
    for cell in _texts(about):
        pieces = []
        for piece in SECTION.split(cell.source):
            is_written = written[_name(piece)] if SECTION.match(piece) else is_written
            pieces.append(BLANK.sub("", EMPTY_BOX.sub("", piece)) if is_written else BLANK.sub(UNANSWERED, piece))
        cell.source = "".join(pieces)


def _texts(about: Source) -> Iterator[NotebookNode]:
    return (cell for cell in about.notebook.cells if cell.cell_type != "code" and HIDDEN.isdisjoint(tags(cell)))


def _name(section: str) -> str:
    title = section.partition("\n")[0]
    return found[1] if (found := QUESTION.match(title)) else f'"{title[3:].strip()}"'

"""A notebook that holds a whole assignment, taken apart into what a folder would hold."""

import re
from dataclasses import replace

from nbformat import NotebookNode

from ..course.editions import with_cells
from ..export.settings import Settings
from ..export.source import Source
from ..report.numbering import CHAPTER
from .printing import BLANK, UNANSWERED

FIELD = r"(?im)^[*_ ]*{}[*_ ]*:[*_]*(?P<value>.*(?:\n(?![*_]+.*:).+)*)"
NAME, PEOPLE = FIELD.format("Name"), FIELD.format("People I discussed the work with")
ABOUT = "# About this report"


def taken_apart(source: Source, settings: Settings) -> tuple[list[Source], Source | None, Settings]:
    """Its chapters, its back matter, and the settings with the names that were typed at its top."""
    parts: list[list[NotebookNode]] = [[]]
    for index, cell in enumerate(source.notebook.cells):
        cell.metadata.setdefault("mlhw", NotebookNode())["cell"] = index
        if cell.cell_type == "markdown" and (CHAPTER.match(cell.source) or cell.source.startswith(ABOUT)):
            parts.append([])
        parts[-1].append(cell)
    opening, *others = parts
    author, people = (_take(field, opening) for field in (NAME, PEOPLE))
    collaborators = [] if people.lower().strip(".") in ("", "none", "nobody", "no one") else [people.rstrip(".")]
    settings = replace(
        settings, author=author or settings.author, collaborators=collaborators or settings.collaborators
    )
    about = others.pop() if others and others[-1][0].source.startswith(ABOUT) else None
    first, *rest = others or [[]]
    chapters = [first[:1] + opening + first[1:], *rest]
    return [with_cells(source, cells) for cells in chapters], with_cells(source, about) if about else None, settings


def _take(field: str, cells: list[NotebookNode]) -> str:
    """What was typed into the field, which is then removed from its cell."""
    for cell in cells:
        if cell.cell_type != "code" and (found := re.search(field, cell.source)):
            cell.source = cell.source.replace(found[0], "", 1)
            return " ".join(BLANK.sub("", found["value"]).replace(UNANSWERED, "").split()).strip("* ")
    return ""

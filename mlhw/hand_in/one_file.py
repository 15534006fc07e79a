"""A notebook that holds a whole assignment, taken apart into what a folder would hold."""

import re
from dataclasses import replace

from nbformat import NotebookNode

from ..course.editions import with_cells
from ..export.settings import Settings
from ..export.source import Source
from ..report.numbering import CHAPTER
from .printing import BLANK, as_typed, rewrite_notes

FIELD = r"(?im)^[*_ ]*{}[*_ ]*:[*_]*(?P<value>.*(?:\n(?![*_]+.*:).+)*)"
NAME, PEOPLE = FIELD.format("Name"), FIELD.format("People I discussed the work with")
ABOUT = "# About this report"


def taken_apart(source: Source, settings: Settings, with_code: bool) -> tuple[list[Source], Source | None, Settings]:
    """Its chapters, its back matter, and the settings with the names that were typed at its top."""
    opening, *others = _parts(source)
    author, people = (_take(field, opening) for field in (NAME, PEOPLE))
    collaborators = [] if people.lower().strip(".") in ("", "none", "nobody", "no one") else [people.rstrip(".")]
    settings = replace(
        settings,
        title=source.notebook.metadata.get("mlhw", {}).get("title") or settings.title,
        author=author or settings.author,
        collaborators=collaborators or settings.collaborators,
    )
    first, *rest = [cells for cells in others if not cells[0].source.startswith(ABOUT)] or [[]]
    chapters = [first[:1] + opening + first[1:], *rest]
    return [with_cells(source, cells) for cells in chapters], back_matter(source, with_code), settings


def names_no_people(source: Source) -> bool:
    """Whether the placeholder for the collaborators still stands alone, which is not the same as "nobody"."""
    fields = (re.search(PEOPLE, cell.source) for cell in _parts(source)[0])
    return any(field and BLANK.fullmatch(field["value"].strip()) for field in fields)


def back_matter(source: Source, with_code: bool = False) -> Source | None:
    cells = [cell for part in _parts(source)[1:] if part[0].source.startswith(ABOUT) for cell in part]
    if not cells:
        return None
    about = as_typed(with_cells(source, cells), with_code)
    rewrite_notes(about.notebook.cells)
    return about


def _parts(source: Source) -> list[list[NotebookNode]]:
    """The cells before the first chapter, and then those from each chapter's title to the next."""
    parts: list[list[NotebookNode]] = [[]]
    for cell in source.notebook.cells:
        if cell.cell_type == "markdown" and (CHAPTER.match(cell.source) or cell.source.startswith(ABOUT)):
            parts.append([])
        parts[-1].append(cell)
    return parts


def _take(field: str, cells: list[NotebookNode]) -> str:
    """What was typed into the field, which is then removed from its cell."""
    for cell in cells:
        if cell.cell_type != "code" and (found := re.search(field, cell.source)):
            cell.source = cell.source.replace(found[0], "", 1)
            return " ".join(BLANK.sub("", found["value"]).split()).strip("* ")
    return ""

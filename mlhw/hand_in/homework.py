"""What a folder of exercises sets, and which file holds each part of it, whatever was renamed, copied or deleted."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from ..course.editions import SET_UP, is_exercise, owner_of, questions, stands_alone
from ..course.supplied import Sheet
from ..edition.known import known_sheets
from ..export.source import ExportError, Source, read_notebook


class Homework:
    """`sources` are the notebooks of one folder, or else a single one that stands alone."""

    def __init__(self, folder: Path, sources: Sequence[Source]) -> None:
        self.folder, self.sources = folder, [source for source in sources if is_exercise(source.notebook)]

    @classmethod
    def in_folder(cls, folder: Path) -> "Homework":
        return cls(folder, [source for source in exercises_in(folder) if not stands_alone(source.notebook)])

    @classmethod
    def of(cls, sources: Sequence[Source]) -> "Homework":
        """The homework of which these notebooks are all, or a part."""
        first = next((source for source in sources if is_exercise(source.notebook)), None)
        folder = (first or sources[0]).path.absolute().parent
        return cls.in_folder(folder) if first and not stands_alone(first.notebook) else cls(folder, sources)

    @cached_property
    def sheets(self) -> list[Sheet]:
        """Every notebook lists them all. If an editor has stripped those lists, they are taken to be ours."""
        notebooks = [source.notebook for source in self.sources]
        for notebook in notebooks:
            if listed := notebook.metadata.get("mlhw", {}).get("sheets"):
                return [Sheet(**sheet) for sheet in listed]
        if not (owners := {owner_of(question) for notebook in notebooks for question in questions(notebook)}):
            return []
        return known_sheets(owners.pop() if len(owners) == 1 else None, stands_alone(notebooks[0]))

    def sheet_of(self, source: Source) -> Sheet | None:
        """A notebook is known by its questions, and failing that by its name."""
        asked = set(questions(source.notebook))
        likeness = [(len(asked.intersection(sheet.questions)), sheet.name == source.path.name) for sheet in self.sheets]
        return self.sheets[likeness.index(max(likeness))] if likeness and any(max(likeness)) else None

    def in_order(self, sources: Sequence[Source]) -> list[Source]:
        """A renamed notebook keeps its place."""
        return sorted(sources, key=lambda source: (self.sheet_of(source) or source.path).name)

    def needs(self, source: Source) -> list[Sheet]:
        """The earlier sheets whose functions this notebook names, and those that they need in turn."""
        if not (own := self.sheet_of(source)):
            return []
        needed, words = [], _words_in_code(source)
        for sheet in reversed(self.sheets[: self.sheets.index(own)]):
            if words.intersection(sheet.tasks):
                needed.append(sheet)
                words.update(*(_words_in_code(each) for each in self.sources if self.sheet_of(each) == sheet))
        return needed

    def needed_by(self, sources: Sequence[Source]) -> list[Source]:
        """The other notebooks that must run before these."""
        needed, present = [sheet for each in sources for sheet in self.needs(each)], list(map(self.sheet_of, sources))
        return [other for other in self.sources if (sheet := self.sheet_of(other)) in needed and sheet not in present]

    def refuse_copies(self, sources: Sequence[Source]) -> None:
        for sheet in self.sheets:
            if len(names := [repr(each.path.name) for each in sources if self.sheet_of(each) == sheet]) > 1:
                raise ValueError(
                    f"{' and '.join(names)} are copies of one notebook. Move all but the one with your work "
                    f"out of {self.folder}, and see that it is named {sheet.name}."
                )

    def renamed(self, sources: Sequence[Source]) -> Iterator[str]:
        for source in sources:
            if (
                (sheet := self.sheet_of(source))
                and sheet.name != source.path.name
                and not stands_alone(source.notebook)
            ):
                yield f"Rename {source.path.name!r} to {sheet.name}, or the links between the notebooks will not work."


def notebooks_in(folder: Path) -> list[Path]:
    return [path for path in sorted(folder.glob("[!.]*.ipynb")) if path.is_file()]


def exercises_in(folder: Path) -> Iterator[Source]:
    """A damaged notebook is passed over here, and reported by whoever needs it."""
    for path in notebooks_in(folder):
        with suppress(ExportError, OSError):
            # The search is quicker than parsing a folder full of downloads.
            may_be_one = re.search(rb'my\.start|MyFunctions|"exercise"', path.read_bytes())
            if may_be_one and is_exercise((source := read_notebook(path)).notebook):
                yield source


def _words_in_code(source: Source) -> set[str]:
    """The set-up cell names every earlier task, so it is left out."""
    cells = [cell for cell in source.notebook.cells if cell.cell_type == "code" and not SET_UP.search(cell.source)]
    return {word for cell in cells for word in re.findall(r"\w+", cell.source)}

"""What a folder of exercises sets, and which file holds each part of it, whatever was renamed, copied or deleted."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from pathlib import Path

from ..export.source import ExportError, Source, read_notebook
from ..tasks import TASKS
from .editions import is_exercise, owner_of, questions, stands_alone
from .supplied import Sheet, current, edition_of, fingerprint, supplied_tags


class Homework:
    """`sources` are the exercise notebooks of one folder, or else a single one that stands alone."""

    def __init__(self, folder: Path, sources: Sequence[Source]) -> None:
        self.folder, self.sources = folder, sources

    @classmethod
    def in_folder(cls, folder: Path) -> "Homework":
        return cls(folder, [source for source in _exercises(folder) if not stands_alone(source.notebook)])

    @classmethod
    def of_file(cls, path: Path) -> "Homework":
        alone = [each for each in _exercises(path.parent) if each.path == path and stands_alone(each.notebook)]
        return cls(path.parent, alone) if alone else cls.in_folder(path.parent)

    @cached_property
    def sheets(self) -> list[Sheet]:
        """Every notebook lists them all. Without that list, they are those of the edition's assignments."""
        notebooks = [source.notebook for source in self.sources]
        for notebook in notebooks:
            if listed := notebook.metadata.get("mlhw", {}).get("sheets"):
                return [Sheet(**sheet) for sheet in listed]
        owners = {owner_of(question) for notebook in notebooks for question in questions(notebook)}
        sheets = [
            Sheet(sheet.name, asked, [name for name in sheet.tasks if owner_of(TASKS[name].question) in owners])
            for sheet in (edition_of(notebooks).sheets if notebooks else [])
            if (asked := [question for question in sheet.questions if owner_of(question) in owners])
        ]
        if notebooks and stands_alone(notebooks[0]):
            return [merged(self.sources[0].path.name, sheets)]
        return sheets

    def sheet_of(self, path: Path) -> Sheet | None:
        """A notebook is known by its questions, and failing that by its name."""
        asked = {question for each in self.sources if each.path == path for question in questions(each.notebook)}
        likeness = [(len(asked.intersection(sheet.questions)), sheet.name == path.name) for sheet in self.sheets]
        return self.sheets[likeness.index(max(likeness))] if likeness and any(max(likeness)) else None

    def files_of(self, sheet: Sheet) -> list[Path]:
        paths = {source.path for source in self.sources}
        if not any(stands_alone(source.notebook) for source in self.sources):
            paths.update(path for path in [self.folder / sheet.name] if path.exists())
        return [path for path in sorted(paths) if self.sheet_of(path) == sheet]

    def locate(self, sheet: Sheet) -> Path:
        """Raises ValueError, with what to do, unless exactly one file holds the sheet."""
        match self.files_of(sheet):
            case [path]:
                return path
            case []:
                raise ValueError(
                    f"{sheet.name} is not in {self.folder}. Put it back. If it is lost, `mlhw exercises` "
                    "with a new folder's name makes a blank one."
                )
            case paths:
                raise ValueError(
                    f"{' and '.join(repr(path.name) for path in paths)} are copies of one notebook. Move all but "
                    f"the one with your work out of {self.folder}, and see that it is named {sheet.name}."
                )

    def home_of(self, task: str) -> Path | None:
        """The file that sets the task, or None if this homework does not set it."""
        sheets = self.sheets or [Sheet(f"{TASKS[task].notebook}.ipynb", [], [task])]
        if sheet := next((sheet for sheet in sheets if task in sheet.tasks), None):
            return path if not self.sheets and (path := self.folder / sheet.name).exists() else self.locate(sheet)
        return None

    def renamed(self) -> Iterator[str]:
        for sheet in self.sheets:
            paths = self.files_of(sheet)
            if len(paths) == 1 and paths[0].name != sheet.name and not stands_alone(self.sources[0].notebook):
                yield f"Rename {paths[0].name!r} to {sheet.name}, or the links between the notebooks will not work."


def merged(name: str, sheets: Sequence[Sheet]) -> Sheet:
    return Sheet(name, [q for sheet in sheets for q in sheet.questions], [t for sheet in sheets for t in sheet.tasks])


def experiments_in(folder: Path) -> set[str]:
    """The fingerprints of the cells in which we run experiments. On Colab the notebook is not in the folder."""
    found = {
        fingerprint(cell.source): tags
        for source in _exercises(folder)
        for cell, tags in zip(source.notebook.cells, supplied_tags(source.notebook), strict=True)
    }
    return {text for text, tags in (found or current().tags).items() if tags and "experiment" in tags}


def _exercises(folder: Path) -> list[Source]:
    paths = (path for path in sorted(folder.glob("*.ipynb")) if path.is_file() and not path.name.startswith("."))
    return [source for path in paths if (source := _read(path, path.stat().st_mtime_ns))]


@lru_cache(64)
def _read(path: Path, saved_at: int) -> Source | None:
    """A damaged notebook is reported when something is needed from it."""
    try:
        if not re.search(rb'MyFunctions|"exercise"', path.read_bytes()):  # quicker than parsing a folder of downloads
            return None
        source = read_notebook(path)
    except (ExportError, OSError):
        return None
    return source if is_exercise(source.notebook) else None

"""The hints and marking schemes in `notebooks/teaching/`, which join a chapter only for the editions that need them.

There, a cell such as `## HW2-T2` or `## logreg_nll` names the question or the task that the cells below it are for.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from functools import cached_property
from pathlib import Path

from nbformat import NotebookNode

from ..export.cells import tags
from ..export.source import Source, read_notebook
from .editions import QUESTION, is_withheld, questions, sections, with_cells

TEACHING = "teaching"
FUNCTIONS = re.compile(r"(?m)(?<=^def )\w+|(?<=show_source\()[^)]*")


class Teaching:
    """`folder` holds the chapters. A question's own `hints` or `marking` cells take the place of those kept here."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    @cached_property
    def files(self) -> list[Source]:
        return _notebooks(self._folder / TEACHING)

    def merged(self, chapter: Source) -> Source:
        """A copy of the chapter with its hints and marking schemes in their places."""
        return with_cells(chapter, [cell for section in sections(chapter.notebook) for cell in self._merged(section)])

    def with_outputs(self, executed: Iterable[Source]) -> list[Source]:
        """The teaching notebooks, with the outputs that their cells gave in these merged chapters."""
        files = deepcopy(self.files)
        for cell in (cell for chapter in executed for cell in chapter.notebook.cells if is_merged(cell)):
            if cell.cell_type == "code":
                home = files[cell.metadata.mlhw.teaching].notebook.cells[cell.metadata.mlhw.cell]
                home.update(outputs=cell.outputs, execution_count=cell.execution_count)
        return files

    def _merged(self, section: Sequence[NotebookNode]) -> Iterator[NotebookNode]:
        question = found[1] if (found := QUESTION.match(section[0].source)) else ""
        for at, cell in enumerate(section):
            if not _has("hints", section[max(at - 1, 0) : at]):
                yield from (hint for task in _set_by(cell) for hint in self._tagged("hints", task))
            yield cell
            if at == 0 and not _has("hints", section[1:2]):
                yield from self._tagged("hints", question)
        if not _has("marking", [cell for cell in section if cell.cell_type == "markdown"]):
            yield from self._tagged("marking", question)

    def _tagged(self, tag: str, name: str) -> list[NotebookNode]:
        return [deepcopy(cell) for cell in self._cells.get(name, []) if tag in tags(cell)]

    @cached_property
    def _cells(self) -> dict[str, list[NotebookNode]]:
        """By heading. Whatever would go unused is refused, since a lost scheme would change the points."""
        cells, places = dict[str, list[NotebookNode]](), dict[str, str]()
        for number, file in enumerate(self.files):
            for name, section in _parts(file):
                part = with_cells(file, section)
                if name in cells:
                    raise ValueError(f"{TEACHING}/{part.place(0)}: {name} has a heading already, in {places[name]}.")
                wanted = ["hints", "marking"] if "-" in name else ["hints"]  # only a question has a scheme
                for at, cell in enumerate(section):
                    cell.metadata.mlhw["teaching"] = number
                    if cell.source.strip() and {*tags(cell)}.isdisjoint(wanted):
                        raise ValueError(
                            f"{TEACHING}/{part.place(at)}, under {name}, needs the tag {' or '.join(wanted)}."
                        )
                cells[name], places[name] = [cell for cell in section if cell.source.strip()], part.place(0)
        for name in self._naming_nothing(cells):
            raise ValueError(
                f"{TEACHING}/{places[name]}: no chapter has a question, or a function in a `source` cell, that is "
                f"called {name!r}. Correct the heading, or delete it with its cells."
            )
        return cells

    def _naming_nothing(self, headings: Iterable[str]) -> list[str]:
        """One of our headings is no slip: it is left over from a question that was removed."""
        from helpers.bundled import bundled  # loading `helpers` would hold up the solved report by a second

        ours = {name for file in _notebooks(bundled("notebooks", TEACHING)) for name, _ in _parts(file)}
        theirs = [name for name in headings if name not in ours]
        chapters = [source.notebook for source in _notebooks(self._folder)] if theirs else []
        names = {name for each in chapters for cell in each.cells for name in _set_by(cell)}
        return [name for name in theirs if name not in names and not any(name in questions(each) for each in chapters)]


def is_merged(cell: NotebookNode) -> bool:
    return "teaching" in cell.metadata.get("mlhw", {})


def _notebooks(folder: Path) -> list[Source]:
    return [read_notebook(path) for path in sorted(folder.glob("[!.]*.ipynb"))]


def _parts(file: Source) -> Iterator[tuple[str, list[NotebookNode]]]:
    """What each heading names, and its cells. The first is the rest of the heading's own cell."""
    for first, *others in sections(file.notebook):
        heading, _, rest = first.source.partition("\n")
        if first.cell_type == "markdown" and heading.startswith("## "):
            name = found[1] if (found := QUESTION.match(heading)) else heading[3:].strip("` ")
            yield name, [NotebookNode(first, source=rest.strip()), *others]
        elif _has("hints", [first, *others]) or _has("marking", [first, *others]):
            raise ValueError(f"{TEACHING}/{file.path.name} has hints or a scheme above its first `## ` heading.")


def _set_by(cell: NotebookNode) -> list[str]:
    """The functions that a student writes in the cell's place."""
    is_source = cell.cell_type == "code" and "source" in tags(cell) and not is_withheld(cell)
    return re.findall(r"\w+", " ".join(FUNCTIONS.findall(cell.source))) if is_source else []


def _has(tag: str, cells: Sequence[NotebookNode]) -> bool:
    return any(tag in tags(cell) for cell in cells)

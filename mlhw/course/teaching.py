"""The hints and marking schemes in `notebooks/teaching/`, which join a chapter only for the editions that need them.

There, a cell such as `## HW2-T2` or `## logreg_nll` names the question or the task that the cells below it are for.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from pathlib import Path

from nbformat import NotebookNode

from ..export.cells import tags
from ..export.source import Source, read_notebook
from .editions import QUESTION, sections, with_cells

TEACHING = "teaching"
SHOWN = re.compile(r"show_source\(([^)]*)\)")


class Teaching:
    """`folder` holds the chapters. A question's own `hints` or `marking` cells take the place of those kept here."""

    def __init__(self, folder: Path) -> None:
        self.files = [read_notebook(path) for path in sorted((folder / TEACHING).glob("[!.]*.ipynb"))]
        self._cells: dict[str, list[NotebookNode]] = {}
        for number, file in enumerate(self.files):
            for heading, *cells in sections(file.notebook):
                for cell in cells:
                    cell.metadata.mlhw["teaching"] = number
                self._cells[heading.source.partition("\n")[0].lstrip("# ").strip()] = cells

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
                shown = re.findall(r"\w+", " ".join(SHOWN.findall(cell.source))) if cell.cell_type == "code" else []
                yield from (hint for task in shown for hint in self._tagged("hints", task))
            yield cell
            if at == 0 and not _has("hints", section[1:2]):
                yield from self._tagged("hints", question)
        if not _has("marking", section):
            yield from self._tagged("marking", question)

    def _tagged(self, tag: str, name: str) -> list[NotebookNode]:
        return [deepcopy(cell) for cell in self._cells.get(name, []) if tag in tags(cell)]


def is_merged(cell: NotebookNode) -> bool:
    return "teaching" in cell.metadata.get("mlhw", {})


def _has(tag: str, cells: Sequence[NotebookNode]) -> bool:
    return any(tag in tags(cell) for cell in cells)

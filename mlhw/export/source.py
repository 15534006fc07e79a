"""Notebooks on disk: reading them, and naming a place in them."""

from dataclasses import dataclass
from pathlib import Path
from warnings import catch_warnings

import nbformat
from nbformat import NotebookNode
from nbformat.validator import iter_validate, normalize


class ExportError(ValueError):
    """A notebook could not be read, run or typeset. The message names the cell and the cause."""


class LocalError(ExportError):
    """The fault is in one cell, and `--keep-going` would print a note in its place."""


@dataclass(frozen=True, eq=False)
class Source:
    """A notebook with the path that names it in messages and anchors its relative links."""

    notebook: NotebookNode
    path: Path

    def place(self, index: int) -> str:
        """Cells are counted from 1, Markdown cells included, as in JupyterLab's status bar.

        A cell of an edition, which drops others, remembers its index in the whole notebook. One of a student's has
        a `place` in words, such as "under HW2-T3".
        """
        marks = self.notebook.cells[index].metadata.get("mlhw", {})
        return f"{self.path.name}, " + (marks.get("place") or f"cell {marks.get('cell', index) + 1}")


def read_notebook(path: Path) -> Source:
    contents = path.read_bytes()
    try:
        notebook = nbformat.convert(nbformat.reader.reads(contents.decode("utf-8-sig")), 4)
    except Exception as error:  # nbformat trips over a wrong shape in many ways
        raise ExportError(f"{path} is not a Jupyter notebook: {str(error).partition(chr(10))[0][:200]}") from None
    return checked(Source(notebook, path))


def checked(source: Source) -> Source:
    """The source with an ID for each cell that needs one, or ExportError if its notebook breaks the format."""
    try:
        # Other editors add keys of their own, which do no harm.
        with catch_warnings(action="ignore"):
            notebook = normalize(source.notebook, relax_add_props=True)[1]
        fault = next(iter_validate(notebook, relax_add_props=True), None)
    except Exception as error:
        raise ExportError(f"{source.path} is not a valid notebook: {error}") from None
    if fault is None:
        return Source(notebook, source.path)
    match list(fault.absolute_path):
        case ["cells", int(index), *_]:
            raise ExportError(f"{source.path} is not a valid notebook: cell {index + 1}: {fault.message[:200]}")
    raise ExportError(f"{source.path} is not a valid notebook: {fault.message[:200]}")

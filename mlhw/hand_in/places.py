"""Naming a cell of a student's notebook by the heading above it, since JupyterLab shows no cell numbers."""

from copy import deepcopy

from nbformat import NotebookNode

from ..course.editions import QUESTION
from ..export.source import Source


def with_places(source: Source) -> Source:
    """A copy for which `Source.place` says "under HW2-T3". A file that has no heading keeps its numbers."""
    notebook, place = deepcopy(source.notebook), ""
    for cell in notebook.cells:
        if cell.cell_type == "markdown" and (found := QUESTION.search(cell.source)):
            place = f"under {found[1]}"
        elif cell.cell_type == "markdown" and cell.source.startswith(("# ", "## ")):
            place = f'under "{cell.source.splitlines()[0].lstrip("# ")[:80]}"'
        if place:
            cell.metadata.setdefault("mlhw", NotebookNode())["place"] = place
    return Source(notebook, source.path)

"""What a teacher may have done other than type: delete cells, or change their tags, prompts and points."""

from copy import deepcopy
from itertools import groupby
from operator import itemgetter

from nbformat import NotebookNode

from helpers.bundled import bundled

from ..course.project import NOTEBOOKS
from ..course.teaching import TEACHING, Teaching, is_merged
from ..edition.folder import Files
from ..export.cells import tags
from ..export.source import Source
from .places import Comparison, questions_above
from .releases import digest, marks

FILLED_IN = {"source", "yours", "answer", "parameters", "marking"}  # cells that no other of ours depends on in detail


def deleted(compared: Comparison) -> set[int]:
    """Today's cells for those that are gone from a solved copy. Revised code comes back, as other cells may need it."""
    left = {each.place for origins in compared.origins for each in origins}
    gone, unwanted, is_section_gone = {each.place for each in compared.original.cells} - left, set(), False
    for at, cell in enumerate(compared.new):
        is_gone = at not in compared.found.values() and bool(gone & compared.offers[at])
        is_needed = cell.cell_type == "code" and digest(cell.source) not in compared.texts
        if cell.cell_type == "markdown" and cell.source.startswith("## "):
            is_section_gone = is_gone
        if is_section_gone or (is_gone and not (is_needed and FILLED_IN.isdisjoint(tags(cell)))):
            unwanted.add(at)
    return unwanted - {*compared.found.values()}


def with_marks(compared: Comparison, index: int, today: NotebookNode) -> NotebookNode:
    """`today`, with the old cell's type, tags, prompt and points if they were changed."""
    cell, origins = compared.old[index], compared.origins[index]
    if not origins or marks(cell) in {each.marks for each in origins} or not any(map(tags, compared.old)):
        return today
    if compared.is_solved:
        prompt = {key: value for key, value in cell.metadata.get("mlhw", {}).items() if key in ("prompt", "sets")}
        today.metadata.update(tags=tags(cell), mlhw={**today.metadata.get("mlhw", {}), **prompt})
    elif "points" in cell.metadata.get("nbgrader", {}) and "points" in today.metadata.get("nbgrader", {}):
        today.metadata.nbgrader.points = cell.metadata.nbgrader.points
    is_retyped = cell.cell_type != today.cell_type
    return NotebookNode(deepcopy(cell), id=today.id, metadata=today.metadata) if is_retyped else today


def with_teaching(project: Files) -> Files:
    """Today's chapters as they were laid out up to format 3, with their hints and marking schemes."""
    teaching = Teaching(bundled("notebooks"))
    return {
        path: teaching.merged(Source(each, path)).notebook if path.parent == NOTEBOOKS else each
        for path, each in project.items()
        if isinstance(each, NotebookNode) and path.parent.name != TEACHING
    }


def without_teaching(files: Files, project: Files) -> Files:
    """Puts those cells back into `teaching`, except where a teacher's own cell beside them would hide them there."""
    moved = {}
    for notebook in (each for each in files.values() if isinstance(each, NotebookNode)):
        kept = []
        for _, group in groupby(zip(questions_above(notebook.cells), notebook.cells, strict=True), itemgetter(0)):
            section = [cell for _, cell in group]
            own = {tag for cell in section if not is_merged(cell) for tag in tags(cell)} & {"hints", "marking"}
            for cell in section:
                place = (
                    cell.metadata.get("mlhw", {}).pop("teaching", None),
                    cell.metadata.get("mlhw", {}).pop("cell", None),
                )
                if not cell.metadata.get("mlhw"):
                    cell.metadata.pop("mlhw", None)
                if place[0] is not None and own.isdisjoint(tags(cell)):
                    moved[place] = cell
                else:
                    kept.append(cell)
        notebook.cells = kept
    notebooks = {path: each for path, each in project.items() if isinstance(each, NotebookNode)}
    teaching = {path: each for path, each in notebooks.items() if path.parent.name == TEACHING}
    for number, notebook in enumerate(teaching.values()):
        cells = (moved.get((number, at)) if tags(cell) else cell for at, cell in enumerate(notebook.cells))
        notebook.cells = list(filter(None, cells))
    return files | teaching

"""What a teacher may have done other than type: delete cells, or change their tags, prompts and points."""

from collections.abc import Iterable
from copy import deepcopy
from pathlib import Path

from nbformat import NotebookNode

from helpers.bundled import bundled

from ..course.project import NOTEBOOKS
from ..course.teaching import TEACHING, Teaching, is_merged
from ..export.cells import tags
from ..export.source import Source
from .places import Comparison, questions_above
from .releases import digest, marks

FILLED_IN = {"source", "yours", "answer", "parameters", "marking"}  # a user's version of these replaces ours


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
        today.metadata.nbgrader["points"] = cell.metadata.nbgrader.points
    is_retyped = cell.cell_type != today.cell_type
    return NotebookNode(deepcopy(cell), id=today.id, metadata=today.metadata) if is_retyped else today


def with_teaching(project: dict[Path, NotebookNode]) -> dict[Path, NotebookNode]:
    """Today's notebooks as they were laid out up to format 3, with the hints and marking schemes in the chapters."""
    teaching = Teaching(bundled("notebooks"))
    return {
        path: teaching.merged(Source(each, path)).notebook if path.parent == NOTEBOOKS else each
        for path, each in project.items()
        if path.parent.name != TEACHING
    }


def without_teaching(chapters: Iterable[object], project: dict[Path, NotebookNode]) -> dict[Path, NotebookNode]:
    """Moves those cells into the teaching notebooks, except where a teacher's own beside them would override them."""
    moved = {}
    for chapter in (each for each in chapters if isinstance(each, NotebookNode)):
        cells, kept = list(zip(questions_above(chapter.cells), chapter.cells, strict=True)), []
        own = {(question, tag) for question, cell in cells if not is_merged(cell) for tag in tags(cell)}
        for question, cell in cells:
            is_moved = is_merged(cell) and not any(
                (question, tag) in own for tag in {"hints", "marking"} & {*tags(cell)}
            )
            marks = cell.metadata.pop("mlhw", {})
            place = marks.pop("teaching", None), marks.pop("cell", None)
            if marks:
                cell.metadata["mlhw"] = marks
            if is_moved:
                moved[place] = cell
            else:
                kept.append(cell)
        chapter.cells = kept
    teaching = {path: each for path, each in project.items() if path.parent.name == TEACHING}
    for number, notebook in enumerate(teaching.values()):
        notebook.cells = [
            moved.get((number, at), cell)
            for at, cell in enumerate(notebook.cells)
            if (number, at) in moved or not tags(cell)
        ]
    return teaching

"""A student's notebooks as they are printed. Only a cell that is exactly as we supplied it may be left out."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from copy import deepcopy

from nbformat import NotebookNode, v4

from helpers.notebook.text import boxed

from ..course.editions import ASSIGNMENTS, QUESTION, is_command
from ..course.supplied import stamp, supplied_tags
from ..edition.blanks import PLACEHOLDER, SKETCH
from ..export.cells import tags
from ..export.source import Source

BLANK = re.compile(rf"{re.escape(PLACEHOLDER)}|YOUR ANSWER HERE")  # the second is nbgrader's
NO_WORDS = re.compile(rf"{BLANK.pattern}|\*\*Answer\.\*\*|^#+ .*|\W", re.MULTILINE)
UNANSWERED = "*Not answered.*"


def as_handed_in(source: Source, with_code: bool) -> tuple[Source, dict[str, str]]:
    """A copy to print, and the questions under which the student has written, each with what it still lacks."""
    notebook = deepcopy(source.notebook)
    notebook.metadata.setdefault("mlhw", {})["exercise"] = True
    supplied = supplied_tags(notebook)
    intact = {stamp(cell) for cell, ours in zip(notebook.cells, supplied, strict=True) if ours is not None}
    question, answered, blanks = "", dict[str, str](), []
    for index, (cell, ours) in enumerate(zip(notebook.cells, supplied, strict=True)):
        cell.metadata["tags"] = list(ours) if ours is not None else _own_tags(cell, stamp(cell) in intact - {None})
        if ours is None and has_words(cell):
            cell.metadata.setdefault("mlhw", NotebookNode())["typed"] = True
        if is_command(cell):
            cell.metadata.tags.append("notebook-only")
        elif ours is None and not with_code and (words := _comments_in_words(cell)):
            notebook.cells[index] = cell = v4.new_raw_cell(words)
        if cell.cell_type == "markdown" and (found := QUESTION.search(cell.source)):
            question, is_sketch = found[1], "sketch" in cell.source.lower()
        elif cell.cell_type == "markdown" and ours is not None and cell.source.startswith(("# ", "## ")):
            question = ""
        if cell.cell_type != "code" and BLANK.search(cell.source):
            blanks.append((question, cell))
            if "**Answer.**" in cell.source and answered.get(question) == "":  # words above it may be a mere remark
                answered[question] = f"the Answer box of {question}"
        if question and ours is None and (_draws(cell) if is_sketch else has_words(cell)):
            answered[question] = ""
        elif question and ours is None and has_words(cell):
            answered.setdefault(question, f"the sketch for {question}")
    for question, cell in blanks:
        if question in answered and not has_words(cell):
            cell.metadata["tags"] = ["notebook-only"]
        cell.source = BLANK.sub("" if question in answered else UNANSWERED, cell.source)
    _rewrite_notes(notebook.cells)
    return Source(notebook, source.path), answered


def has_words(cell: NotebookNode) -> bool:
    return cell.cell_type != "code" and bool(NO_WORDS.sub("", cell.source))


def waiting_for(cell: NotebookNode) -> Iterator[str]:
    """The task that each of the cell's notes waits for, or "" for one that waits for another cell."""
    marks = (output.get("metadata", {}).get("mlhw", {}) for output in cell.get("outputs", []))
    return (mark["waiting"] for mark in marks if "waiting" in mark)


def _own_tags(cell: NotebookNode, is_copy: bool) -> list[str]:
    """A heading of ours still opens its assignment's part when it has been edited. No other tag hides anything."""
    opens_part = cell.source.startswith("## ") and cell.cell_type == "markdown" and not is_copy
    return [tag for tag in tags(cell) if opens_part and tag in ASSIGNMENTS]


def _comments_in_words(cell: NotebookNode) -> str:
    """An answer typed as a comment would be hidden with the code."""
    lines = [line for line in cell.source.splitlines() if line.strip() and line not in SKETCH.splitlines()]
    if cell.cell_type != "code" or not all(line.lstrip().startswith("#") for line in lines):
        return ""
    text = textwrap.dedent("\n".join(line.lstrip().lstrip("#") for line in lines))
    try:
        compile(text, "", "exec")
    except SyntaxError:
        return text
    return ""


def _draws(cell: NotebookNode) -> bool:
    kinds = (kind for output in cell.get("outputs", []) for kind in output.get("data", {}))
    return bool(re.search(r"!\[|<img|<svg", cell.source)) or any(re.match("image/|.*/pdf", kind) for kind in kinds)


def _rewrite_notes(cells: Sequence[NotebookNode]) -> None:
    """What is said to the student on the screen is not for the marker. One note stands for a run of waiting cells."""
    noted = None
    for cell in cells:
        task = next(waiting_for(cell), None)
        if cell.cell_type != "code":
            noted = noted if "notebook-only" in tags(cell) else None
            continue
        marks = [output.get("metadata", {}).get("mlhw", {}) for output in cell.outputs]
        cell.outputs = [
            each for each, mark in zip(cell.outputs, marks, strict=True) if not {"waiting", "screen"} & {*mark}
        ]
        if task is not None and task != noted and not {"notebook-only", "source"} & {*tags(cell)}:
            need = f"`{task}`, which is not written or does not pass its check" if task else "code that is not written"
            note = boxed("Missing", f"The result that belongs here needs {need}.")
            cell.outputs.append(v4.new_output("display_data", {"text/markdown": note}))
            noted = task

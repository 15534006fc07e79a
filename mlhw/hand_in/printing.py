"""A student's notebooks as they are printed. Only a cell that is exactly as we supplied it may be left out."""

import ast
import re
import textwrap
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from copy import deepcopy

from nbformat import NotebookNode, v4

from helpers.notebook.text import boxed

from ..course.editions import ASSIGNMENTS, QUESTION
from ..course.supplied import fingerprint, stamp, supplied_tags
from ..edition.blanks import PLACEHOLDER, SKETCH
from ..edition.known import known_tags
from ..export.cells import tags
from ..export.outputs import failure_of, stand_in_reasons
from ..export.source import Source
from ..report.numbering import NUMBER, definitions

BLANK = re.compile(rf"{re.escape(PLACEHOLDER)}|YOUR ANSWER HERE")  # the second is nbgrader's
NO_WORDS = re.compile(rf"{BLANK.pattern}|\*\*Answer\.\*\*|^#+ .*|\W", re.MULTILINE)
UNANSWERED = "*Not answered.*"
ONLY_IN_CODE = ast.Call, ast.Subscript, ast.alias, ast.arguments  # whereas "K = 5" may be an answer
HIDDEN = {"notebook-only", "hints"}


def as_handed_in(
    source: Source, with_code: bool, cited: Collection[str] = (), teaching: bool = False
) -> tuple[Source, dict[str, str]]:
    """A copy to print, and the questions under which the student has written, each with what it still lacks.

    Without `teaching`, our lessons are left out, except for the figures and tables whose numbers are `cited`.
    """
    source = as_typed(source, with_code)
    answered = _settle_blanks(source.notebook.cells)
    if not teaching:
        _hide_teaching(source, with_code, cited)
    rewrite_notes(source.notebook.cells)
    return source, answered


def numbers_typed(source: Source) -> set[str]:
    """Whatever could be the number of a figure or a table, in the student's words."""
    cells = as_typed(source, with_code=False).notebook.cells
    return {number for cell in cells if _is_own(cell) and has_words(cell) for number in re.findall(NUMBER, cell.source)}


def as_typed(source: Source, with_code: bool) -> Source:
    """A copy in which the student's cells are marked as theirs, and no tag that they inherited can hide one."""
    notebook = deepcopy(source.notebook)
    notebook.metadata.setdefault("mlhw", {})["exercise"] = True
    supplied = supplied_tags(notebook, None if any(map(stamp, notebook.cells)) else known_tags())
    intact = {stamp(cell) for cell, ours in zip(notebook.cells, supplied, strict=True) if ours is not None}
    for index, (cell, ours) in enumerate(zip(notebook.cells, supplied, strict=True)):
        is_copy = stamp(cell) in intact - {None}
        is_lesson = not is_copy and _was_lesson(cell)
        cell.metadata["tags"] = list(ours) if ours is not None else _own_tags(cell, is_copy)
        if ours is None:
            if not with_code and (words := _comments_in_words(cell)):
                notebook.cells[index] = cell = v4.new_raw_cell(words, metadata=cell.metadata)
            cell.metadata.setdefault("mlhw", NotebookNode()).update(own=True, typed=has_words(cell), lesson=is_lesson)
    return Source(notebook, source.path)


def has_words(cell: NotebookNode) -> bool:
    return cell.cell_type != "code" and bool(NO_WORDS.sub("", cell.source))


def waiting_for(cell: NotebookNode) -> Iterator[str]:
    """The task that each of the cell's notes waits for, or "" for one that waits for another cell."""
    marks = (output.get("metadata", {}).get("mlhw", {}) for output in cell.get("outputs", []))
    return (mark["waiting"] for mark in marks if "waiting" in mark)


def _is_own(cell: NotebookNode) -> bool:
    return cell.metadata.get("mlhw", {}).get("own", False)


def _was_lesson(cell: NotebookNode) -> bool:
    """Whether we supplied it as teaching text, and not as a place for the student's words or as a prompt."""
    return stamp(cell) not in (None, fingerprint("")) and {"answer", *HIDDEN}.isdisjoint(tags(cell))


def _in_questions(cells: Sequence[NotebookNode]) -> Iterator[tuple[str, NotebookNode]]:
    """Each cell after its question's ID, or "". A heading that the student has added goes with the question above."""
    question = ""
    for cell in cells:
        if cell.cell_type == "markdown" and (found := QUESTION.search(cell.source)):
            question = found[1]
        elif _is_heading(cell) and (not _is_own(cell) or cell.metadata.mlhw.lesson):
            question = ""
        yield question, cell


def _is_heading(cell: NotebookNode) -> bool:
    return cell.cell_type == "markdown" and cell.source.startswith(("# ", "## "))


def _settle_blanks(cells: Sequence[NotebookNode]) -> dict[str, str]:
    """A placeholder goes if its question has an answer elsewhere, and otherwise says that it has none."""
    answered, blanks, is_sketch = dict[str, str](), [], False
    for question, cell in _in_questions(cells):
        if cell.cell_type == "markdown" and QUESTION.search(cell.source):
            is_sketch = "sketch" in cell.source.lower()
        if cell.cell_type != "code" and BLANK.search(cell.source):
            blanks.append((question, cell))
            if "**Answer.**" in cell.source and answered.get(question) == "":  # words above it may be a mere remark
                answered[question] = f"the Answer box of {question}"
        if question and _is_own(cell) and (_draws(cell) if is_sketch else has_words(cell)):
            answered[question] = ""
        elif question and _is_own(cell) and has_words(cell):
            answered.setdefault(question, f"the sketch for {question}")
    for question, cell in blanks:
        if question in answered and not has_words(cell):
            cell.metadata["tags"] = ["notebook-only"]
        cell.source = BLANK.sub("" if question in answered else UNANSWERED, cell.source)
    return answered


def _hide_teaching(source: Source, with_code: bool, cited: Collection[str]) -> None:
    """Of our own cells, those stay that ask a question, show the student's results, or draw what the student cites."""
    cells = source.notebook.cells
    exhibits = {index for index, (kind, number) in definitions(source) if number in cited and kind != "equation"}
    heading = None
    for index, (question, cell) in enumerate(_in_questions(cells)):
        is_needed = index in exhibits or _shows_work(question, cell)
        if failure_of(cell):
            cell.metadata["tags"] = [tag for tag in tags(cell) if tag not in {*HIDDEN, "source"}]
        elif not (_is_own(cell) or is_needed):
            if _is_heading(cell) and HIDDEN.isdisjoint(tags(cell)):
                cell.source, heading = cell.source.partition("\n")[0], cell
            if not cell.source.startswith("# ") or cell.cell_type == "code":
                cell.metadata.tags.append("notebook-only")
        shown = [out for out in cell.get("outputs", []) if "screen" not in out.get("metadata", {}).get("mlhw", {})]
        has_content = shown or (cell.source.strip() and (with_code or cell.cell_type != "code"))
        if heading and cell is not heading and not question and has_content and HIDDEN.isdisjoint(tags(cell)):
            heading.metadata["tags"] = [tag for tag in tags(heading) if tag != "notebook-only"]  # it says where this is


def _shows_work(question: str, cell: NotebookNode) -> bool:
    if cell.cell_type != "code":
        return "answer" in tags(cell) or bool(QUESTION.search(cell.source))
    is_about_data = "provenance" in tags(cell) or stand_in_reasons(NotebookNode(cells=[cell]))
    return bool(question or "my." in cell.source or "source" in tags(cell) or is_about_data)


def _own_tags(cell: NotebookNode, is_copy: bool) -> list[str]:
    """A heading of ours still opens its assignment's part when it has been edited. No other tag hides anything."""
    opens_part = cell.source.startswith("## ") and cell.cell_type == "markdown" and not is_copy
    return [tag for tag in tags(cell) if (opens_part and tag in ASSIGNMENTS) or tag == "raises-exception"]


def _comments_in_words(cell: NotebookNode) -> str:
    """An answer typed as a comment would be hidden with the code. Code that is commented out stays hidden."""
    supplied = [*SKETCH.splitlines(), "from mlhw import my"]
    lines = [line for line in cell.source.splitlines() if line.strip() and line not in supplied]
    if cell.cell_type != "code" or not all(line.lstrip().startswith("#") for line in lines):
        return ""
    text = textwrap.dedent("\n".join(line.lstrip().lstrip("#") for line in lines))
    with suppress(SyntaxError):
        if any(isinstance(node, ONLY_IN_CODE) for node in ast.walk(ast.parse(text))):
            return ""
    return text


def _draws(cell: NotebookNode) -> bool:
    kinds = (kind for output in cell.get("outputs", []) for kind in output.get("data", {}))
    return bool(re.search(r"!\[|<img|<svg", cell.source)) or any(re.match("image/|.*/pdf", kind) for kind in kinds)


def rewrite_notes(cells: Sequence[NotebookNode]) -> None:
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

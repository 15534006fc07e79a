"""The instructor's version for nbgrader: the same blanks, filled in and marked with nbgrader's metadata.

nbgrader's feedback shows a cell's mark scheme and hidden tests, so neither goes into a notebook.
"""

from collections.abc import Sequence
from copy import deepcopy

from nbformat import NotebookNode

from ..course.editions import QUESTION
from ..export.cells import tags
from .blanks import as_id, filled_in
from .course import Course

VERDICT = """
clear_output()  # nbgrader gives no points to a cell with a warning in it
display(verdict)
assert verdict.passed"""


def for_nbgrader(cells: Sequence[NotebookNode], course: Course, file: str) -> list[NotebookNode]:
    exercise, cells = course.exercises.get(file, course.about), deepcopy(list(cells))
    for cell in cells:
        task = cell.metadata.get("mlhw", {}).get("task")
        if cell.id in exercise.answers:
            cell.source = filled_in(cell.source, f"### BEGIN SOLUTION\n{exercise.answers[cell.id]}\n### END SOLUTION")
            _mark(cell, task or cell.id, solution=True)
        elif task:
            cell.source = _asserting(cell.source, task, has_hidden_tests=bool(exercise.stubs[task].hidden))
            _mark(cell, f"check_{task}", locked=True, grade=True, points=course.task_points[task])
        elif "question" in tags(cell) and (found := QUESTION.match(cell.source)):
            # A task cell always goes to a marker, whichever cells below it the student has answered in.
            _mark(cell, found[1], locked=True, task=True, points=course.marked_points[found[1]])
        elif {"parameters", "set-up", "check"} & {*tags(cell)}:
            _mark(cell, cell.id, locked=True)
    return cells


def _asserting(check: str, task: str, has_hidden_tests: bool) -> str:
    imports, _, call = check.partition("\n\n")
    if has_hidden_tests:
        imports += "\nfrom mlhw.edition.hidden import hidden_tests"
        call = f'{call.removesuffix(")")}, hidden=hidden_tests("{task}"))'
    return f"from IPython.display import clear_output, display\n\n{imports}\n\nverdict = {call}{VERDICT}"


def _mark(cell: NotebookNode, name: str, **marks: bool | float) -> None:
    plain = {"schema_version": 3, "solution": False, "locked": False, "grade": False, "task": False}
    cell.metadata["nbgrader"] = {"grade_id": as_id(name), **plain, **marks}

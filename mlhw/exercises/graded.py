"""The instructor's version for nbgrader: the same blanks, filled in and marked with nbgrader's metadata."""

import ast
import inspect
import sys
import textwrap
from importlib.util import resolve_name

from nbformat import NotebookNode

import helpers

from .blanks import Blanks, code_cell, function_source, text_cell
from .names import bound, free
from .task import Task

TASK_POINTS = 2
ANSWER_POINTS = 1
COMPUTED = "This answer depends on the run. `mlhw report --key --seed N` prints it."


class GradedBlanks(Blanks):
    def task(self, task: Task) -> list[NotebookNode]:
        solution = code_cell(function_source(task, _region(_solution(task))), "source")
        test = code_cell(f"verdict = check({task.name})\nprint(verdict)\nassert verdict.passed", "notebook-only")
        return [
            _marked(solution, task.name, solution=True),
            _marked(test, f"check_{task.name}", locked=True, points=TASK_POINTS),
        ]

    def answer(self, question: str, ours: NotebookNode | None) -> NotebookNode:
        text = ours.source.replace("**Answer.**", "", 1) if ours and ours.cell_type == "markdown" else COMPUTED
        cell = text_cell(f"> **Answer.**\n{_region(text)}", "answer")
        return _marked(cell, question.replace(".", "_"), solution=True, points=ANSWER_POINTS)


def _region(solution: str) -> str:
    return f"### BEGIN SOLUTION\n{solution}\n### END SOLUTION"


def _marked(
    cell: NotebookNode, name: str, solution: bool = False, locked: bool = False, points: int = 0
) -> NotebookNode:
    marks = {"schema_version": 3, "grade_id": name, "solution": solution, "locked": locked, "task": False}
    cell.metadata["nbgrader"] = marks | ({"grade": True, "points": points} if points else {"grade": False})
    return cell


def _solution(task: Task) -> str:
    """The body of our function, after the imports that it needs."""
    module = sys.modules[inspect.unwrap(getattr(helpers, task.name)).__module__]
    source = inspect.getsource(module)
    statements = ast.parse(source).body
    (function,) = (each for each in statements if isinstance(each, ast.FunctionDef) and each.name == task.name)
    docstring, *body = function.body
    needed = set().union(*map(free, body))
    imports = [each for each in statements if isinstance(each, ast.Import | ast.ImportFrom) and bound(each) & needed]
    for each in imports:
        if isinstance(each, ast.ImportFrom):
            each.module, each.level = resolve_name("." * each.level + (each.module or ""), module.__package__), 0
    lines = source.splitlines()[docstring.end_lineno : function.end_lineno]
    return "\n".join([*map(ast.unparse, imports), "", textwrap.dedent("\n".join(lines))]).strip()

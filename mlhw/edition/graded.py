"""The instructor's version for nbgrader: the same blanks, filled in and marked with nbgrader's metadata."""

import ast
import inspect
import re
import sys
import textwrap
from collections.abc import Mapping

from nbformat import NotebookNode

from ..course.schemes import Scheme
from ..kernel.work import OURS
from ..tasks import TASKS
from ..tasks.task import Task
from .blanks import Blanks, code_cell, task_source

COMPUTED = "The key has this run's answer and what to accept: `mlhw report --key --seed N`."


class GradedBlanks(Blanks):
    """`task_points` are those that the checks award."""

    def __init__(self, task_points: Mapping[str, float]) -> None:
        self._task_points = task_points

    def fixed(self, cell: NotebookNode, name: str) -> NotebookNode:
        return _marked(cell, name, locked=True)

    def task(self, task: Task) -> list[NotebookNode]:
        solution = code_cell(task_source(task, _region(_solution(task))), "source")
        _, check = super().task(task)
        check.source = check.source.replace("check(", "verdict = check(") + "\nprint(verdict)\nassert verdict.passed"
        points = self._task_points.get(task.name, 0)
        return [
            _marked(solution, task.name, solution=True),
            _marked(check, f"check_{task.name}", locked=True, grade=True, points=points),
        ]

    def code(self, opening: str, ours: str, name: str) -> NotebookNode:
        source = f"{opening}\n{textwrap.indent(_region(ours), '    ')}" if opening else _region(ours)
        return _marked(code_cell(source, "yours"), name, solution=True)

    def question(self, heading: NotebookNode, question: str, scheme: Scheme, answer: str) -> NotebookNode:
        """A task cell always goes to a marker, whichever cells below it the student has answered in."""
        cell = super().question(heading, question, scheme, answer)
        cell.source += f"\n\n### BEGIN MARK SCHEME\n\n{answer or COMPUTED}\n\n{scheme.text}\n\n### END MARK SCHEME"
        automatic = sum(points for name, points in scheme.task_points.items() if name in self._task_points)
        return _marked(cell, re.sub(r"[^\w-]", "_", question), locked=True, task=True, points=scheme.points - automatic)


def _region(solution: str) -> str:
    return f"### BEGIN SOLUTION\n{solution}\n### END SOLUTION"


def _marked(cell: NotebookNode, name: str, **marks: bool | float) -> NotebookNode:
    plain = {"schema_version": 3, "grade_id": name, "solution": False, "locked": False, "grade": False, "task": False}
    cell.metadata["nbgrader"] = plain | marks
    return cell


def _solution(task: Task) -> str:
    """The body of our function, after the imports that it needs. Other tasks are the student's."""
    module, source = sys.modules[OURS[task.name].__module__], inspect.getsource(OURS[task.name])
    (function,) = ast.parse(source).body
    assert isinstance(function, ast.FunctionDef)
    docstring, *body = function.body
    used = {node.id for each in body for node in ast.walk(each) if isinstance(node, ast.Name)}
    needed = sorted(used & vars(module).keys() - {"np", *TASKS, *OURS[task.name].__code__.co_varnames})
    imports = [f"from {module.__name__} import {', '.join(needed)}", ""] if needed else []
    return "\n".join([*imports, textwrap.dedent("\n".join(source.splitlines()[docstring.end_lineno :]))]).strip()

"""The cells that a student fills in."""

import re
import textwrap
from collections.abc import Sequence

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

import helpers

from ..course.schemes import Scheme, with_points
from ..tasks import TASKS
from ..tasks.task import Task

PLACEHOLDER = "*Write your answer here.*"
UNWRITTEN = "raise NotImplementedError  # replace this line"
HOW_TO_ANSWER = (
    "**Your turn.** Double-click the box below and write your answer, with maths between dollar signs. "
    "A line that starts with `>` stays in the box. The empty cell after the box is for your proof or discussion."
)
SKETCH = """# Draw your sketch here, or draw it on paper and drag a photo into the empty cell above.
# import matplotlib.pyplot as plt
# fig, ax = plt.subplots()
# ax.plot([0, 1, 2], [0, 1, 0], label="a curve")
# ax.legend()
# plt.show()"""


def text_cell(source: str, *tags: str) -> NotebookNode:
    return new_markdown_cell(source, metadata={"tags": list(tags)})


def code_cell(source: str, *tags: str) -> NotebookNode:
    return new_code_cell(source, metadata={"tags": list(tags)})


def set_up(tasks: Sequence[str] | None = None) -> str:
    """A notebook that holds a whole assignment lists its `tasks`."""
    listed = textwrap.fill(
        ", ".join(f'"{name}"' for name in tasks or []), 96, initial_indent="    ", subsequent_indent="    "
    )
    arguments = "globals()" if tasks is None else f"globals(), tasks=[\n{listed},\n]"
    return (
        "import numpy as np\n\nfrom mlhw import check, solution\nfrom mlhw.kernel.student import MyFunctions\n\n"
        f"my = MyFunctions({arguments})  # from here on, the experiments run on your functions"
    )


def task_source(task: Task, body: str) -> str:
    """The function, after an import of whatever its description offers from `helpers`."""
    offered = sorted({*re.findall(r"(?<![\w.])\w+_\w+", task.description)} & {*helpers.__all__} - TASKS.keys())
    imports = f"from helpers import {', '.join(offered)}\n\n\n" if offered else ""
    return f"{imports}def {task.signature}:\n" + textwrap.indent(f'"""{task.description}\n"""\n{body}', "    ")


class Blanks:
    """For a student who works alone."""

    def fixed(self, cell: NotebookNode, name: str) -> NotebookNode:
        """The settings, or the set-up."""
        return cell

    def task(self, task: Task) -> list[NotebookNode]:
        check = f'from mlhw import check\n\ncheck(task="{task.name}")'  # it must speak up after a restart too
        return [code_cell(task_source(task, UNWRITTEN), "source"), code_cell(check, "notebook-only")]

    def code(self, opening: str, ours: str, name: str) -> NotebookNode:
        """Code that has no check. `opening` is a function's first lines, or nothing for a cell of statements."""
        return code_cell(f"{opening}\n    {UNWRITTEN}" if opening else UNWRITTEN, "yours")

    def question(self, heading: NotebookNode, question: str, scheme: Scheme, answer: str) -> NotebookNode:
        return text_cell(with_points(heading.source, scheme.points), *heading.metadata.get("tags", []))

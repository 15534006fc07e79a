"""The cells that a student fills in."""

import textwrap

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from .names import MY
from .progress import PLACEHOLDER
from .task import Task

SET_UP = f"""import numpy as np

from mlhw import check
from mlhw.exercises.student import MyFunctions

{MY} = MyFunctions(globals())  # from here on, the experiments run on your functions"""
HOW_TO_ANSWER = (
    "**Your turn.** Double-click the box below and write your answer, with maths between dollar signs. "
    "A line that starts with `>` stays in the box. The empty cell after the box is for your proof or discussion."
)
SKETCH = """# Draw your sketch here, or draw it on paper and drag a photo into the empty cell above.
# import matplotlib.pyplot as plt
# fig, ax = plt.subplots()
# ax.plot([0, 1, 2], [0, 1, 0], label="a curve")
# figure(fig, caption="What the sketch shows.")"""


def text_cell(source: str, *tags: str) -> NotebookNode:
    return new_markdown_cell(source, metadata={"tags": list(tags)})


def code_cell(source: str, *tags: str) -> NotebookNode:
    return new_code_cell(source, metadata={"tags": list(tags)})


def function_source(task: Task, body: str) -> str:
    return f"def {task.signature}:\n" + textwrap.indent(f'"""{task.description}\n"""\n{body}', "    ")


class Blanks:
    """For a student who works alone."""

    def task(self, task: Task) -> list[NotebookNode]:
        return [
            code_cell(function_source(task, "raise NotImplementedError  # replace this line"), "source"),
            code_cell(f"check({task.name})", "notebook-only"),
        ]

    def answer(self, question: str, ours: NotebookNode | None) -> NotebookNode:
        return text_cell(f"> **Answer.** {PLACEHOLDER}", "answer")

"""The exercise edition of a notebook: its teaching, questions and experiments, with blanks for the rest."""

import ast
import re
from collections.abc import Iterator

from nbformat import NotebookNode
from nbformat.v4 import new_notebook

from ..export.cells import tags
from ..report.editions import QUESTION
from .blanks import HOW_TO_ANSWER, SET_UP, SKETCH, Blanks, code_cell, text_cell
from .names import MY
from .tasks import TASKS

GIVEAWAYS = {"answer", "solution", "summary", "both"}
FINDINGS = "## What we learned"
TASK_NAME = re.compile(rf"(?<![\w.`\"'])(?:{'|'.join(TASKS)})\b")
LINKS = re.compile(r"^(Previous|Next): .*\.ipynb\)$", re.MULTILINE)


def exercise_notebook(notebook: NotebookNode, blanks: Blanks, links: str) -> NotebookNode:
    """`notebook` has no extras. `links` replace ours, since not all of its neighbours may come along."""
    cells: list[NotebookNode] = []
    for section in _sections(notebook):
        cells += [new for cell in section for new in _replacements(cell, blanks)]
        if found := QUESTION.match(section[0].source):
            if not any("answer" in tags(cell) for cell in cells):
                cells.append(text_cell(HOW_TO_ANSWER, "notebook-only"))
            ours = next((cell for cell in section if "answer" in tags(cell)), None)
            cells += [blanks.answer(found[1], ours), text_cell("")]
            if "sketch" in section[0].source.lower():
                cells.append(code_cell(SKETCH))
    cells = [cells[0], text_cell(links, "notebook-only"), *cells[1:], text_cell(links, "notebook-only")]
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"
    return new_notebook(cells=cells, metadata={"kernelspec": notebook.metadata.kernelspec, "mlhw": {"exercise": True}})


def _sections(notebook: NotebookNode) -> list[list[NotebookNode]]:
    sections: list[list[NotebookNode]] = []
    for cell in notebook.cells:
        if not sections or (cell.cell_type == "markdown" and cell.source.startswith("## ")):
            sections.append([])
        sections[-1].append(cell)
    return sections


def _replacements(cell: NotebookNode, blanks: Blanks) -> Iterator[NotebookNode]:
    """New cells, so that no output or other trace of a run comes along."""
    marks = tags(cell)
    if GIVEAWAYS.intersection(marks) or cell.source.startswith(FINDINGS):
        return
    if "source" in marks:
        for name in TASK_NAME.findall(cell.source):
            yield text_cell(
                f"**Your turn.** Write `{name}`, then run its cell and the check below it.", "notebook-only"
            )
            yield from blanks.task(TASKS[name])
    elif cell.cell_type == "markdown":
        if text := LINKS.sub("", cell.source).strip():
            yield text_cell(text, *marks)
    elif code := TASK_NAME.sub(rf"{MY}.\g<0>", _without_task_imports(cell.source)):
        yield code_cell(code, *marks)
    if "parameters" in marks:
        yield code_cell(SET_UP, "notebook-only")


def _without_task_imports(code: str) -> str:
    """Such an import would replace the student's function whenever its cell was run again."""
    lines = code.splitlines()
    for statement in reversed(ast.parse(code).body):
        if isinstance(statement, ast.ImportFrom) and any(alias.name in TASKS for alias in statement.names):
            statement.names = [alias for alias in statement.names if alias.name not in TASKS]
            lines[statement.lineno - 1 : statement.end_lineno] = [ast.unparse(statement)] if statement.names else []
    return "\n".join(lines).strip()

"""Lets Run All pass over the cells that need a function which the student has yet to write."""

import ast
from typing import Any

from IPython.core.interactiveshell import ExecutionResult, InteractiveShell

from helpers.notebook.text import boxed, say

from .names import MY, bound, free
from .tasks import TASKS


class Waiting(NotImplementedError):
    """The student's function for `task` is not ready. The message says what to do."""

    def __init__(self, task: str, advice: str) -> None:
        super().__init__(advice)
        self.task = task


class WaitingCells(ast.NodeTransformer):
    """A cell that waits leaves its variables unfinished, so any cell that reads one of them waits too."""

    def __init__(self) -> None:
        self.unfinished: dict[str, str] = {}  # for each variable, the task that it waits for
        self.assigned: set[str] = set()  # by the cell that is running

    def visit_Module(self, cell: ast.Module) -> ast.Module:
        """Before a statement that reads an unfinished variable, asks whether its function is ready by now."""
        statements, self.assigned = [], set()
        for statement in cell.body:
            try:
                reads, assigns = free(statement), bound(statement)
            except SyntaxError:  # IPython will report it, or it is one of the forms that only IPython allows
                reads, assigns = set(), set()
            tasks = sorted({self.unfinished[name] for name in reads & self.unfinished.keys()})
            self.unfinished = {name: task for name, task in self.unfinished.items() if name not in assigns}
            if isinstance(statement, ast.FunctionDef):
                self.unfinished |= {name: task for name in assigns - TASKS.keys() for task in tasks}
            elif not isinstance(statement, ast.Import | ast.ImportFrom):
                statements += [ast.parse(f"{MY}.require({task!r})").body[0] for task in tasks]
                self.assigned |= assigns
            statements.append(statement)
        return ast.Module(statements, [])

    def after_cell(self, result: ExecutionResult) -> None:
        if isinstance(waiting := result.error_in_exec, Waiting):
            self.unfinished |= dict.fromkeys(self.assigned, waiting.task)
            result.error_in_exec = None  # so that Jupyter goes on to the next cell


def let_cells_wait(shell: InteractiveShell) -> None:
    for earlier in [each for each in shell.ast_transformers if isinstance(each, WaitingCells)]:
        shell.ast_transformers.remove(earlier)
        shell.events.unregister("post_run_cell", earlier.after_cell)
    cells = WaitingCells()
    shell.ast_transformers.append(cells)
    shell.events.register("post_run_cell", cells.after_cell)
    shell.set_custom_exc((Waiting,), _show_advice)


def _show_advice(shell: InteractiveShell, kind: type, waiting: Waiting, *_: Any, **__: Any) -> None:
    say(boxed("Not run yet", f"{waiting} Then choose *Run All Cells* again."), mlhw={"waiting": waiting.task})

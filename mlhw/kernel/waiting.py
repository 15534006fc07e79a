"""Lets Run All pass over the cells that need something which the student has yet to write."""

import dis
import inspect
from contextlib import suppress
from types import TracebackType
from typing import Any

from IPython.core.interactiveshell import ExecutionResult, InteractiveShell

from helpers.notebook.text import boxed, listing, literal, say

from .definitions import Definitions


class Waiting(NotImplementedError):
    """The cell needs the function for `task`, or if that is empty, a cell of the student's."""

    def __init__(self, advice: str, task: str = "") -> None:
        super().__init__(advice)
        self.task = task


class WaitingCells:
    """A cell that waits leaves its variables undefined, so any cell that reads one of them waits too."""

    def __init__(self, shell: InteractiveShell, definitions: Definitions) -> None:
        self._shell, self._definitions = shell, definitions
        self._unfinished: dict[str | None, Waiting] = {}
        self._waiting: Waiting | None = None
        shell.set_custom_exc((Exception,), lambda _, *error, **how: self._show(*error, **how))
        shell.events.register("post_run_cell", self._after_cell)

    def _cause(self, error: BaseException) -> Waiting | None:
        if isinstance(error, Waiting):
            return error
        if isinstance(error, NotImplementedError) and not str(error):
            return Waiting("Replace `raise NotImplementedError`, in this cell or one above, with your code.")
        if isinstance(error, NameError) and error.name in self._unfinished:
            return self._unfinished[error.name]
        if not self._definitions.in_experiment:
            return None
        if isinstance(error, NameError):
            return Waiting(f"This cell needs `{error.name}`, which no cell above has set. Finish those cells.")
        if names := self._definitions.replaced():
            return Waiting(
                f"This cell stopped with {literal(repr(error))}. One of your cells has given a new meaning to "
                f"{listing(names)}, which this cell uses. Unless you were asked to set it, choose another name there."
            )
        return None

    def _show(self, kind: type, error: BaseException, trace: TracebackType, tb_offset: int | None = None) -> None:
        self._waiting = waiting = self._cause(error)
        if waiting:
            say(boxed("Not run yet", f"{waiting} Then choose *Run All Cells* again."), mlhw={"waiting": waiting.task})
        elif isinstance(error, SyntaxError):
            self._shell.showsyntaxerror()
        else:
            self._shell.showtraceback((kind, error, trace), tb_offset=tb_offset)

    def _after_cell(self, result: ExecutionResult | None) -> None:
        waiting, self._waiting, namespace = self._waiting, None, self._definitions.namespace
        if not (result and result.error_in_exec):
            return
        for name in _assigned(self._shell.transform_cell(self._definitions.text)):
            if waiting:
                self._unfinished[name] = waiting
            if self._definitions.in_experiment and _is_result(namespace.get(name)):
                namespace.pop(name, None)  # or the next cell would draw an older value
        if waiting:
            result.error_in_exec = None  # so that Jupyter goes on to the next cell


def _assigned(cell: str) -> set[str]:
    with suppress(SyntaxError):
        return {step.argval for step in dis.get_instructions(compile(cell, "", "exec")) if step.opname == "STORE_NAME"}
    return set()


def _is_result(value: Any) -> bool:
    return not (callable(value) or inspect.ismodule(value))

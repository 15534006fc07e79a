"""Lets Run All pass over the cells that need something which the student has yet to write."""

import dis
import inspect
from collections.abc import Iterable
from contextlib import suppress
from itertools import pairwise
from types import TracebackType
from typing import Any, ClassVar

from IPython import get_ipython
from IPython.core.interactiveshell import ExecutionResult, InteractiveShell

from helpers.notebook.text import boxed, say

RESTARTED = "The cells above have not run since Python was started or restarted."


class Waiting(NotImplementedError):
    """The cell needs the function for `task`, or if that is empty, a cell of the student's."""

    def __init__(self, advice: str, task: str = "") -> None:
        super().__init__(advice)
        self.task = task


class WaitingCells:
    """The variables of a cell that waits are set aside, so any cell that reads one of them waits too."""

    _installed: ClassVar["WaitingCells | None"] = None

    def __init__(self, shell: InteractiveShell) -> None:
        self._shell, self._is_set_up = shell, False
        self._causes: dict[str | None, Waiting] = {}
        self._aside: dict[str, Any] = {}
        self._waiting: Waiting | None = None
        shell.set_custom_exc((Exception,), lambda _, *error, **how: self._show(*error, **how))
        shell.events.register("post_run_cell", self._after_cell)

    @classmethod
    def install(cls, is_set_up: bool) -> None:
        """Until the notebook's set-up has run, a missing name means that Python was restarted."""
        if shell := get_ipython():
            cls._installed = self = cls._installed or cls(shell)
            self._is_set_up, self._causes, self._aside = is_set_up, {}, {}

    @classmethod
    def hold(cls, names: Iterable[str], cause: Waiting) -> None:
        """Otherwise the next cell would draw an older or a half-made value."""
        if self := cls._installed:
            for name in names:
                value = self._shell.user_ns.get(name)
                if name in self._shell.user_ns and not (callable(value) or inspect.ismodule(value)):
                    self._aside[name] = self._shell.user_ns.pop(name)
                self._causes.setdefault(name, cause)

    @classmethod
    def set_aside(cls) -> dict[str, Any]:
        """A function that is being checked may still use these, so that it does not fail for another's sake."""
        if not (self := cls._installed):
            return {}
        return {name: value for name, value in self._aside.items() if name not in self._shell.user_ns}

    @classmethod
    def cause_of(cls, name: str) -> Waiting | None:
        """Why the variable has no value, if a cell that waits would have set it."""
        return self._causes.get(name) if (self := cls._installed) and name not in self._shell.user_ns else None

    def _cause(self, error: BaseException) -> Waiting | None:
        if isinstance(error, Waiting):
            return error
        if isinstance(error, NotImplementedError) and not str(error):
            return Waiting("Replace `raise NotImplementedError`, in this cell or one above, with your code.")
        if isinstance(error, NameError):
            return self._causes.get(error.name) if self._is_set_up else Waiting(RESTARTED)
        return None

    def _show(self, kind: type, error: BaseException, trace: TracebackType, tb_offset: int | None = None) -> None:
        self._waiting = waiting = self._cause(error)
        if waiting:
            note = boxed("Not run yet", f"{waiting} Choose *Run*, then *Run All Cells*, when you are ready.")
            say(note, mlhw={"waiting": waiting.task})
        elif isinstance(error, SyntaxError):
            self._shell.showsyntaxerror()
        else:
            self._shell.showtraceback((kind, error, trace), tb_offset=tb_offset)

    def _after_cell(self, result: ExecutionResult | None) -> None:
        waiting, self._waiting = self._waiting, None
        for name in self._causes.keys() & self._shell.user_ns.keys():  # it has a value again
            del self._causes[name]
        if result and result.info and waiting:
            self.hold(stored_by(self._shell.transform_cell(result.info.raw_cell or ""), imports=False), waiting)
            result.error_in_exec = None  # so that Jupyter goes on to the next cell


def stored_by(cell: str, imports: bool) -> set[str]:
    """The names to which the cell gives a value, if it runs to its end."""
    with suppress(SyntaxError):
        steps = pairwise(dis.get_instructions(compile(cell, "", "exec")))
        stores = [(last, step) for last, step in steps if step.opname == "STORE_NAME"]
        return {step.argval for last, step in stores if imports or "IMPORT" not in last.opname}
    return set()

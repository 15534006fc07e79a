"""Watches a notebook's cells as they run, and remembers what Python made of each task's function."""

import re
from collections.abc import Container
from dataclasses import dataclass
from typing import Any

from IPython.core.interactiveshell import ExecutionInfo, ExecutionResult, InteractiveShell

from ..checker.judge import Verdict
from ..course.supplied import fingerprint
from ..tasks import TASKS
from .snapshot import Function, Namespace


@dataclass
class Definition:
    """`surroundings` are the student's names when the function was last checked, or else when it was defined."""

    function: Function
    surroundings: Namespace
    cell: str | None
    is_checked: bool = False
    pickled: bytes | None = None
    verdict: Verdict | None = None


class Definitions:
    """`experiments` holds the fingerprints of our cells, whose variables never replace the student's."""

    def __init__(self, namespace: Namespace, experiments: Container[str], shell: InteractiveShell | None) -> None:
        self.namespace, self.experiments = namespace, experiments
        self.ours: Namespace = {}  # what our cells have set
        self.syntax_errors: dict[str, str] = {}
        self.text, self.in_experiment = "", False  # of the cell that is running
        self.doubled: list[str] = []  # the tasks that it defines although another cell had
        self._latest: dict[str, Definition] = {}
        self._first_cells: dict[str, str | None] = {}
        self._seen: Namespace = {}
        self._own: Namespace = {}
        self._before: Namespace = {}
        self._cell: str | None = None
        if shell:
            shell.events.register("pre_run_cell", self._before_cell)
            shell.events.register("post_run_cell", self._after_cell)

    def latest(self, name: str) -> Definition | None:
        """Importing our solution defines nothing, and neither does using the name for something else."""
        function = self.namespace.get(name)
        if function is not self._seen.get(name) and _is_own(function):
            first = self._first_cells.setdefault(name, self._cell)
            if name in self._latest and self._cell not in (first, self._latest[name].cell):
                self.doubled.append(name)
            self._seen[name] = function
            self._latest[name] = Definition(function, self._students_names(), self._cell)  # type: ignore[arg-type]
            self.syntax_errors.pop(name, None)
        return self._latest.get(name)

    def renew(self, name: str) -> None:
        """From now on, the function goes with the student's names as they are at this moment."""
        if old := self.latest(name):
            self._latest[name] = Definition(old.function, self._students_names(), old.cell, is_checked=True)

    def replaced(self) -> list[str]:
        """The names in this cell that our cells had set, and to which the student then gave other values."""
        names = sorted((self.ours.keys() - self._changed().keys()).intersection(re.findall(r"\w+", self.text)))
        return [name for name in names if name in self.namespace and self.namespace[name] is not self.ours[name]]

    def _changed(self) -> Namespace:
        return {name: value for name, value in self.namespace.items() if self._before.get(name) is not value}

    def _students_names(self) -> Namespace:
        deleted = self._before.keys() - self.namespace.keys()
        names = self._own if self.in_experiment else self._own | self._changed()
        return {name: value for name, value in names.items() if self.in_experiment or name not in deleted}

    def _before_cell(self, info: ExecutionInfo) -> None:
        self._before, self._cell = self.namespace.copy(), getattr(info, "cell_id", None)
        self.text, self.doubled = info.raw_cell or "", []
        self.in_experiment = fingerprint(self.text) in self.experiments

    def _after_cell(self, result: ExecutionResult | None) -> None:
        for name in TASKS:
            self.latest(name)
        self.ours |= self._changed() if self.in_experiment else {}
        self._own, self._before = self._students_names(), self.namespace.copy()
        if result and isinstance(error := result.error_before_exec, SyntaxError):
            for name in TASKS.keys() & re.findall(r"\bdef\s+(\w+)", self.text):
                self.syntax_errors[name] = f"Line {error.lineno}: {error.msg}\n    {(error.text or '').strip()}"
                if self._cell and name in self._latest and self._latest[name].cell == self._cell:
                    del self._latest[name]  # an earlier text of this same cell made it


def _is_own(function: Any) -> bool:
    package = (getattr(function, "__module__", None) or "").partition(".")[0]
    return callable(function) and package not in ("helpers", "mlhw")

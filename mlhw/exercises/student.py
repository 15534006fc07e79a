"""Runs an exercise notebook's experiments on the student's functions, and never on ours."""

import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from IPython import get_ipython

from .calling import read
from .checker import check
from .definitions import Function, find_in_folder
from .task import Task
from .tasks import TASKS
from .waiting import Waiting, let_cells_wait


class MyFunctions:
    """`my = MyFunctions(globals())` puts a stand-in for each task into `my`, the notebook and all of `helpers`.

    A stand-in calls the notebook's function of that name, or else the one saved in the notebook that sets the task.
    It calls only a function that passes its check, since a wrong one can keep an experiment from ever ending.
    """

    def __init__(self, namespace: dict[str, Any]) -> None:
        self._namespace, self._folder = namespace, Path.cwd()
        self._passed: set[Function] = set()
        modules = [module for name, module in sys.modules.items() if name.partition(".")[0] == "helpers"]
        for name, task in TASKS.items():
            stand_in = _stand_in(task, self.require)
            for holder in self, *(module for module in modules if name in vars(module)):
                setattr(holder, name, stand_in)
            if not _is_own(namespace.get(name)):
                namespace[name] = stand_in
        if shell := get_ipython():
            let_cells_wait(shell)

    def require(self, name: str) -> Function:
        """The student's function. Raises Waiting, with what to do next, if it is not ready."""
        function, notebook = self._namespace.get(name), self._folder / f"{TASKS[name].notebook}.ipynb"
        where = "above, and run its cell"
        if function is None or not _is_own(function):
            where = f"in {notebook.name}, and save that notebook"
            try:
                function = _saved(name, self._folder, notebook.exists() and notebook.stat().st_mtime_ns)
            except ValueError as error:
                raise Waiting(name, str(error)) from None
        if function not in self._passed:
            verdict = check(function, name)
            if not verdict.passed:
                advice = f"`{name}` does not pass its check yet. Mend it" if verdict.written else f"Write `{name}`"
                raise Waiting(name, f"{advice} {where}.")
            self._passed.add(function)
        return function


@cache
def _saved(name: str, folder: Path, saved_at: int) -> Function:
    """`saved_at` makes the cache read a notebook again after it has been saved."""
    return find_in_folder(name, folder)


def _is_own(function: object) -> bool:
    module = getattr(function, "__module__", None) or ""
    return callable(function) and module != __name__ and module.partition(".")[0] != "helpers"


def _stand_in(task: Task, require: Callable[[str], Function]) -> Function:
    """It hands over copies of arrays, and turns what comes back into what our own function returns."""
    kinds = [part.dtype for part in task.expected(task.cases[0])]

    def call(*values: Any, **named: Any) -> Any:
        given = dict(zip(task.parameters, values, strict=False)) | named
        if missing := [name for name in task.parameters if name not in given]:
            raise TypeError(f"{task.signature} was called without {', '.join(missing)}.")
        case = {name: _copy(given[name]) for name in task.parameters}
        result = read(task, require(task.name)(*case.values()), case)
        parts = [part.astype(kind)[()] for part, kind in zip(result, kinds, strict=True)]
        return tuple(parts) if len(parts) > 1 else parts[0]

    call.__name__ = task.name
    return call


def _copy(value: Any) -> Any:
    return value.copy() if isinstance(value, np.ndarray) else value

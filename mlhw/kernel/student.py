"""What an exercise notebook calls: `check`, and `my`, which runs the experiments on the student's functions."""

import io
import sys
from collections.abc import Sequence
from contextlib import redirect_stderr, redirect_stdout
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np
from IPython import get_ipython

from helpers.notebook.text import boxed, say

from ..checker import judge as checker
from ..checker.calling import read
from ..checker.judge import Verdict
from ..course.homework import experiments_in
from ..course.supplied import released
from ..tasks import TASKS
from .definitions import Definitions
from .reader import Reader
from .snapshot import Function, Namespace
from .waiting import WaitingCells
from .work import Outcome, StandIn, Work, unusable

PATCHED = ("helpers.", "mlhw.study.families.")
RESTARTED = "The cells above have not run since Python was started or restarted. Choose Run, then Run All Cells."
DOUBLED = (
    "Another cell has defined `{}` too. If that cell is still there, delete one of the two versions and check again. "
    "Otherwise the lower one goes into your hand-in, even if a check above it has passed."
)


def check(function: Function | None = None, task: str | None = None) -> Verdict:
    """Tries `function` on the inputs of `task`. Each defaults to the one with the other's name."""
    work, name = Work.active, task or getattr(function, "name", None) or getattr(function, "__name__", "")
    if work and name in TASKS and (function is None or function is work.definitions.namespace.get(name)):
        return work.check(name)
    if function is None and name in TASKS:
        return unusable(name, "cannot be checked", RESTARTED)
    return checker.check(function, task)  # type: ignore[arg-type]


class MyFunctions:
    """`my = MyFunctions(globals())` gives the notebook a stand-in for each task, as in `my.linear_predict(W, X)`.

    A notebook that holds a whole assignment lists its `tasks`, and then reads no other file.
    """

    def __init__(self, namespace: Namespace, tasks: Sequence[str] | None = None) -> None:
        if not Work.active or Work.active.definitions.namespace is not namespace:
            Work.active = _start(namespace)
        if tasks is not None:
            Work.active.elsewhere = lambda name: _not_run(name) if name in tasks else None
        Work.active.borrowed.clear()
        Work.active.definitions.ours["my"] = self
        namespace.update({name: StandIn(name) for name in TASKS.keys() - namespace.keys()})
        # Our training code calls the first eleven tasks, and released notebooks rely on that.
        modules = [module for name, module in sys.modules.items() if f"{name}.".startswith(PATCHED)]
        for name in (name for sheet in released().sheets for name in sheet.tasks):
            for module in (module for module in modules if name in vars(module)):
                setattr(module, name, getattr(self, name))

    def __getattr__(self, name: str) -> Function:
        if name not in TASKS:
            raise AttributeError(f"There is no task {name!r}. The tasks are {', '.join(TASKS)}.")
        return _experiment(name)

    def borrow(self, task: str) -> None:
        """Lets the experiments use our function for as long as the student's does not pass."""
        name = getattr(task, "name", None) or getattr(task, "__name__", task)
        if name not in TASKS:
            raise ValueError(f'There is no task {name!r}. Give its name in quotes, as in my.borrow("logreg_nll").')
        assert Work.active
        Work.active.borrowed.add(name)
        Work.active.ready.clear()
        Work.active.definitions.latest(name)
        Work.active.definitions.namespace[name] = StandIn(name)  # for the student's cells that call it without `my`
        say(
            boxed("Borrowed", f"Until your `{name}` passes its check, the experiments use ours."), mlhw={"screen": True}
        )


class Experiment(StandIn):
    """It hands over copies of arrays, hides what is printed, and returns what our own function would."""

    @cached_property
    def _kinds(self) -> list[np.dtype]:
        return [part.dtype for part in TASKS[self.name].expected(TASKS[self.name].cases[0])]

    def __call__(self, *values: Any, **named: Any) -> Any:
        task = TASKS[self.name]
        given = dict(zip(task.parameters, values, strict=False)) | named
        if len(values) + len(named) != len(task.parameters) or given.keys() != set(task.parameters):
            raise TypeError(f"Call it as {task.signature}, with exactly those {len(task.parameters)} arguments.")
        case = {name: _copy(given[name]) for name in task.parameters}
        with redirect_stdout(unseen := io.StringIO()), redirect_stderr(unseen), np.errstate(all="ignore"):
            result = read(task, super().__call__(*case.values()), case)
        parts = [part.astype(kind)[()] for part, kind in zip(result, self._kinds, strict=True)]
        return tuple(parts) if len(parts) > 1 else parts[0]


_experiment = cache(Experiment)


def _copy(value: Any) -> Any:
    return value.copy() if isinstance(value, np.ndarray) else value


def _start(namespace: Namespace) -> Work:
    shell, folder, reader = get_ipython(), Path.cwd(), Reader()
    definitions = Definitions(namespace, experiments_in(folder), shell)
    work = Work(definitions, checker.check, lambda name: reader.ask("where_set", folder, name))
    if shell:
        WaitingCells(shell, definitions)
        shell.events.register("pre_run_cell", lambda _: work.ready.clear())
        shell.events.register("post_run_cell", lambda _: _point_out(definitions.doubled))
    return work


def _point_out(doubled: Sequence[str]) -> None:
    for name in doubled:
        say(boxed("Defined twice", DOUBLED.format(name)), mlhw={"screen": True})


def _not_run(name: str) -> Outcome:
    return Outcome(Verdict(False, ""), advice=f"Write `{name}` above, and run its cell.")

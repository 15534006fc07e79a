"""`my`, which runs the experiments on the student's functions, shows their progress, and builds their hand-in."""

import io
from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from typing import Any

import numpy as np
from IPython import get_ipython
from IPython.display import display

from helpers.notebook.text import boxed, say

from ..checker.calling import read
from ..checker.quiet import quietly
from ..hand_in.verdicts import record
from ..tasks import TASKS
from .cache import Function
from .edits import Edits
from .session import Namespace, Session, StandIn, notebook_folder
from .waiting import WaitingCells


class MyFunctions:
    """It has each task by name, as in `my.linear_predict(W, X)`."""

    def start(
        self,
        namespace: Namespace,
        tasks: Sequence[str] = (),
        earlier: Mapping[str, str] | None = None,
        alone: bool = False,
    ) -> None:
        """The notebook's set-up. It sets `tasks`, and `earlier` names the notebook of each task that comes before."""
        is_first = Session.active is None
        Session.active = Session(namespace, tasks, earlier or {}, alone)
        WaitingCells.install(is_set_up=True)
        if is_first and (shell := get_ipython()):
            Edits(shell)

    def borrow(self, task: str) -> None:
        """Lets the experiments use our function for as long as the student's does not pass."""
        name = getattr(task, "name", None) or getattr(task, "__name__", task)
        if name not in TASKS:
            raise ValueError(f'We have no function {name!r}. Give its name in quotes, as in my.borrow("logreg_nll").')
        if (verdict := Session.started().borrow(name)) is None:
            say(boxed("Not borrowed", f"Your own `{name}` passes, so you may delete this cell."), mlhw={"screen": True})
        else:
            note = boxed("Borrowed", f"Until your `{name}` passes its check, the experiments use ours.")
            display({"text/markdown": note}, raw=True, metadata=record(name, verdict, is_loan=True))

    def progress(self, notebook: str | None = None) -> None:
        """Shows what is done and what is left, as the notebooks were last saved."""
        from .desk import show_progress  # it loads the exporter, which most notebooks do without

        show_progress(notebook_folder(), notebook)

    def hand_in(self, assignment: str | None = None, *, notebook: str | None = None, with_code: bool = False) -> None:
        """Builds the PDF from the saved notebooks, and links to it. `notebook` names one that stands alone."""
        from .desk import hand_in

        hand_in(notebook_folder(), assignment, notebook, with_code)

    def __getattr__(self, name: str) -> Function:
        if name in TASKS:
            return _experiment(name)
        if (session := Session.active) and (name in session.tasks or name in session.earlier):
            return StandIn(name)
        raise AttributeError(f"There is no task {name!r}. The tasks are {', '.join(TASKS)}.")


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
        with quietly(io.StringIO()):
            result = read(task, super().__call__(*case.values()), case)
        parts = [part.astype(kind)[()] for part, kind in zip(result, self._kinds, strict=True)]
        return tuple(parts) if len(parts) > 1 else parts[0]


def _copy(value: Any) -> Any:
    return value.copy() if isinstance(value, np.ndarray) else value


_experiment = cache(Experiment)
my = MyFunctions()
WaitingCells.install(is_set_up=False)

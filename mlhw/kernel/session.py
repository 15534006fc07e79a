"""One running notebook: the verdict on each of its functions, and the version of each that the experiments run."""

import dis
import pickle
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from inspect import ismodule
from pathlib import Path
from typing import Any, ClassVar

from IPython import get_ipython

from ..checker import judge
from ..checker.alone import is_judging
from ..checker.asserts import run_tests
from ..checker.cells import check_cell
from ..checker.verdict import Verdict, wrap
from ..tasks import OURS, TASKS
from ..tasks.cells import SHORT_CELLS
from .cache import Cache, Function, snapshot
from .waiting import RESTARTED, Waiting, WaitingCells

Namespace = dict[str, Any]
MISSING = (
    "is missing. No code cell above this check defines it. If its cell is further down, move it up. "
    "If you deleted that cell, or made it Markdown, put it back and run it."
)
UNTESTED = "has lost the cell with its tests. `mlhw upgrade OLD NEW`, in a terminal, brings that back."
UNSAVED = "But it cannot be saved for later notebooks ({}). Make what it needs inside the function."
BORROWED = "It is borrowed: until yours passes, the experiments use ours."


@dataclass(frozen=True)
class StandIn:
    """Calls the student's function for a task once it has passed: a wrong one can keep an experiment from ending."""

    name: str

    def __call__(self, *values: Any, **named: Any) -> Any:
        return Session.started().require(self.name)(*values, **named)


class Session:
    """`tasks` are set in this notebook, and `earlier` names the notebook of each that is set before it."""

    active: ClassVar["Session | None"] = None

    def __init__(self, namespace: Namespace, tasks: Sequence[str], earlier: Mapping[str, str], alone: bool) -> None:
        self.namespace, self.tasks, self.earlier, self.alone = namespace, tasks, earlier, alone
        self.folder = notebook_folder()
        self.verdicts: dict[str, Verdict] = {}
        self.checked: dict[str, Any] = {}  # what each name meant when it was checked
        # The fingerprint of the cell that last gave each name a value. Like the names, it outlasts a new set-up.
        self.set_by: dict[str, str] = Session.active.set_by if Session.active else {}
        self.syntax_errors: dict[str, str] = {}
        self._cache = Cache(self.folder)
        self._passed: dict[str, Function] = {}
        self._loaded: dict[str, Function | None] = {}  # within one cell, so that a loop reads each file once
        self._borrowed: set[str] = set()
        self._tests: dict[str, tuple[str, str]] = {}
        self._stand_ins = {name: StandIn(name) for name in [*TASKS, *tasks, *earlier]}
        namespace.update({name: each for name, each in self._stand_ins.items() if name not in namespace})

    @classmethod
    def started(cls) -> "Session":
        if not cls.active:
            raise Waiting(RESTARTED)
        return cls.active

    def check(self, name: str, tests: tuple[str, str] | None = None) -> Verdict:
        """Judges the live function. That version counts from now on, here and in later notebooks."""
        if tests:
            self._tests[name] = tests
        self.forget(name)
        with _with_names(self.namespace, WaitingCells.set_aside()):
            verdict = self._judge(name)
            if verdict.passed:
                verdict = self._keep(name, verdict)
        self.verdicts[name], self.checked[name] = verdict, self.namespace.get(name)
        if verdict.borrowed or (name in self._borrowed and not verdict.passed):
            return self._lend(name)
        return verdict

    def check_cell(self, name: str) -> Verdict:
        """Unless it passes, the cells that need its variables wait, so that no caption presents a slip as a result."""
        verdict, cell = check_cell(name, self.namespace), SHORT_CELLS[name]
        if (cause := WaitingCells.cause_of(cell.sets[0])) and cause.task:
            verdict = Verdict(False, wrap(f"… The cell above cannot be checked yet. {cause}"), written=False)
        elif cause and not self.verdicts.get(name, True):
            return self.verdicts[name]  # its variables were set aside when it failed, and it has not run since
        self.verdicts[name] = verdict
        if not verdict.passed:
            advice = f"This cell needs your cell that sets `{cell.sets[0]}`. Make that pass its check."
            WaitingCells.hold(cell.sets, Waiting(advice))
        return verdict

    def borrow(self, name: str) -> Verdict | None:
        """The task's new verdict, or None if the student's own function has passed."""
        self._borrowed.add(name)
        is_theirs = (
            self._cache.load(name) not in (None, OURS[name]) if name in self.earlier else self.verdicts.get(name)
        )
        return None if is_theirs else self._lend(name)

    def forget(self, name: str) -> None:
        self.verdicts.pop(name, None)
        self.checked.pop(name, None)
        self._passed.pop(name, None)
        if name in self.tasks and not self.alone:
            self._cache.forget(name)

    def begin_cell(self) -> None:
        self._loaded.clear()

    def require(self, name: str) -> Function:
        """The function for the experiments. Raises Waiting, with what to do next, if there is none yet."""
        if is_judging() and name in TASKS:
            return OURS[name]
        if name in self.tasks and name not in self.verdicts:  # its check was deleted, or has not run since an edit
            self.check(name)
        if name in self.earlier and name not in self._loaded:
            self._loaded[name] = self._cache.load(name)
        if function := self._passed.get(name) or self._loaded.get(name):
            return function
        if name in self._borrowed or not (name in self.tasks or name in self.earlier):
            return OURS[name]
        if name in self.earlier:
            advice = f"This cell needs `{name}`. Run all the cells of {self.earlier[name]}, and make its check pass."
        elif self.verdicts[name].written:
            advice = f"`{name}` does not pass its check yet. Mend it above, and run its cell."
        else:
            advice = f"Write `{name}` above, and run its cell."
        raise Waiting(advice, name)

    def cells_behind(self, name: str) -> list[str]:
        """The fingerprints of the cells that made a task's function and what it uses, or a short cell's variables."""
        code = getattr(self.namespace.get(name), "__code__", None)
        read = {step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL"} if code else set()
        used = {each for each in read - {"my", *self._stand_ins} if not ismodule(self.namespace.get(each))}
        names = SHORT_CELLS[name].sets if name in SHORT_CELLS else {name, *used}
        return sorted({self.set_by[each] for each in names if each in self.set_by})

    def is_defined(self, name: str) -> bool:
        return callable(function := self.namespace.get(name)) and not isinstance(function, StandIn)

    def _judge(self, name: str) -> Verdict:
        if error := self.syntax_errors.get(name):
            advice = wrap(f"✗ {name} has a syntax error. Mend the cell with `def {name}`, and run it.")
            return Verdict(False, f"{advice}\n{error}")
        if not self.is_defined(name):
            return Verdict(False, wrap(f"✗ {name} {MISSING}"))
        if name in self._tests:
            return run_tests(name, self.namespace, *self._tests[name])
        if name not in TASKS:
            return Verdict(False, wrap(f"✗ {name} {UNTESTED}"))
        return judge.check(self.namespace[name], name)

    def _keep(self, name: str, verdict: Verdict) -> Verdict:
        """The copy calls the other tasks through their stand-ins, and no later cell can change what it uses."""
        others = {other: each for other, each in self._stand_ins.items() if other != name}
        tasks = {other: each for other, each in others.items() if callable(self.namespace.get(other, each))}
        try:
            with _with_names(self.namespace, tasks):
                pickled = snapshot(self.namespace[name], self.folder)
            self._passed[name] = pickle.loads(pickled)
        except Exception as error:  # the student's objects decide what pickling raises
            self._passed[name] = self.namespace[name]
            return replace(verdict, message=f"{verdict.message}\n{wrap(UNSAVED.format(error))}")
        self._share(name, pickled)
        return verdict

    def _lend(self, name: str) -> Verdict:
        verdict = self.verdicts.get(name)
        if verdict is None or not verdict.borrowed:
            message = f"… {name}" if verdict is None else verdict.message
            self.verdicts[name] = Verdict(False, f"{message}\n{BORROWED}", borrowed=True)
        if name in self.tasks:
            self._passed[name] = OURS[name]
            self._share(name, snapshot(OURS[name], self.folder))
        return self.verdicts[name]

    def _share(self, name: str, pickled: bytes) -> None:
        if name in self.tasks and not self.alone:
            self._cache.save(name, pickled)


def notebook_folder() -> Path:
    """The folder in which the kernel started, wherever `%cd` has gone since."""
    return Path(getattr(get_ipython(), "starting_dir", None) or Path.cwd())


@contextmanager
def _with_names(namespace: Namespace, values: Mapping[str, Any]) -> Iterator[None]:
    before = {name: namespace[name] for name in values if name in namespace}
    namespace.update(values)
    try:
        yield
    finally:
        for name in values:
            namespace.pop(name, None)
        namespace.update(before)

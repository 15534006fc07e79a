"""`check`, as a notebook calls it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from IPython import get_ipython
from IPython.display import display

from ..checker import judge
from ..checker.verdict import Verdict, wrap
from ..hand_in.verdicts import record
from ..tasks import OURS, TASKS
from ..tasks.cells import SHORT_CELLS
from .cache import Function
from .session import Session
from .waiting import RESTARTED


@dataclass(frozen=True, repr=False)
class Shown(Verdict):
    """A verdict that leaves a record in its cell's output, which `my.progress()` and the hand-in read."""

    name: str = ""
    cells: Sequence[str] = ()  # the fingerprints of those whose code it judged

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, str], dict[str, Any]]:
        return {"text/plain": self.message}, record(self.name, self, self.cells)


def check(
    function: Function | None = None,
    task: str | None = None,
    *,
    cell: str | None = None,
    tests: str | None = None,
    hidden: str = "",
) -> Verdict:
    """Tries `function` on the inputs of `task`. Each defaults to the one with the other's name.

    The exercises also check a short `cell` by its name, and a teacher's own task by the `assert`s in `tests`.
    """
    session, name = Session.active, cell or task or getattr(function, "name", "") or getattr(function, "__name__", "")
    is_known = name in TASKS or name in SHORT_CELLS or tests is not None
    if not session and function is None and is_known:
        return Verdict(False, wrap(f"✗ {name} cannot be checked. {RESTARTED} Choose Run, then Run All Cells."))
    if session and cell:
        return _shown(session, name, session.check_cell(name))
    if session and (is_known or name in session.tasks) and function in (None, session.namespace.get(name)):
        if name in session.earlier:
            return Verdict(False, wrap(f"… {name} is checked in {session.earlier[name]}."), written=False)
        return _shown(session, name, session.check(name, None if tests is None else (tests, hidden)))
    return judge.check(function, task)  # type: ignore[arg-type]


def _shown(session: Session, name: str, verdict: Verdict) -> Shown:
    return Shown(**vars(verdict), name=name, cells=session.cells_behind(name))


def show_final_verdict(name: str, if_defined: bool = False) -> None:
    """Our runs end with this, so that no verdict depends on a cell that the student can delete or silence."""
    session = Session.active or Session(get_ipython().user_ns, [], {}, alone=True)
    if if_defined and (not session.is_defined(name) or _is_imported(session.namespace[name], name)):
        return
    if name not in session.verdicts:
        (session.check_cell if name in SHORT_CELLS else session.check)(name)
    display(Shown(**vars(session.verdicts[name]), name=name))


def _is_imported(function: Function, name: str) -> bool:
    return OURS[name] in (function, getattr(function, "__wrapped__", None))

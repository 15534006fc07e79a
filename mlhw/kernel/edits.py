"""What follows when a cell gives a new meaning to a name that a check has judged, or that our cells call."""

import re
from typing import Any

from IPython.core.interactiveshell import ExecutionResult, InteractiveShell
from IPython.display import display

from helpers.notebook.text import boxed, say

from ..course.supplied import fingerprint
from ..tasks.cells import SHORT_CELLS
from .session import Session
from .waiting import stored_by

REDEFINED = (
    "The last check of `{}` did not see this definition, and the one that the check saw counts. To make this one "
    "count, put it above the check, delete the other, and run the check again."
)
REPLACED = "Our cells call a function named `{}`, which this cell has replaced. Choose another name, and run all cells."


class Edits:
    def __init__(self, shell: InteractiveShell) -> None:
        self._shell = shell
        self._before: dict[str, Any] = {}
        self._defined_in: dict[str, str | None] = {}
        shell.events.register("pre_run_cell", self._before_cell)
        shell.events.register("post_run_cell", self._after_cell)

    def _before_cell(self, *_: object) -> None:
        self._before = self._shell.user_ns.copy()
        Session.started().begin_cell()

    def _after_cell(self, result: ExecutionResult | None) -> None:
        session, namespace = Session.started(), self._shell.user_ns
        text = result and result.info and result.info.raw_cell
        changed = [name for name, value in namespace.items() if value is not self._before.get(name)]
        stored = stored_by(self._shell.transform_cell(text), imports=True) if text and result and result.success else ()
        session.set_by |= dict.fromkeys([*changed, *stored], fingerprint(text or ""))
        for name in changed:
            if name in session.tasks and session.is_defined(name):
                self._note_definition(session, name, self._cell_id())
            elif _is_ours(self._before.get(name)) and not _is_ours(namespace[name]):
                say(boxed("Name in use", REPLACED.format(name)), mlhw={"screen": True})
        for name, cell in SHORT_CELLS.items():
            if not set(changed).isdisjoint(cell.sets):
                self._note_values(session, name, self._cell_id())
        # Python keeps the old function when its cell will not compile, and a check would then pass that.
        if result and isinstance(error := result.error_before_exec, SyntaxError):
            for name in {*session.tasks}.intersection(re.findall(r"\bdef\s+(\w+)", text or "")):
                session.syntax_errors[name] = f"Line {error.lineno}: {error.msg}\n    {(error.text or '').strip()}"

    def _note_definition(self, session: Session, name: str, cell: str | None) -> None:
        session.syntax_errors.pop(name, None)
        if session.checked.get(name, session.namespace[name]) is session.namespace[name]:
            self._defined_in[name] = cell
        elif cell and cell == self._defined_in.get(name):  # the cell was edited, so its last verdict is out of date
            session.forget(name)
        else:
            say(boxed("Defined again", REDEFINED.format(name)), mlhw={"screen": True})

    def _note_values(self, session: Session, name: str, cell: str | None) -> None:
        """A short cell that is edited after it has passed is checked at once, before a caption can use it."""
        if name not in session.verdicts:
            self._defined_in[name] = cell
        elif cell and cell == self._defined_in.get(name) and session.verdicts[name]:
            verdict = session.check_cell(name)
            if not verdict.passed:
                display({"text/plain": verdict.message}, raw=True, metadata={"mlhw": {"screen": True}})

    def _cell_id(self) -> str | None:
        """Jupyter and Colab each send one with a cell. Our own runs, in which no cell runs twice, do not."""
        sent = getattr(self._shell, "parent_header", {}).get("metadata", {})
        return sent.get("cellId") or sent.get("colab", {}).get("cell_id")


def _is_ours(value: Any) -> bool:
    return callable(value) and str(getattr(value, "__module__", "")).startswith(("helpers.notebook", "helpers.plots"))

"""What follows when a cell gives a new meaning to a task's name, or to one of the functions that our cells call."""

import re
from typing import Any

from IPython.core.interactiveshell import ExecutionResult, InteractiveShell

from helpers.notebook.text import boxed, say

from .session import Session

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
        for name, old in self._before.items():
            if (new := namespace.get(name)) is old:
                continue
            if name in session.tasks and session.is_defined(name):
                self._note_definition(session, name, self._cell_id())
            elif _is_ours(old) and not _is_ours(new) and name not in session.earlier:
                say(boxed("Name in use", REPLACED.format(name)), mlhw={"screen": True})
        # Python keeps the old function when its cell will not compile, and a check would then pass that.
        if result and result.info and isinstance(error := result.error_before_exec, SyntaxError):
            for name in {*session.tasks}.intersection(re.findall(r"\bdef\s+(\w+)", result.info.raw_cell or "")):
                session.syntax_errors[name] = f"Line {error.lineno}: {error.msg}\n    {(error.text or '').strip()}"

    def _note_definition(self, session: Session, name: str, cell: str | None) -> None:
        session.syntax_errors.pop(name, None)
        if session.checked.get(name, session.namespace[name]) is session.namespace[name]:
            self._defined_in[name] = cell
        elif cell and cell == self._defined_in.get(name):  # the cell was edited, so its last verdict is out of date
            session.forget(name)
        else:
            say(boxed("Defined again", REDEFINED.format(name)), mlhw={"screen": True})

    def _cell_id(self) -> str | None:
        """Jupyter and Colab each send one with a cell. Our own runs, in which no cell runs twice, do not."""
        sent = getattr(self._shell, "parent_header", {}).get("metadata", {})
        return sent.get("cellId") or sent.get("colab", {}).get("cell_id")


def _is_ours(value: Any) -> bool:
    return callable(value) and str(getattr(value, "__module__", "")).startswith(("helpers.notebook", "helpers.plots"))

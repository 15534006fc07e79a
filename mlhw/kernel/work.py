"""One notebook's verdicts. The running notebook, later notebooks, `mlhw check` and the hand-in all get theirs here."""

import inspect
import pickle
import textwrap
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, ClassVar

import helpers

from ..checker.judge import Verdict
from ..tasks import TASKS
from .definitions import Definition, Definitions
from .snapshot import Function, snapshot
from .waiting import Waiting

OURS = {name: inspect.unwrap(getattr(helpers, name)) for name in TASKS}
MISSING = (
    "No code cell that ran defines it. If its cell is below the check, move it up. "
    "If you deleted that cell, or made it Markdown, put it back and run it."
)
REDEFINED = "It was last defined below its check, and that version is the one that counts."


@dataclass(frozen=True)
class Outcome:
    """`advice` says what to do if the function is neither right nor borrowed."""

    verdict: Verdict
    pickled: bytes | None = None
    borrowed: bool = False
    advice: str = ""


@dataclass(frozen=True)
class StandIn:
    """Calls the student's function for a task, once it passes: a wrong one can keep an experiment from ever ending."""

    name: str

    def __call__(self, *values: Any, **named: Any) -> Any:
        assert Work.active
        return Work.active.require(self.name)(*values, **named)


class Work:
    """`elsewhere(task)` is the outcome in the notebook that sets the task, or None if it is not in this homework."""

    active: ClassVar["Work | None"] = None

    def __init__(
        self,
        definitions: Definitions,
        judge: Callable[[Function, str], Verdict],
        elsewhere: Callable[[str], Outcome | None],
    ) -> None:
        self.definitions, self.judge, self.elsewhere = definitions, judge, elsewhere
        self.borrowed: set[str] = set()
        self.ready: dict[str, tuple[Definition | None, Function]] = {}  # saves looking again within one cell
        self._checked: set[str] = set()
        self._judging: set[str] = set()

    @contextmanager
    def in_charge(self) -> Iterator[None]:
        before, Work.active = Work.active, self
        try:
            yield
        finally:
            Work.active = before

    def check(self, name: str) -> Verdict:
        self.definitions.renew(name)
        self._checked.add(name)
        self.ready.clear()
        return self.outcome(name).verdict

    def outcome(self, name: str) -> Outcome:
        if name in self._judging:
            raise Waiting(f"It calls `{name}` of `helpers`, which here means itself. Write the steps yourself.", name)
        definition = self.definitions.latest(name)
        verdict = self._verdict(name, definition) if definition else unusable(name, "is missing", MISSING)
        if not (definition and verdict.written) and (error := self.definitions.syntax_errors.get(name)):
            verdict = unusable(name, "has a syntax error", f"Mend the cell with `def {name}`, and run it.", error)
        elif definition and name in self._checked and not definition.is_checked:
            verdict = replace(verdict, message=f"{verdict.message}\n{REDEFINED}")
        pickled = definition.pickled if definition else None
        return Outcome(verdict, pickled, name in self.borrowed, _advice(name, verdict))

    def require(self, name: str) -> Function:
        """The function for the experiments. Raises Waiting, with what to do next, if there is none yet."""
        definition = self.definitions.latest(name)
        if name not in self.ready or self.ready[name][0] is not definition:
            self.ready[name] = definition, self._usable(name, definition)
        return self.ready[name][1]

    def _usable(self, name: str, definition: Definition | None) -> Function:
        is_here = definition or name in self.definitions.syntax_errors
        outcome = self.outcome(name) if is_here else self.elsewhere(name)
        if outcome and outcome.verdict.passed and outcome.pickled:
            return pickle.loads(outcome.pickled)
        if not outcome or outcome.borrowed or name in self.borrowed:
            return OURS[name]
        raise Waiting(f"{outcome.advice} above, and run its cell." if is_here else outcome.advice, name)

    def _verdict(self, name: str, definition: Definition) -> Verdict:
        """A verdict that waits for another function is not kept, since that one may be ready next time."""
        if definition.verdict is not None and definition.verdict.written:
            return definition.verdict
        if definition.pickled is None:
            others: dict[str, Any] = {other: StandIn(other) for other in self._checked | self.borrowed}
            instead = definition.surroundings | others | {name: definition.function}
            try:
                definition.pickled = snapshot(definition.function, self.definitions.namespace, instead)
            except (pickle.PicklingError, TypeError) as error:
                return unusable(name, "cannot be copied", f"Make what it needs inside the function ({error}).")
        self._judging.add(name)
        try:
            with self.in_charge():
                definition.verdict = self.judge(pickle.loads(definition.pickled), name)
        finally:
            self._judging.discard(name)
        return definition.verdict


def _advice(name: str, verdict: Verdict) -> str:
    """The start of a sentence, which the caller ends with the place."""
    if verdict.waits:
        return f"`{name}` is waiting for something else. Do what its check says"
    if REDEFINED in verdict.message:
        return f"The version of `{name}` that stands below its check does not pass. Mend or delete it"
    return f"`{name}` does not pass its check yet. Mend it" if verdict.written else f"Write `{name}`"


def unusable(name: str, fault: str, advice: str, detail: str = "") -> Verdict:
    """The verdict on a function that could not even be tried."""
    return Verdict(False, "\n".join([textwrap.fill(f"✗ {name} {fault}. {advice}", 80), detail]).strip())

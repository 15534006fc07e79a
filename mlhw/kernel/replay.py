"""Reads a saved notebook or script by running the student's own cells, in order, in a real IPython shell."""

import dis
import re
import sys
import tokenize
from collections.abc import Callable, Hashable, Iterator
from contextlib import chdir, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from pathlib import Path
from types import CodeType
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from traitlets.config import Config

from ..checker.judge import Verdict, check
from ..course.homework import Homework, experiments_in
from ..course.supplied import fingerprint
from ..edition.code import imports_in
from ..export.source import read_notebook
from ..tasks import TASKS
from .definitions import Definitions
from .reader import Stuck
from .snapshot import Function
from .student import MyFunctions
from .work import Outcome, StandIn, Work, unusable

STATEMENT_SECONDS = 5  # whatever takes longer is an experiment, unless a function turns out to need it


@dataclass
class Steps:
    """Tells the process that watches this one what is running, and for how long it may."""

    announce: Callable[[Any], None]
    seconds: float
    stuck: Stuck
    running: tuple[Hashable, float | None] = None, None

    @contextmanager
    def step(self, name: Hashable, limit: float | None) -> Iterator[None]:
        outer, self.running = self.running, (name, limit)
        self.announce(self.running)
        try:
            yield
        finally:
            self.running = outer
            self.announce(outer)


class Shell(InteractiveShell):
    """It runs no shell commands. A statement that is slow, or needs one of our experiments, is passed over alone."""

    def __init__(self, steps: Steps, run: Hashable, patience: float) -> None:
        super().__init__(config=Config({"HistoryManager": {"enabled": False}}))
        self.steps, self.patience, self.statements = steps, patience, ((run, number) for number in count())
        self.is_script, self.was_slow = False, False
        self.passed_over: set[str] = set()

    def prepare_for(self, path: Path) -> None:
        """A script is run as if imported. A notebook may call the other notebooks' tasks even without a set-up cell."""
        sys.path.append(str(path.parent))
        self.is_script = path.suffix == ".py"
        if self.is_script:
            self.user_ns.update(__name__="__script__", __file__=str(path))
        else:
            self.user_ns.update({name: StandIn(name) for name in TASKS}, my=MyFunctions.__new__(MyFunctions))

    async def run_code(self, code: CodeType, result: Any = None, *, async_: bool = False) -> bool:
        if (name := next(self.statements)) in self.steps.stuck:
            self.was_slow = True
            return False
        loads = "MyFunctions" in code.co_names or any(op.opname == "IMPORT_NAME" for op in dis.get_instructions(code))
        with self.steps.step(name, max(self.steps.seconds, 60) if loads else self.patience):
            failed = await super().run_code(code, result, async_=async_)
        error = getattr(result, "error_in_exec", None)
        return failed and not (self.is_script or (isinstance(error, NameError) and error.name in self.passed_over))

    def run_cell_magic(self, name: str, line: str, cell: str) -> Any:
        family = type(getattr(self.find_cell_magic(name), "__self__", None)).__name__
        is_command = family in ("ScriptMagics", "OSMagics") or "script" in str(self.find_cell_magic(name))
        return None if is_command else super().run_cell_magic(name, line, cell)

    def _ignore(self, *_: Any, **__: Any) -> tuple[None, str]:
        return None, ""

    system = getoutput = enable_matplotlib = showtraceback = _ignore  # type: ignore[assignment]


class SavedWork:
    def __init__(self, steps: Steps) -> None:
        self._steps = steps
        self._runs: dict[Hashable, tuple[Work, Shell]] = {}

    def defined(self, path: Path) -> list[str]:
        definitions = self._run(path)[0].definitions
        return [name for name in TASKS if definitions.latest(name) or name in definitions.syntax_errors]

    def borrowed(self, path: Path) -> set[str]:
        return self._run(path)[0].borrowed if b"borrow(" in path.read_bytes() else set()

    def outcome(self, path: Path, name: str) -> Outcome:
        """If the function lacks something that was passed over, the file is run again with nothing left out."""
        work, shell = self._run(path)
        outcome = work.outcome(name)
        message = "" if outcome.verdict else outcome.verdict.message
        if (shell.passed_over and "NameError" in message) or (shell.was_slow and "Error" in message):
            return self._run(path, whole=True)[0].outcome(name)
        return outcome

    def where_set(self, folder: Path, name: str) -> Outcome | None:
        """The outcome in the notebook that sets the task, with advice that names it."""
        try:
            if not (path := Homework.in_folder(folder).home_of(name)):
                return None
            outcome = self.outcome(path, name)
        except ValueError as error:
            return Outcome(Verdict(False, str(error)), advice=str(error))
        return replace(outcome, advice=f"{outcome.advice} in {path.name}, and save that notebook.")

    def _run(self, path: Path, whole: bool = False) -> tuple[Work, Shell]:
        run = path, path.stat().st_mtime_ns, whole
        if run in self._runs:
            return self._runs[run]
        steps = self._steps
        with steps.step(None, None):  # our own work has no time limit
            cells, experiments = _cells(path), experiments_in(path.parent)
            shell = Shell(steps, run, patience=steps.seconds if whole else min(STATEMENT_SECONDS, steps.seconds))
            definitions = Definitions(shell.user_ns, experiments, shell)
            work = Work(definitions, partial(self._judge, run), partial(self.where_set, path.parent))
            self._runs[run] = work, shell
            shell.prepare_for(path)
            # A check may be under way, and what these cells show must not count as printed by its function.
            with work.in_charge(), chdir(path.parent), capture_output(display=False):
                for cell in cells:
                    if fingerprint(cell) in experiments and not whole:
                        shell.passed_over.update(re.findall(r"\w+", cell))
                        cell = imports_in(cell)  # all that a student's function may expect from it
                    shell.run_cell(cell)
        return work, shell

    def _judge(self, run: Hashable, function: Function, name: str) -> Verdict:
        if (run, name) in self._steps.stuck:
            return unusable(name, self._steps.stuck[run, name], "")
        with self._steps.step((run, name), self._steps.seconds):
            return check(function, name)


def _cells(path: Path) -> list[str]:
    if path.suffix == ".ipynb":
        return [cell.source for cell in read_notebook(path).notebook.cells if cell.cell_type == "code"]
    if path.suffix != ".py":
        raise ValueError(f"{path} is neither a .py file nor a notebook (.ipynb).")
    try:
        with tokenize.open(path) as file:
            code = file.read()
    except (UnicodeDecodeError, SyntaxError):
        raise ValueError(f"{path} is not in UTF-8. Save it again with that encoding.") from None
    try:
        compile(code, path.name, "exec")
    except SyntaxError as error:
        raise ValueError(f"{path.name}, line {error.lineno}: {error.msg}\n    {(error.text or '').strip()}") from None
    return [code]

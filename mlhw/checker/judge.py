"""`check(function)`: whether a student's function is right and, if it is not, why."""

import inspect
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from ..tasks import OURS, TASKS
from ..tasks.overrun import Overrun
from ..tasks.real_size import REAL_SIZE
from ..tasks.task import Case, Result, Task, Unreadable
from .alone import alone, watching
from .calling import Attempt, Complex, Stopped, attempt
from .diagnosis import find_blind_spot, find_slips, is_right, outside_variables, right_parts
from .evidence import brief_evidence, evidence
from .verdict import Verdict, unwritten, wrap

PATIENCE = 120  # seconds, for one call on an input of the real size, and for the experiments before a warning
BORROWED = "is borrowed: it calls our solution of this very task. Write the steps yourself to earn its points."
ONLY_SMALL = (
    "It is right on small inputs, but not on one as large as the real data. "
    "Do you use every row and every feature, however many there are?"
)
PRINTS = (
    "It also prints. Remove that `print`, from it or from a function that it calls, "
    "since the experiments call your function many times."
)
SLOW = (
    "But it is slow: the experiments will take roughly {:.0f} minutes with it. To save the wait, "
    "replace its innermost loops by NumPy expressions that work on a whole row or matrix at once."
)


def check(function: Callable[..., Any], task: str | None = None) -> Verdict:
    """Tries `function` on the inputs of `task`, which defaults to the function's name."""
    if not callable(function):
        raise TypeError("check needs the function itself, without brackets, as in check(linear_predict).")
    name = task or getattr(function, "__name__", "")
    if name not in TASKS:
        raise ValueError(f"There is no task {name!r}. Name one with task=. The tasks are {', '.join(TASKS)}.")
    try:
        with alone(function, name) as replaced:
            verdict = _judge(function, TASKS[name])
    except Stopped as stopped:
        return _failure(TASKS[name], evidence(function, TASKS[name], *stopped.args))
    if replaced and not verdict:  # it may rely on a way in which the student's other functions differ from ours
        with suppress(Stopped), alone(function, name, keep=replaced):
            return _judge(function, TASKS[name]) or verdict
    return verdict


def _judge(function: Callable[..., Any], task: Task) -> Verdict:
    try:
        inspect.signature(function).bind(*task.parameters)
    except TypeError:
        return Verdict(False, f"✗ {task.name} has the wrong parameters. It is called as {task.signature}.")
    with watching(OURS[task.name]) as calls_of_ours:
        attempts = _refuse_stray_none(task, [attempt(function, task, case) for case in task.cases])
    if calls_of_ours:
        return Verdict(False, wrap(f"… {task.name} {BORROWED}"), borrowed=True)
    if all(isinstance(each.error, NotImplementedError) for each in attempts):
        return unwritten(task.name)
    failure = _diagnose(function, task, attempts)
    return _at_real_size(function, task, attempts) if failure is None else failure


def _diagnose(function: Callable[..., Any], task: Task, attempts: list[Attempt]) -> Verdict | None:
    """The verdict on a function that is wrong on small inputs."""

    def call(case: Case) -> Result:
        tried = attempt(function, task, case)
        if tried.result is None or not is_right(task, tried):
            raise Stopped(tried)
        return tried.result

    wrong = next((each for each in attempts if not is_right(task, each)), None)
    shown = evidence(function, task, wrong) if wrong else ""
    if wrong and isinstance(wrong.error, Complex):
        return _failure(task, shown, ["You return complex numbers, as np.roots can. Keep only their .real parts."])
    if wrong and wrong.result and (flaw := task.flaw(wrong.case, wrong.result)):
        return _failure(task, shown, [flaw, *filter(None, [wrong.habit])])
    if wrong and (slips := find_slips(task, attempts)):
        return _failure(task, shown, slips)
    spots = find_blind_spot(task, attempts)
    try:  # a blind spot says that all else is right, so the further test must bear that out
        if (spots or not wrong) and (fault := task.further_fault(call)):
            return _failure(task, fault[0], [fault[1]])
    except Stopped as stopped:
        if not wrong or isinstance(stopped.args[0].error, KeyboardInterrupt | Overrun):
            raise
        spots = find_blind_spot(task, [*attempts, *stopped.args])
    return _failure(task, shown, spots, *right_parts(task, attempts), *outside_variables(function)) if wrong else None


def _at_real_size(function: Callable[..., Any], task: Task, small: list[Attempt]) -> Verdict:
    """The verdict on a function that is right on small inputs. Long sums lose more digits, so it is more lenient."""
    lenient, large = replace(task, tolerance=1e-3, most_seconds=PATIENCE), list[Attempt]()
    real = REAL_SIZE.get(task.name)
    for arguments in real.calls(np.random.default_rng(0)) if real else []:
        try:
            large.append(attempt(function, lenient, dict(zip(task.parameters, arguments, strict=True))))
        except Stopped as stopped:
            large.append(stopped.args[0])
        if not is_right(lenient, large[-1]):
            lines = [f"✗ {task.name} is not right yet.", wrap(ONLY_SMALL), brief_evidence(function, lenient, large[-1])]
            return Verdict(False, "\n".join([*lines, _pointer(task)]), (ONLY_SMALL,))
    lines = [f"✓ {task.name} is right on all {len(small) + len(large)} inputs."]
    if any(each.printed for each in small):
        lines.append(wrap(PRINTS))
    if real and (seconds := real.workload * large[0].seconds) > PATIENCE:
        lines.append(wrap(SLOW.format(seconds / 60)))
    return Verdict(True, "\n".join(lines))


def _refuse_stray_none(task: Task, attempts: list[Attempt]) -> list[Attempt]:
    """Returning nothing is a way to update in place only if the function always does so, and does update."""
    if not (name := task.may_update):
        return attempts
    silent = [each for each in attempts if each.returned_none and each.result]
    updates = any(each.result and not np.array_equal(each.result[0], each.case[name]) for each in silent)
    if updates and all(each.returned_none or each.error for each in attempts):
        return attempts
    error = Unreadable(f"It returned None. It should return {task.returns[0]}. Is a `return` missing?")
    return [replace(each, result=None, error=error) if each.returned_none else each for each in attempts]


def _failure(task: Task, shown: str, slips: Sequence[str] = (), *clues: str) -> Verdict:
    lines = [f"✗ {task.name} is not right yet.", *map(wrap, [*slips, *clues])]
    lines += ["\nThe smallest input on which it failed:", shown, _pointer(task)]
    return Verdict(False, "\n".join(lines), tuple(slips))


def _pointer(task: Task) -> str:
    return f"\nSee question {task.question}, and the text that leads up to it."

"""`check(function)`: whether a student's function is right and, if it is not, why."""

import inspect
import textwrap
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from .calling import Attempt, Unreadable, attempt, own_frame
from .diagnosis import diagnose, is_right
from .showing import show, show_case
from .task import Case, Result, Task
from .tasks import TASKS

PRINTED_LINES = 10


@dataclass(frozen=True, repr=False)
class Verdict:
    """It displays as its message, and is true if the function passed. `slips` holds the mistakes that it names."""

    passed: bool
    message: str
    slips: tuple[str, ...] = ()
    written: bool = True

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.message


class _Stopped(Exception):
    """Carries a call that gave no result of the right form out of a task's own further test."""


def check(function: Callable[..., Any], task: str | None = None) -> Verdict:
    """Tries `function` on the inputs of `task`, which defaults to the function's name."""
    if not callable(function):
        raise TypeError("check needs the function itself, without brackets, as in check(linear_predict).")
    name = task or getattr(function, "__name__", "")
    if name not in TASKS:
        raise ValueError(f"There is no task {name!r}. Name one with task=. The tasks are {', '.join(TASKS)}.")
    return _judge(function, TASKS[name])


def _judge(function: Callable[..., Any], task: Task) -> Verdict:
    try:
        inspect.signature(function).bind(*task.parameters)
    except TypeError:
        return Verdict(False, f"✗ {task.name} has the wrong parameters. It is called as {task.signature}.")
    attempts = _refuse_stray_none(task, [attempt(function, task, case) for case in task.cases])
    if all(isinstance(each.error, NotImplementedError) for each in attempts):
        return _unwritten(function, task, attempts[0])
    wrong: list[Attempt] = []
    right: list[Attempt] = []
    for each in attempts:
        (right if is_right(task, each) else wrong).append(each)
    if wrong:
        return _failure(task, _evidence(function, task, wrong[0]), diagnose(task, wrong, right))

    def call(case: Case) -> Result:
        tried = attempt(function, task, case)
        if tried.result is None or not is_right(task, tried):
            raise _Stopped(_evidence(function, task, tried))
        return tried.result

    try:
        if fault := task.further_fault(call):
            return _failure(task, fault[0], [fault[1]])
    except _Stopped as stopped:
        return _failure(task, str(stopped), [])
    return Verdict(True, f"✓ {task.name} is right on all {len(attempts)} inputs.")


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


def _unwritten(function: Callable[..., Any], task: Task, first: Attempt) -> Verdict:
    frame = own_frame(first.error, function) if first.error else None
    if str(first.error):  # such as the name of another task that it calls
        advice = f"cannot be checked yet. {first.error}"
    elif frame and frame.name != getattr(function, "__name__", frame.name):
        advice = f"calls {frame.name}, which is not written yet. Write that first."
    else:
        advice = "is not written yet. Replace `raise NotImplementedError` with your code, run it, and check again."
    return Verdict(False, _wrap(f"… {task.name} {advice}"), written=False)


def _failure(task: Task, evidence: str, slips: list[str]) -> Verdict:
    lines = [
        f"✗ {task.name} is not right yet.",
        *map(_wrap, slips),
        "\nThe smallest input on which it failed:",
        evidence,
        f"\nSee {task.question} in {task.notebook}.ipynb, and the text that leads up to it.",
    ]
    return Verdict(False, "\n".join(lines), tuple(slips))


def _evidence(function: Callable[..., Any], task: Task, tried: Attempt) -> str:
    lines = [show_case(tried.case)]
    if tried.result is not None:
        lines += _differences(task, tried.case, tried.result)
    elif isinstance(tried.error, Unreadable):
        lines.append(_wrap(str(tried.error)))
    elif tried.error:
        lines.append(_wrap(f"It raised {type(tried.error).__name__}: {tried.error}"))
        if frame := own_frame(tried.error, function):
            lines.append(f"That was at line {frame.lineno}, in {frame.name}" + (":" if frame.line else "."))
            lines += [f"    {frame.line}"] if frame.line else []
    if printed := tried.printed.splitlines()[:PRINTED_LINES]:
        lines += ["It printed:", *(f"    {line[:200]}" for line in printed)]
    return "\n".join(lines)


def _differences(task: Task, case: Case, result: Result) -> Iterator[str]:
    expected, wrong = task.expected(case), task.wrong_parts(case, result)
    if len(result) > 1 and task.wrong_parts(case, result[::-1]) == []:
        yield f"The two results are in the wrong order. Return {', then '.join(task.returns)}."
        return
    for position, (name, wanted, actual) in enumerate(zip(task.returns, expected, result, strict=True)):
        if position not in wrong:
            continue
        if actual.shape != wanted.shape:
            yield f"For {name} you return {_form(actual.shape)}, but it should be {_form(wanted.shape)}."
            if task.is_close(actual.T, wanted):
                yield "The numbers are right, but rows and columns are swapped."
        elif not np.isfinite(actual).all():
            yield f"You have NaN or infinity in {name}. Look for 0 / 0, log(0) or an overflow."
        else:
            yield f"You have {name} wrong:"
        yield from (show("expected", wanted), show("actual  ", actual))
    if remark := task.remark(case):
        yield _wrap(remark)


def _form(shape: tuple[int, ...]) -> str:
    return f"an array of shape {shape}" if shape else "a single number"


def _wrap(text: str) -> str:
    return textwrap.fill(text, 80)  # a narrow notebook breaks longer lines in mid-word

"""`check(function)`: whether a student's function is right and, if it is not, why."""

import inspect
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import permutations
from typing import Any

import numpy as np

from ..tasks import OURS, TASKS
from ..tasks.overrun import Overrun
from ..tasks.showing import show, show_case
from ..tasks.task import Case, Result, Task, Unreadable
from .alone import alone, watching
from .calling import Attempt, Stopped, attempt, own_frame
from .diagnosis import find_blind_spot, find_slips, is_right, outside_variables, right_parts
from .pace import slowness
from .verdict import Verdict, unwritten, wrap

PRINTED_LINES = 10
ENDLESS = "a loop whose condition never changes, or that has nothing to end it"
BORROWED = "is borrowed: it calls our solution of this very task. Write the steps yourself to earn its points."
ADVICE = {  # by a pattern in the error
    "^NameError": "Define or import that above the check. Only the tasks carry over from your other notebooks.",
    "is not callable": "Either a `*` or square brackets are missing, or a variable has taken a function's name.",
    r"bitwise_xor|for \^": "In Python a power is written x**2, and x^2 means something else.",
}
PRINTS = (
    "It also prints. Remove that `print`, from it or from a function that it calls, "
    "since the experiments call your function many times."
)


def check(function: Callable[..., Any], task: str | None = None) -> Verdict:
    """Tries `function` on the inputs of `task`, which defaults to the function's name."""
    if not callable(function):
        raise TypeError("check needs the function itself, without brackets, as in check(linear_predict).")
    name = task or getattr(function, "__name__", "")
    if name not in TASKS:
        raise ValueError(f"There is no task {name!r}. Name one with task=. The tasks are {', '.join(TASKS)}.")
    try:
        with alone(function, name):
            return _judge(function, TASKS[name])
    except Stopped as stopped:
        return _failure(TASKS[name], _evidence(function, TASKS[name], *stopped.args), [])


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

    def call(case: Case) -> Result:
        tried = attempt(function, task, case)
        if tried.result is None or not is_right(task, tried):
            raise Stopped(tried)
        return tried.result

    wrong = next((each for each in attempts if not is_right(task, each)), None)
    if wrong and wrong.result and (flaw := task.flaw(wrong.case, wrong.result)):
        return _failure(task, _evidence(function, task, wrong), [flaw, *filter(None, [wrong.habit])])
    if wrong and (slips := find_slips(task, attempts)):
        return _failure(task, _evidence(function, task, wrong), slips)
    spots = find_blind_spot(task, attempts)
    try:  # a blind spot says that all else is right, so the further test must bear that out
        if (spots or not wrong) and (fault := task.further_fault(call)):
            return _failure(task, fault[0], [fault[1]])
    except Stopped as stopped:
        if not wrong or isinstance(stopped.args[0].error, KeyboardInterrupt | Overrun):
            raise
        spots = find_blind_spot(task, [*attempts, *stopped.args])
    if wrong:
        clues = [*right_parts(task, attempts), *outside_variables(function)]
        return _failure(task, _evidence(function, task, wrong), spots, *clues)
    notes = [PRINTS] * any(each.printed for each in attempts) + slowness(function, task)
    return Verdict(True, "\n".join([f"✓ {task.name} is right on all {len(attempts)} inputs.", *map(wrap, notes)]))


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


def _failure(task: Task, evidence: str, slips: list[str], *credit: str) -> Verdict:
    lines = [
        f"✗ {task.name} is not right yet.",
        *map(wrap, [*slips, *credit]),
        "\nThe smallest input on which it failed:",
        evidence,
        f"\nSee {task.question} in {task.notebook}.ipynb, and the text that leads up to it.",
    ]
    return Verdict(False, "\n".join(lines), tuple(slips))


def _evidence(function: Callable[..., Any], task: Task, tried: Attempt) -> str:
    lines = [show_case(tried.case)]
    if tried.result is not None:
        lines += [] if task.flaw(tried.case, tried.result) else _differences(task, tried.case, tried.result)
    elif isinstance(tried.error, Unreadable):
        lines.append(wrap(str(tried.error)))
    elif tried.error:
        lines.append(wrap(_ending(task, tried.error)))
        if frame := own_frame(tried.error, function):
            lines.append(f"That was at line {frame.lineno}, in {frame.name}" + (":" if frame.line else "."))
            lines += [f"    {frame.line}"] if frame.line else []
    if printed := tried.printed.splitlines()[:PRINTED_LINES]:
        lines += ["It printed:", *(f"    {line[:200]}" for line in printed)]
    return "\n".join(lines)


def _ending(task: Task, error: BaseException) -> str:
    if isinstance(error, KeyboardInterrupt):
        return f"You interrupted it. If it ran for long, look for {ENDLESS}."
    if isinstance(error, Overrun):
        return str(error) or f"It was stopped after {task.most_seconds:g} seconds on this input. Look for {ENDLESS}."
    fault = f"{type(error).__name__}: {error}"
    return ". ".join([f"It raised {fault}", *(text for pattern, text in ADVICE.items() if re.search(pattern, fault))])


def _differences(task: Task, case: Case, result: Result) -> Iterator[str]:
    expected, wrong = task.expected(case), task.wrong_parts(case, result)
    if any(not task.wrong_parts(case, order) for order in permutations(result)):
        yield f"The results are in the wrong order. Return {', then '.join(task.returns)}."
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
        yield wrap(remark)


def _form(shape: tuple[int, ...]) -> str:
    return f"an array of shape {shape}" if shape else "a single number"

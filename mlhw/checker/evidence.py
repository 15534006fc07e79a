"""What a failed call shows: its input, and how its result or its ending differs from the right one."""

import re
from collections.abc import Callable, Iterator
from itertools import permutations
from typing import Any

import numpy as np

from ..tasks.overrun import Overrun
from ..tasks.showing import show, show_case
from ..tasks.task import Case, Result, Task, Unreadable
from .calling import Attempt, own_frame
from .verdict import wrap

PRINTED_LINES = 10
ENDLESS = "a loop whose condition never changes, or that has nothing to end it"
ADVICE = {  # by a pattern in the error
    "^NameError": "Define or import that above the check. Only the tasks carry over from your other notebooks.",
    "is not callable": "Either a `*` or square brackets are missing, or a variable has taken a function's name.",
    r"bitwise_xor|for \^": "In Python a power is written x**2, and x^2 means something else.",
}


def evidence(function: Callable[..., Any], task: Task, tried: Attempt) -> str:
    lines = [show_case(tried.case)]
    if tried.result is not None and not task.flaw(tried.case, tried.result):
        lines += _differences(task, tried.case, tried.result)
    return "\n".join([*lines, *_accident(function, task, tried)])


def brief_evidence(function: Callable[..., Any], task: Task, tried: Attempt) -> str:
    """For an input that is too large to read."""
    sizes = (f"{name} has shape {value.shape}" for name, value in tried.case.items() if isinstance(value, np.ndarray))
    lines = [wrap(f"There, {', '.join(sizes)}.")]
    if tried.result is not None:
        wrong = " and ".join(task.returns[position] for position in task.wrong_parts(tried.case, tried.result))
        lines.append(wrap(task.flaw(tried.case, tried.result) or f"You have {wrong} wrong."))
    return "\n".join([*lines, *_accident(function, task, tried)])


def _accident(function: Callable[..., Any], task: Task, tried: Attempt) -> Iterator[str]:
    if isinstance(tried.error, Unreadable):
        yield wrap(str(tried.error))
    elif tried.error:
        yield wrap(_ending(task, tried.error))
        if frame := own_frame(tried.error, function):
            yield f"That was at line {frame.lineno}, in {frame.name}" + (f":\n    {frame.line}" if frame.line else ".")
    if printed := tried.printed.splitlines()[:PRINTED_LINES]:
        yield from ["It printed:", *(f"    {line[:200]}" for line in printed)]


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

"""Calling a student's function once, and reading what it returns."""

import inspect
import io
import traceback
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass
from time import process_time
from typing import Any

import numpy as np

from helpers.arrays import Array

from ..tasks.overrun import Overrun, time_limit
from ..tasks.task import Case, Result, Task, Unreadable
from .quiet import quietly


@dataclass(frozen=True)
class Attempt:
    """One call. It has a `result`, or else an `error`."""

    case: Case
    result: Result | None
    error: BaseException | None
    printed: str
    returned_none: bool = False
    habit: str = ""
    seconds: float = 0


class Complex(Unreadable):
    """The result holds complex numbers."""


class Stopped(Exception):
    """Ends the trials at the call that is its argument."""


def attempt(function: Callable[..., Any], task: Task, case: Case) -> Attempt:
    """The function gets copies, so it may change its arguments."""
    arguments, printed = deepcopy(case), io.StringIO()
    try:
        with quietly(printed):
            with time_limit(task.most_seconds):
                start = process_time()
                returned = function(*arguments.values())
                seconds = process_time() - start
            result = read(task, returned, arguments)
        if (name := task.must_keep) and not np.array_equal(arguments[name], case[name]):
            raise Unreadable(f"It changes {name} itself, which the caller still needs. Work on {name}.copy().")
    except Overrun as overrun:
        raise Stopped(Attempt(case, None, overrun, printed.getvalue())) from None
    except KeyboardInterrupt as interrupt:
        if own_frame(interrupt, function):
            raise Stopped(Attempt(case, None, interrupt, printed.getvalue())) from None
        raise
    except (Exception, SystemExit) as error:
        return Attempt(case, None, error, printed.getvalue())
    return Attempt(case, result, None, printed.getvalue(), returned is None, task.habit(arguments), seconds)


def read(task: Task, returned: Any, arguments: Case) -> Result:
    """Lists and tuples count as arrays, and an array of one number counts as that number."""
    if returned is None and task.may_update:
        returned = arguments[task.may_update]
    count, wanted = len(task.returns), ", then ".join(task.returns)
    if returned is None:
        raise Unreadable(f"It returned None. It should return {wanted}. Is a `return` missing?")
    is_stack = isinstance(returned, np.ndarray) and set(task.dimensions) == {returned.ndim - 1}
    if count > 1 and not ((is_stack or isinstance(returned, tuple | list)) and len(returned) == count):
        form = "a pair" if count == 2 else f"{count} results"
        raise Unreadable(f"It should return {form}: {wanted}. It returned {_brief(returned)}.")
    parts = zip(map(_as_numbers, returned if count > 1 else [returned], task.returns), task.dimensions, strict=True)
    return tuple(part.flat[0] if part.size == 1 and not dimensions else part for part, dimensions in parts)


def _as_numbers(value: Any, name: str) -> Array:
    fault = Unreadable
    try:
        array = np.array(value)
        fault = Complex if array.dtype.kind == "c" else Unreadable
        if array.dtype.kind in "biuf":
            return array
        if array.dtype.kind == "O" and all(element is not None for element in array.flat):
            return array.astype(float)  # such as fractions
    except (TypeError, ValueError):
        pass
    raise fault(f"For {name} it should return real numbers, in rows of equal length. It returned {_brief(value)}.")


def _brief(value: object) -> str:
    text = " ".join(repr(value).split())
    return text if len(text) <= 80 else f"{text[:80]}…"


def own_globals(function: Callable[..., Any]) -> dict[str, Any]:
    """The namespace in which the function was written, behind any decorators."""
    return getattr(inspect.unwrap(function), "__globals__", {})


def own_frame(error: BaseException, function: Callable[..., Any]) -> traceback.FrameSummary | None:
    """The last line that ran in the student's own file or cell, and not in a library."""
    own = own_globals(function)
    steps = [(frame, line) for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_globals is own]
    return traceback.StackSummary.extract(iter(steps))[-1] if steps else None

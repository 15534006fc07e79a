"""Calling a student's function once, and reading what it returns."""

import io
import traceback
import warnings
from collections.abc import Callable
from contextlib import redirect_stdout
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

import numpy as np

from helpers.arrays import Array

from .task import Case, Result, Task


class Unreadable(ValueError):
    """What was returned is not the numbers that the task asks for."""


@dataclass(frozen=True)
class Attempt:
    """One call. It has a `result`, or else an `error`."""

    case: Case
    result: Result | None
    error: BaseException | None
    printed: str
    returned_none: bool = False


def attempt(function: Callable[..., Any], task: Task, case: Case) -> Attempt:
    """The function gets copies, so it may change its arguments."""
    arguments, printed = deepcopy(case), io.StringIO()
    try:
        with redirect_stdout(printed), warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
            returned = function(*arguments.values())
            result = read(task, returned, arguments)
    except (Exception, SystemExit) as error:
        return Attempt(case, None, error, printed.getvalue())
    return Attempt(case, result, None, printed.getvalue(), returned is None)


def read(task: Task, returned: Any, arguments: Case) -> Result:
    """Lists and tuples count as arrays."""
    if returned is None and task.may_update:
        returned = arguments[task.may_update]
    if returned is None:
        raise Unreadable(f"It returned None. It should return {' and '.join(task.returns)}. Is a `return` missing?")
    if len(task.returns) == 1:
        return (_as_numbers(returned, task.returns[0]),)
    if not isinstance(returned, tuple | list) or len(returned) != len(task.returns):
        raise Unreadable(f"It should return a pair: {', then '.join(task.returns)}. It returned {_brief(returned)}.")
    return tuple(map(_as_numbers, returned, task.returns))


def _as_numbers(value: Any, name: str) -> Array:
    try:
        array = np.array(value)
        if array.dtype.kind in "biuf":
            return array
        if array.dtype.kind == "O" and all(element is not None for element in array.flat):
            return array.astype(float)  # such as fractions
    except (TypeError, ValueError):
        pass
    raise Unreadable(f"For {name} it should return real numbers, in rows of equal length. It returned {_brief(value)}.")


def _brief(value: object) -> str:
    text = " ".join(repr(value).split())
    return text if len(text) <= 80 else f"{text[:80]}…"


def own_frame(error: BaseException, function: Callable[..., Any]) -> traceback.FrameSummary | None:
    """The last line that ran in the student's own file or cell, and not in a library."""
    own = getattr(function, "__globals__", None)
    steps = [(frame, line) for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_globals is own]
    return traceback.StackSummary.extract(iter(steps))[-1] if steps else None

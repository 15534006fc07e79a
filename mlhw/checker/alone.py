"""Judging a function by its own work: the other tasks that it calls are ours, and its own task must not be."""

import io
import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from types import FrameType
from typing import Any

import numpy as np

from helpers.arrays import Array

from ..tasks import OURS
from ..tasks.overrun import Overrun, time_limit
from .calling import own_globals
from .quiet import quietly

_judging = ContextVar("judging", default=False)


def is_judging() -> bool:
    return _judging.get()


@contextmanager
def alone(function: Callable[..., Any], task: str, keep: Collection[str] = ()) -> Iterator[set[str]]:
    """Meanwhile, the function's globals give ours for each other task but those in `keep`.

    So one slip fails one check. The set that it gives collects the names that were called in place of the student's.
    """
    namespace, replaced = own_globals(function), set[str]()
    if namespace.get("__name__", "").startswith("helpers."):
        namespace = {}
    names = [name for name, ours in OURS.items() if name not in (task, *keep) and callable(namespace.get(name, ours))]
    theirs = {name: namespace[name] for name in names if name in namespace}

    def stand_in(name: str, ours: Callable[..., Any]) -> Callable[..., Any]:
        def call(*values: Any, **named: Any) -> Any:
            replaced.update({name} & theirs.keys())
            return ours(*(np.array(value) if isinstance(value, list) else value for value in values), **named)

        return call

    token = _judging.set(True)
    try:
        namespace.update({name: stand_in(name, OURS[name]) for name in names})
        if task == "perceptron_curves" and _updates_in_place(theirs.get("perceptron_update")):
            namespace["perceptron_update"] = stand_in("perceptron_update", _update_in_place)
        yield replaced
    finally:
        _judging.reset(token)
        for name in names:
            namespace.pop(name, None)
        namespace.update(theirs)


def _updates_in_place(update: Any) -> bool:
    """A student's update may change W itself. Ours must then do so too, as their loop may be right only if it does."""
    W = np.eye(2, 4)
    with suppress(Exception, SystemExit, Overrun), quietly(io.StringIO()), time_limit(1):
        update(W, np.array([1.0, 0]), 1)
    return not np.array_equal(W, np.eye(2, 4))


def _update_in_place(W: Array, x: Array, label: int) -> Array:
    W[:] = OURS["perceptron_update"](W, x, label)
    return W


@contextmanager
def watching(function: Callable[..., Any]) -> Iterator[list[str]]:
    """Gives a list that gains an entry whenever the function's code runs, under whatever name it was called."""
    code, calls, before = function.__code__, list[str](), sys.getprofile()

    def notice(frame: FrameType, event: str, _: object) -> None:
        if frame.f_code is code:
            calls.append(event)

    sys.setprofile(notice)
    try:
        yield calls
    finally:
        sys.setprofile(before)

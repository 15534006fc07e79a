"""Judging a function by its own work: the other tasks that it calls are ours, and its own task must not be."""

import inspect
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from types import FrameType
from typing import Any

from ..tasks import OURS

_judging = ContextVar("judging", default=False)


def is_judging() -> bool:
    return _judging.get()


def own_globals(function: Callable[..., Any]) -> dict[str, Any]:
    """The namespace in which the function was written, behind any decorators."""
    return getattr(inspect.unwrap(function), "__globals__", {})


@contextmanager
def alone(function: Callable[..., Any], task: str) -> Iterator[None]:
    """Meanwhile, the function's globals give ours for each other task, so that one slip fails one check."""
    namespace = own_globals(function)
    if namespace.get("__name__", "").startswith("helpers."):
        namespace = {}
    ours = {name: each for name, each in OURS.items() if name != task and callable(namespace.get(name, each))}
    theirs = {name: namespace[name] for name in ours if name in namespace}
    token = _judging.set(True)
    namespace.update(ours)
    try:
        yield
    finally:
        _judging.reset(token)
        for name in ours:
            namespace.pop(name, None)
        namespace.update(theirs)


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

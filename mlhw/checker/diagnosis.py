"""Naming a mistake from a function's results alone. What matches no known slip gets no name, but only clues."""

import dis
from collections.abc import Callable, Iterator, Sequence
from inspect import isfunction, ismodule
from itertools import combinations
from typing import Any

import numpy as np

from ..tasks.task import Slip, Task
from .calling import Attempt


def is_right(task: Task, attempt: Attempt, **changes: object) -> bool:
    """Whether the result is the right one, or with `changes`, the one that a slip gives."""
    with np.errstate(all="ignore"):
        return attempt.result is not None and not task.wrong_parts(attempt.case, attempt.result, **changes)


def find_slips(task: Task, attempts: Sequence[Attempt]) -> list[str]:
    """A slip is named only if it explains every ordinary result, the right ones included."""
    evidence = _ordinary(task, attempts)
    for slips in [] if all(is_right(task, attempt) for attempt in evidence) else _suspects(task):
        changes = {name: value for slip in slips for name, value in slip.changes.items()}
        if all(is_right(task, attempt, **changes) for attempt in evidence):
            return [slip.message for slip in slips]
    return []


def find_blind_spot(task: Task, attempts: Sequence[Attempt]) -> list[str]:
    """The kind of input that holds every failure, or else every ordinary one."""
    for opening, tried in ("It ", attempts), ("Extreme inputs aside, it ", _ordinary(task, attempts)):
        wrong = [attempt for attempt in tried if not is_right(task, attempt)]
        for spot in task.blind_spots:
            covered = sum(spot.covers(attempt.case) for attempt in tried)
            by_chance = not spot.is_extreme and covered > 4 * len(wrong)  # as a stray failure or two may be
            if wrong and covered < len(tried) and not by_chance and all(spot.covers(each.case) for each in wrong):
                return [spot.message.replace("It ", opening, 1)]
    return []


def right_parts(task: Task, attempts: Sequence[Attempt]) -> Iterator[str]:
    """On how many of the inputs each part of the result is right."""
    wrong = [task.wrong_parts(each.case, each.result) for each in attempts if each.result is not None]
    for position, name in enumerate(task.returns):
        if count := sum(position not in parts for parts in wrong):
            share = "all" if count == len(attempts) else f"{count} of the"
            yield f"You have {name} right on {share} {len(attempts)} inputs."


def outside_variables(function: Callable[..., Any]) -> Iterator[str]:
    """A notebook has its own `X` and `W`, so a misspelt parameter raises no NameError there."""
    if isfunction(function):
        read = {step.argval for step in dis.get_instructions(function) if step.opname == "LOAD_GLOBAL"} - {"my"}
        values = {name: function.__globals__[name] for name in sorted(read & function.__globals__.keys())}
        if names := [name for name, value in values.items() if not (callable(value) or ismodule(value))]:
            yield f"It takes {', '.join(names)} from outside the function. Should it use its parameters instead?"


def _ordinary(task: Task, attempts: Sequence[Attempt]) -> list[Attempt]:
    extremes = [spot for spot in task.blind_spots if spot.is_extreme]
    return [attempt for attempt in attempts if not any(spot.covers(attempt.case) for spot in extremes)]


def _suspects(task: Task) -> Iterator[Sequence[Slip]]:
    """Each slip alone, then each two that concern different steps."""
    yield from ([slip] for slip in task.slips)
    yield from (pair for pair in combinations(task.slips, 2) if pair[0].changes.keys().isdisjoint(pair[1].changes))

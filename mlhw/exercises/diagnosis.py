"""Naming a mistake from a function's results alone. What matches no known slip gets no name."""

from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np

from .calling import Attempt
from .task import Slip, Task


def is_right(task: Task, attempt: Attempt, **changes: object) -> bool:
    """Whether the result is the right one, or with `changes`, the one that a slip gives."""
    with np.errstate(all="ignore"):
        return attempt.result is not None and not task.wrong_parts(attempt.case, attempt.result, **changes)


def diagnose(task: Task, wrong: Sequence[Attempt], right: Sequence[Attempt]) -> list[str]:
    """A slip is named only if it explains every ordinary result, the right ones included."""
    extremes = [spot for spot in task.blind_spots if spot.is_extreme]

    def ordinary(attempts: Sequence[Attempt]) -> list[Attempt]:
        return [attempt for attempt in attempts if not any(spot.covers(attempt.case) for spot in extremes)]

    if ordinary(wrong):
        evidence = ordinary([*wrong, *right])
        for slips in _suspects(task):
            changes = {name: value for slip in slips for name, value in slip.changes.items()}
            if all(is_right(task, attempt, **changes) for attempt in evidence):
                return [slip.message for slip in slips]
    for spot in task.blind_spots:
        if all(spot.covers(attempt.case) for attempt in wrong):
            spared = sum(spot.covers(attempt.case) for attempt in right)
            if spot.is_extreme or spared <= 3 * len(wrong):  # a stray failure or two may be there by chance
                return [spot.message]
    return []


def _suspects(task: Task) -> Iterator[Sequence[Slip]]:
    """Each slip alone, then each two that concern different steps."""
    yield from ([slip] for slip in task.slips)
    yield from (pair for pair in combinations(task.slips, 2) if pair[0].changes.keys().isdisjoint(pair[1].changes))

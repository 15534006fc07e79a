"""What the checker knows about one programming task."""

import inspect
from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from helpers.arrays import Array

Case = dict[str, Any]  # the arguments of one call, in order
Result = tuple[Array, ...]  # one array for each thing that a task returns


class Unreadable(ValueError):
    """The call gave no result of the form that the task asks for."""


class Slip:
    """A known mistake: the task's `imitate` makes it when given these `changes` as keywords."""

    def __init__(self, message: str, **changes: object) -> None:
        self.message, self.changes = message, changes


@dataclass(frozen=True)
class BlindSpot:
    """A kind of input that is often forgotten. It is named when a function is wrong on some of these, and no others."""

    message: str
    covers: Callable[[Case], bool]
    is_extreme: bool = False  # rounding decides what a careless function returns here, so it cannot be imitated


@dataclass(frozen=True, kw_only=True)
class Task:
    """`imitate(**case)` is the right result, written apart from `helpers` so that it can also make each slip."""

    name: str
    description: str
    returns: Sequence[str]
    question: str
    make_cases: Callable[[np.random.Generator], Iterator[Case]]
    imitate: Callable[..., Any]
    slips: Sequence[Slip] = ()
    blind_spots: Sequence[BlindSpot] = ()
    tolerance: float = 1e-5
    may_update: str | None = None  # the argument that may be changed in place instead of being returned
    must_keep: str | None = None  # an argument that the caller still needs as it was
    most_seconds: float = 10  # of processor time, for one call
    habit: Callable[[Case], str] = lambda arguments: ""  # advice from what the arguments recorded during a call

    @cached_property
    def cases(self) -> list[Case]:
        """The same inputs at every check, smallest first."""
        cases = self.make_cases(np.random.default_rng(0))
        return sorted(cases, key=lambda case: sum(np.size(value) for value in case.values()))

    @cached_property
    def parameters(self) -> list[str]:
        declared = inspect.signature(self.imitate).parameters.values()
        return [parameter.name for parameter in declared if parameter.kind is parameter.POSITIONAL_OR_KEYWORD]

    @cached_property
    def dimensions(self) -> list[int]:
        """Of each part of the result. A single number has none."""
        return [part.ndim for part in self.expected(self.cases[0])]

    @property
    def signature(self) -> str:
        return f"{self.name}({', '.join(self.parameters)})"

    def expected(self, case: Case, **changes: object) -> Result:
        result = self.imitate(**case, **changes)
        return tuple(np.asarray(part) for part in (result if len(self.returns) > 1 else [result]))

    def wrong_parts(self, case: Case, actual: Result, **changes: object) -> list[int]:
        """The positions in `actual` that differ from the right result, or from that of a slip."""
        pairs = zip(actual, self.expected(case, **changes), strict=True)
        return [position for position, pair in enumerate(pairs) if not self.is_close(*pair)]

    def is_close(self, actual: Array, expected: Array) -> bool:
        same_shape = actual.shape == expected.shape
        return same_shape and np.allclose(actual, expected, rtol=1e-4, atol=self.tolerance, equal_nan=True)

    def remark(self, case: Case) -> str:
        """Says so if the expected result is only one of several right ones."""
        return ""

    def flaw(self, case: Case, actual: Result) -> str:
        """What is wrong with a result, where that says more than the right result beside it would."""
        return ""

    def further_fault(self, call: Callable[[Case], Result]) -> tuple[str, str] | None:
        """Evidence and diagnosis of a fault that no single result shows."""
        return None


@dataclass(frozen=True, kw_only=True)
class ByProperties(Task):
    """A task with many right answers. `imitate` gives one, and `flaws(case, *result)` says what is wrong with any."""

    flaws: Callable[..., Iterator[str]]

    def expected(self, case: Case, **changes: object) -> Result:
        return super().expected(deepcopy(case), **changes)  # which leaves a generator's state as it was

    def wrong_parts(self, case: Case, actual: Result, **changes: object) -> list[int]:
        return list(range(len(actual))) if self.flaw(case, actual) else []

    def flaw(self, case: Case, actual: Result) -> str:
        for name, part, ours in zip(self.returns, actual, self.expected(case), strict=True):
            if part.shape != ours.shape:
                return f"For {name} you return an array of shape {part.shape}, but it should be {ours.shape}."
            if not np.isfinite(part).all():
                return f"You have NaN or infinity in {name}."
        with np.errstate(all="ignore"):
            return next(self.flaws(case, *actual), "")


def labels(rng: np.random.Generator, n: int, classes: int) -> Array:
    """Unbalanced labels in no order, with every class present."""
    shares = rng.permutation(2.0 ** np.arange(classes))
    return rng.permutation(np.r_[np.arange(classes), rng.choice(classes, n - classes, p=shares / shares.sum())])


def numbers(rng: np.random.Generator, *shape: int) -> Array:
    """Numbers between −2 and 2 that are short to print, and never zero."""
    return rng.integers(1, 20, shape) * rng.choice([-1, 1], shape) / 10


def bits(rng: np.random.Generator, *shape: int) -> Array:
    return rng.integers(0, 2, shape).astype(float)


def priors(rng: np.random.Generator, classes: int) -> Array:
    """Unequal probabilities in twentieths."""
    return (1 + rng.multinomial(20 - classes, rng.permutation(np.diff(np.linspace(0, 1, classes + 1) ** 3)))) / 20


def sizes(repeats: int = 3) -> list[tuple[int, int, int]]:
    """Numbers of rows, features and classes. They mostly differ, so that a wrong axis shows."""
    return [(3, 1, 2), (4, 3, 2), (4, 2, 3), (3, 3, 3), (7, 2, 4), (12, 5, 3), (30, 4, 6)] * repeats

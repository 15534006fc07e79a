"""How sure a rate is, and whether two classifiers really differ."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import bdtr, ndtri

SIGNIFICANCE = 0.05


@dataclass(frozen=True)
class Rate:
    """`count` out of `total`. It prints as a percentage with its 95% Wilson interval: 8.0% (4.1–15.0)."""

    count: int
    total: int

    @classmethod
    def of(cls, events: ArrayLike) -> "Rate":
        return cls(int(np.sum(events)), int(np.size(events)))

    @property
    def value(self) -> float:
        return self.count / self.total

    @property
    def interval(self) -> tuple[float, float]:
        """The true rates from which `value` lies at most z standard deviations: the roots of a quadratic."""
        z = float(ndtri(1 - SIGNIFICANCE / 2))
        centre = (self.count + z**2 / 2) / (self.total + z**2)
        radius = z * math.sqrt(self.count * (1 - self.value) + z**2 / 4) / (self.total + z**2)
        return 0.0 if self.count == 0 else centre - radius, 1.0 if self.count == self.total else centre + radius

    def __str__(self) -> str:
        low, high = self.interval
        return f"{self.value:.1%} ({100 * low:.1f}–{100 * high:.1f})"

    def __format__(self, form: str) -> str:
        """With a format, such as `.0%`, the value stands alone."""
        return format(self.value, form) if form else str(self)


@dataclass(frozen=True)
class PairedTest:
    """How many cases only the first, and only the second, of two rivals wins. It prints its p-value."""

    only_first: int
    only_second: int

    @property
    def p(self) -> float:
        """The exact two-sided chance of a split this uneven, if each such case were a coin toss."""
        disagreements = self.only_first + self.only_second
        one_tail = bdtr(min(self.only_first, self.only_second), disagreements, 0.5)
        return min(2 * float(one_tail), 1.0)

    @property
    def significant(self) -> bool:
        return self.p < SIGNIFICANCE

    @property
    def first_wins(self) -> bool:
        return self.significant and self.only_first > self.only_second

    def __str__(self) -> str:
        return "$p < 0.001$" if self.p < 0.001 else f"$p = {self.p:.{3 if self.p < 0.1 else 2}f}$"


def mcnemar(first_hits: ArrayLike, second_hits: ArrayLike) -> PairedTest:
    """Compare two classifiers from whether each was right on each of the same cases."""
    first, second = np.asarray(first_hits, dtype=bool), np.asarray(second_hits, dtype=bool)
    if first.shape != second.shape:
        raise ValueError(f"A paired test needs the same cases, but the shapes are {first.shape} and {second.shape}.")
    return PairedTest(int(np.sum(first & ~second)), int(np.sum(second & ~first)))

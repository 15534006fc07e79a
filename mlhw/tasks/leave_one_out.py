"""A1's leave-one-out error, which the draws among equidistant neighbours move within a range."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from helpers.arrays import Array

from .knn import ALL_VOTE, NO_DRAW, commonest, possible_classes
from .showing import show_case
from .task import BlindSpot, Case, Result, Slip, Task, bits, labels

DRAWS = 80  # fair draws all give the same error less than once in a billion checks


def possible_errors(
    X: Array,
    y: Array,
    ks: Array,
    rng: np.random.Generator,
    *,
    voting: Callable[[Array, int], Array] = lambda X, row: np.arange(len(X)) != row,
    shifted: bool = False,
    used: Callable[[Array], Array] = np.copy,
    measure: Callable[[Array, int], Array] = np.divide,
    **rule: Any,
) -> list[Array]:
    """For each K, the errors that some draw can give."""

    def settle(tied: Array, others: Array) -> set[int]:
        return commonest(tied, others) | commonest(tied, y)  # the sizes may count the left-out row or not

    rule.setdefault("settle", settle)

    def errors(k: int) -> Array:
        fewest = most = 0
        for row, label in enumerate(y):
            kept = voting(X, row)
            others = y[: kept.sum()] if shifted else y[kept]
            (classes,) = possible_classes(X[kept], others, X[[row]], k, rng, **rule)
            fewest, most = fewest + (label not in classes), most + (classes != {label})
        return measure(np.arange(fewest, most + 1), len(y))

    return [errors(k) for k in used(ks)]


def _case(X: Any, y: Any, ks: list[int], seed: int = 0) -> Case:
    return {"X": np.array(X, dtype=float), "y": np.array(y), "ks": np.array(ks), "rng": np.random.default_rng(seed)}


def cases(rng: np.random.Generator) -> Iterator[Case]:
    """Every class has two different rows or more, so it is still present when one is left out, with its copies."""
    line = np.tri(12, 11, -1)  # rows i and j are at distance |i − j|; the rows that are used have no equal distances
    for y in [0, 0, 1, 1], [0, 1, 0, 1]:
        yield _case(line[[0, 1, 4, 6], :6], y, [1, 3])
    for y in [1, 1, 0, 0, 1], [0, 1, 0, 0, 1], [1, 0, 1, 1, 0]:
        yield _case(line[[0, 1, 4, 9, 11]], y, [3, 1, 2])
    yield _case(line[[0, 0, 1, 1, 3, 3, 7, 7], :7], [0, 0, 1, 1] * 2, [1])
    yield _case(np.eye(10).repeat(2, axis=0), [0, 1] * 10, [1])  # each row has a copy with the other label
    for n, classes, ks in [(9, 2, [1, 2, 5]), (9, 3, [4, 1]), (11, 2, [2, 7, 4])]:
        yield _case(bits(rng, n, 16), np.r_[labels(rng, n - classes, classes), range(classes)], ks)
    yield _case(line[[0, 1, 3, 7, 8, 10, 11]], [0, 1, 1, 1, 0, 1, 1], [2])
    yield _case(line[[0, 1, 3, 7, 8, 10, 11]], [1, 0, 0, 0, 1, 0, 0], [2])


class WithinRange(Task):
    def expected(self, case: Case, **changes: object) -> Result:
        return (np.array([errors[0] for errors in self.imitate(**case, **changes)]),)

    def wrong_parts(self, case: Case, actual: Result, **changes: object) -> list[int]:
        (errors,), possible = actual, self.imitate(**case, **changes)
        if errors.shape != (len(possible),):
            return [0]
        pairs = zip(errors, possible, strict=True)
        return [] if all(any(self.is_close(error, each) for each in right) for error, right in pairs) else [0]

    def remark(self, case: Case) -> str:
        possible = zip(case["ks"], self.imitate(**case), strict=True)
        ranges = [f"for K = {k} it may be as high as {errors[-1]:.6g}" for k, errors in possible if len(errors) > 1]
        return f"Because of ties, {', and '.join(ranges)}." if ranges else ""

    def further_fault(self, call: Callable[[Case], Result]) -> tuple[str, str] | None:
        lottery = np.eye(6), [0, 0, 0, 0, 1, 1], [1]
        errors = (call(_case(*lottery, seed))[0].item() for seed in range(DRAWS))
        first = next(errors)
        if any(error != first for error in errors):
            return None
        return (
            f"{show_case(_case(*lottery))}\nEach of {DRAWS} different seeds for rng gave the error {first:.6g}.",
            NO_DRAW,
        )


ERRORS = WithinRange(
    name="knn_leave_one_out",
    description="""The leave-one-out error of k-NN, for each K in ks.

X is (n, d) and holds 0.0 or 1.0. y holds n class indices from 0 to C - 1. C may exceed 2, and K may be even.
Classify each row by its K nearest among the other n - 1 rows. Another row that equals it does vote.
Ties are settled as in knn_classify, which you may call. rng is the NumPy Generator to draw with.
Return one error for each K, in the order of ks: the share of the n rows that get the wrong class.""",
    returns=["the errors"],
    question="A1-3.1a",
    make_cases=cases,
    imitate=possible_errors,
    most_seconds=3,
    slips=[
        Slip(
            "Each row votes for its own label, so this is the training error. Leave the row out.",
            voting=lambda X, row: np.full(len(X), True),
        ),
        Slip(
            "You leave out every row at distance 0. Leave out only the row itself: its copies do vote.",
            voting=lambda X, row: np.any(X[row] != X, axis=1),
        ),
        Slip("You leave the row out of X but not out of y, so later rows get the wrong labels.", shifted=True),
        Slip("You return accuracies, not errors.", measure=lambda wrong, n: 1 - wrong / n),
        Slip("You return percentages. Return shares, from 0 to 1.", measure=lambda wrong, n: 100 * wrong / n),
        Slip("You count the mistakes, but never divide.", measure=lambda wrong, n: wrong),
        Slip("You count the rows that are right. Return the share that is wrong.", measure=lambda wrong, n: n - wrong),
        Slip("You divide by n − 1, but all n rows are classified.", measure=lambda wrong, n: wrong / (n - 1)),
        Slip("One neighbour too many votes.", used=lambda ks: ks + 1),
        Slip("One neighbour too few votes.", used=lambda ks: ks - 1),
        Slip("You sort the values of K. Keep the order of ks.", used=np.sort),
        Slip("You use the same K every time.", used=lambda ks: 0 * ks + ks[0]),
        Slip("Your tied votes go to the lowest class, not to the commonest in y.", settle=lambda tied, y: {tied[0]}),
        Slip("Your tied votes go to the highest class, not to the commonest in y.", settle=lambda tied, y: {tied[-1]}),
        Slip(
            "You drop the first of the sorted neighbours, but that may be a copy of the row. Drop the row itself.",
            voting=lambda X, row: np.full(len(X), True),
            skip_nearest=True,
        ),
    ],
    blind_spots=[
        BlindSpot(ALL_VOTE, lambda case: len(case["X"]) - 1 in case["ks"], is_extreme=True),
        BlindSpot("It is right when ks holds a single K.", lambda case: len(case["ks"]) > 1),
    ],
)

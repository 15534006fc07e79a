"""A1's nearest neighbours, where chance makes several answers right."""

from collections.abc import Callable, Iterator
from itertools import product
from typing import Any

import numpy as np

from helpers.arrays import Array

from .showing import show_case
from .task import BlindSpot, Case, Result, Slip, Task, bits, labels

REPEATS = 400
# A right function leaves this band less than once in a billion checks, even if it draws without `rng`.
DEVIATIONS = 6.5
NO_DRAW = (
    "You always settle equidistant neighbours in the same way. np.argsort and np.argpartition do not draw: "
    "they favour some rows, often the early ones. Draw among them with rng."
)
ALL_VOTE = "It is wrong only when every row votes. np.argpartition counts from 0, so for k rows it needs k - 1."


def hamming(X: Array, query: Array) -> Array:
    return np.sum(query != X, axis=1)


def commonest(tied: Array, y: Array) -> set[int]:
    """A1 has two classes. With more, its rule may mean the commonest tied class, or the commonest of all."""
    counts = np.bincount(y)
    readings = (tied, np.arange(len(counts)))
    return {int(c) for classes in readings for c in classes[counts[classes] == counts[classes].max()]}


def ballots(distances: Array, y: Array, k: int, equidistant: str) -> Iterator[Array]:
    """Every count of votes that some choice among the equidistant neighbours gives."""
    last = np.sort(distances)[k - 1]
    sure, pool = (np.bincount(y[rows], minlength=y.max() + 1) for rows in (distances < last, distances == last))
    seats = k - sure.sum()
    if equidistant == "all":
        yield sure + pool
        return
    if equidistant == "replaced":
        pool *= seats
    for drawn in product(*(range(min(size, seats) + 1) for size in pool)):
        if sum(drawn) == seats:
            yield sure + drawn


def possible_classes(
    X: Array,
    y: Array,
    queries: Array,
    k: int,
    rng: np.random.Generator,
    *,
    distance: Callable[[Array, Array], Array] = hamming,
    voters: Callable[[int], int] = int,
    skip_nearest: bool = False,
    equidistant: str = "drawn",
    settle: Callable[[Array, Array], set[int]] = commonest,
) -> list[set[int]]:
    """For each query, the classes that some draw can choose."""

    def winners(query: Array) -> Iterator[int]:
        distances = distance(X, query).astype(float)
        for skipped in np.flatnonzero(distances == distances.min()) if skip_nearest else [slice(0)]:
            remaining = distances.copy()
            remaining[skipped] = np.inf
            for votes in ballots(remaining, y, int(np.clip(voters(k), 1, len(X))), equidistant):
                tied = np.flatnonzero(votes == votes.max())
                yield from settle(tied, y) if len(tied) > 1 else tied.tolist()

    distinct = {query.tobytes(): query for query in queries}
    found = {key: set(winners(query)) for key, query in distinct.items()}
    return [found[query.tobytes()] for query in queries]


def _case(X: Any, y: Any, queries: Any, k: int, seed: int = 0) -> Case:
    X, queries = np.array(X, dtype=float), np.array(queries, dtype=float)
    return {"X": X, "y": np.array(y), "queries": queries, "k": k, "rng": np.random.default_rng(seed)}


def cases(rng: np.random.Generator) -> Iterator[Case]:
    """Features are binary, as in A1, so the Hamming and the Euclidean distance choose the same neighbours."""
    steps = np.tril(np.ones((5, 4)), -1)  # row i is at distance i from the first
    for y, k in product(([0, 1, 1, 0, 1], [1, 0, 0, 1, 0], [0, 1, 0, 1, 1], [1, 0, 1, 0, 0]), (1, 2, 3, 4, 5)):
        yield _case(steps, y, steps[[0, 4]], k)
    for n, d, classes in [(6, 4, 3), (9, 6, 2), (12, 8, 3), (16, 12, 2), (16, 10, 4)]:
        for k in 1, 2, 3, 4, 5:
            yield _case(bits(rng, n, d), labels(rng, n, classes), bits(rng, 8, d), k)
    for y in [0, 0, 1, 1, 1], [1, 1, 0, 0, 0]:  # two sure voters outvote the one that is drawn
        yield _case([[0], [0], [1], [1], [1]], y, [[0]], 3)
    yield _case(np.eye(4), [1, 0, 1, 1], np.zeros((60, 4)), 3)
    # Far from the query, distances that differ by one feature are close, and noise that is too strong swaps them.
    yield _case([[1] * 24 + [0], [1] * 25, [1] * 25], [0, 1, 1], np.zeros((30, 25)), 1)


# Equidistant neighbours, with the chance that class 1 wins.
LOTTERIES: list[tuple[Any, list[int], int, float]] = [
    ([[0, 1], [1, 0]], [0, 1], 1, 1 / 2),
    (np.eye(5), [0, 0, 1, 0, 0], 1, 1 / 5),
    ([[0, 0, 0, 0], *np.eye(4)], [0, 1, 0, 1, 1], 3, 1 / 2),
]


class WithDraws(Task):
    def expected(self, case: Case, **changes: object) -> Result:
        return (np.array([min(classes) for classes in self.imitate(**case, **changes)]),)

    def wrong_parts(self, case: Case, actual: Result, **changes: object) -> list[int]:
        (chosen,), possible = actual, self.imitate(**case, **changes)
        is_right = chosen.shape == (len(possible),) and all(map(set.__contains__, possible, chosen.tolist()))
        return [] if is_right else [0]

    def remark(self, case: Case) -> str:
        possible = enumerate(self.imitate(**case))
        others = [f"query {row} may get any of {sorted(classes)}" for row, classes in possible if len(classes) > 1]
        return f"Because of ties, {', and '.join(others)}." if others else ""

    def further_fault(self, call: Callable[[Case], Result]) -> tuple[str, str] | None:
        """The draw must be fair across the queries of one call, or else across calls."""
        for X, y, k, chance in LOTTERIES:
            queries, usual = np.zeros((REPEATS, len(X[0]))), REPEATS * chance
            band = DEVIATIONS * np.sqrt(usual * (1 - chance))
            if abs(np.sum(call(_case(X, y, queries, k))[0] == 1) - usual) <= band:
                continue
            wins = sum(call(_case(X, y, queries[:1], k, seed))[0].item() == 1 for seed in range(REPEATS))
            if abs(wins - usual) <= band:
                continue
            evidence = (
                f"{show_case(_case(X, y, queries[:1], k))}\n"
                f"With {REPEATS} different seeds for rng, class 1 should win about {usual:.0f} times. "
                f"It won {wins} times."
            )
            if 0 < wins < REPEATS:
                return evidence, "You draw among equidistant neighbours, but they do not all have the same chance."
            return evidence, NO_DRAW
        return None


def _can_tie(case: Case) -> bool:
    return any(-1 in classes for classes in possible_classes(**case, settle=lambda tied, y: {-1}))


CLASSIFY = WithDraws(
    name="knn_classify",
    description="""The class that its k nearest training rows vote for, for each query.

X is (n, d) and queries is (m, d). Both hold 0.0 or 1.0, and the distance is Euclidean or Hamming.
y holds n class indices from 0 to C - 1, all present. C may exceed 2, and k may be even.
Exactly k rows vote. If several are tied for the last places, choose among them at random.
Draw with rng, a NumPy Generator, in any way you like.
A tied vote goes to the class that is commonest in y.
Return m class indices.""",
    returns=["the class indices"],
    question="A1-3.1a",
    make_cases=cases,
    imitate=possible_classes,
    slips=[
        Slip("Your tied votes go to the lowest class, not to the commonest in y.", settle=lambda tied, y: {tied[0]}),
        Slip("Your tied votes go to the highest class, not to the commonest in y.", settle=lambda tied, y: {tied[-1]}),
        Slip("Only the nearest row votes, whatever k is.", voters=lambda k: 1),
        Slip("One neighbour too many votes.", voters=lambda k: k + 1),
        Slip("One neighbour too few votes.", voters=lambda k: k - 1),
        Slip("Every training row votes, not just the k nearest.", voters=lambda k: 1000),
        Slip("You take the farthest rows, not the nearest.", distance=lambda X, query: -hamming(X, query)),
        Slip("In your distance, differences of opposite sign cancel.", distance=lambda X, q: abs((X - q).sum(axis=1))),
        Slip("Your distance adds up the differences with their signs.", distance=lambda X, q: (X - q).sum(axis=1)),
        Slip("Your distance adds up the differences with their signs.", distance=lambda X, q: (q - X).sum(axis=1)),
        Slip("You skip the nearest row. The caller does any leaving out, so every row may vote.", skip_nearest=True),
        Slip("You let all equidistant rows vote, which makes more than k. Draw among them.", equidistant="all"),
        Slip("Your draw can pick the same equidistant row twice. Draw without replacement.", equidistant="replaced"),
    ],
    blind_spots=[
        BlindSpot(ALL_VOTE, lambda case: case["k"] == len(case["X"]), is_extreme=True),
        BlindSpot(
            "It is right with two classes, but can fail with more. Take C from y.", lambda case: case["y"].max() != 1
        ),
        BlindSpot(
            "It is wrong only when the vote can be tied. The class that is commonest in y should then win.",
            _can_tie,
        ),
    ],
)

"""HW2's two data sets. They are drawn at random, so they are judged by their properties."""

from collections.abc import Callable, Iterator
from itertools import product

import numpy as np

from helpers.arrays import Array

from .showing import show_case
from .task import ByProperties, Case, Result, labels

CLASSES = 4
FROM_ONE = "You count the classes from 1, as the handout does. Here they start at 0."
DRAW_WITH_RNG = "Draw only with rng, a NumPy Generator, so that your data are the same at every run."


class Drawn(ByProperties):
    """The first part of the result must follow from `rng`, and each of its rows must depend on it."""

    def further_fault(self, call: Callable[[Case], Result]) -> tuple[str, str] | None:
        case = next(case for case in self.cases if case.get("share", 0.5) == 0.5)  # so each row changes half the time
        seeds = [0] * 5 + list(range(1, 40 if "share" in case else 5))
        draws = np.array([call(case | {"rng": np.random.default_rng(seed)})[0] for seed in seeds])
        if np.any(draws[:5] != draws[0]):
            return (
                f"{show_case(case)}\nTwo calls with the same seed gave different results.",
                "Your draws do not come from rng, so your data would change at every run. Use its methods, "
                "such as rng.normal and rng.choice, and not those of np.random or random.",
            )
        if np.all(draws == draws[0]) or ("y" in case and np.all(draws == case["y"], axis=0).any()):
            return (
                f"{show_case(case)}\nIt was called with {len(set(seeds))} different seeds for rng.",
                "Whatever the seed, you use the same rows. Choose them at random, with the rng that you are given.",
            )
        return None


def separable(points: int, rng: np.random.Generator) -> tuple[Array, Array, Array]:
    """One right answer: the points go round the four quadrants in turn."""
    W, y = np.array([[1.0, -1, -1, 1], [1, 1, -1, -1]]), np.arange(2 * points) % CLASSES
    return rng.uniform(0.1, 1, (2 * points, 2)) * W.T[y], y, W


def separable_flaws(case: Case, X: Array, y: Array, W: Array) -> Iterator[str]:
    points, scores = case["points"], X @ W
    if np.any(y != scores.argmax(axis=1)):
        if np.all(y == scores.argmax(axis=1) + 1):
            yield FROM_ONE
        if np.all(y == scores.argmin(axis=1)):
            yield "You label each point with the class of the lowest score, not the highest."
        count = np.sum(y != scores.argmax(axis=1))
        yield (
            f"W does not give your labels: linear_predict(W, X) differs from y in {count} of the {len(y)} rows. "
            "Label the points last, with the W that you return."
        )
    for name, half in ("training", y[:points]), ("test", y[points:]):
        counts = np.bincount(half.astype(int), minlength=CLASSES)
        if 10 * counts.min() < points:
            yield (
                f"In the {name} half, class {counts.argmin()} has {counts.min()} of the {points} points, which is "
                "less than a tenth. Count every class in each half, and draw again until all have enough."
            )
    if np.array_equal(X[:points], X[points:]):
        yield "Your test half is a copy of your training half. It needs points of its own."


def separable_cases(_: np.random.Generator) -> Iterator[Case]:
    """Small sets often lack a class by chance, and so show whether the function counts them."""
    for seed, points in enumerate([20] * 16 + [30] * 8 + [100] * 2):
        yield {"points": points, "rng": np.random.default_rng(seed)}


SEPARABLE = Drawn(
    name="separable_data",
    description=f"""Points in the plane, in four classes that a linear rule separates.

Return (X, y, W), of shapes (2 * points, 2), (2 * points,) and (2, 4).
The first `points` rows of X are the training half, and the rest are the test half.
y holds the class indices, from 0 to 3, that linear_predict(W, X) gives. You may call it.
Each class must have at least a tenth of each half, on every call, even if points is as small as 20.
X and W may come from any distribution.
{DRAW_WITH_RNG}""",
    returns=["X", "y", "W"],
    question="HW2-T1a",
    make_cases=separable_cases,
    imitate=separable,
    flaws=separable_flaws,
)


def noisy(y: Array, share: float, rng: np.random.Generator) -> Array:
    return (y + (rng.permutation(len(y)) < round(share * len(y)))) % (y.max() + 1)


def noisy_flaws(case: Case, new: Array) -> Iterator[str]:
    y, wanted = case["y"], round(case["share"] * len(case["y"]))
    if strays := sorted(set(new.tolist()) - set(y.tolist())):
        yield f"You give the label {strays[0]}, but the classes in y run from 0 to {y.max()}. Take C from y."
    changed = np.sum(new != y)
    counts = f"{changed} of your labels differ from y, but round(share * n) is {wanted}."
    if changed < wanted:
        yield f"{counts} Round to the nearest, draw no row twice, and never let a new label equal the old one."
    if changed > wanted:
        yield f"{counts} Choose exactly that many rows, and leave the others as they are."


def noisy_cases(rng: np.random.Generator) -> Iterator[Case]:
    shares = [(6, 0.0), (6, 1.0), (8, 0.5), (8, 0.25), (12, 0.1), (17, 0.1), (40, 0.5), (100, 0.1), (100, 0.29)]
    for seed, ((n, share), classes) in enumerate(product(shares, (4, 2, 5))):
        yield {"y": labels(rng, n, classes), "share": share, "rng": np.random.default_rng(seed)}


NOISY = Drawn(
    name="noisy_labels",
    description=f"""A copy of y in which some labels, chosen at random, are changed to another class.

y holds n class indices from 0 to C - 1, all present. C need not be 4. share is from 0 to 1.
Return n class indices, of which exactly round(share * n) differ from y. Leave y itself as it is.
{DRAW_WITH_RNG}""",
    returns=["the new labels"],
    question="HW2-T1b",
    make_cases=noisy_cases,
    imitate=noisy,
    flaws=noisy_flaws,
    must_keep="y",
)

"""HW2's second written problem: the perceptron's loss, its batch objective, and what minimises that."""

from collections.abc import Callable, Iterator

import numpy as np

from helpers.arrays import Array

from .real_size import FEATURES, ROWS
from .showing import show, show_case
from .task import ByProperties, Case, Result, Slip, Task, numbers

Penalty = Callable[[Array, Array], Array]  # of the margins y wᵀx and the labels y


def shortfall(margins: Array, y: Array) -> Array:
    return np.maximum(0, -margins)


def loss(w: Array, x: Array, y: Array, *, penalty: Penalty = shortfall) -> Array:
    return penalty(y * (x @ w), y)


def objective(
    w: Array, X: Array, y: Array, *, penalty: Penalty = shortfall, total: Callable[[Array], float] = np.sum
) -> float:
    return total(loss(w, X, y, penalty=penalty))


def _on_boundary(case: Case) -> bool:
    w, rows, _ = case.values()
    return bool(np.isclose(rows @ w, 0).any())


class UpToAConstant(Task):
    """A single value cannot be wrong, so it is judged by how much it changes when w does."""

    def wrong_parts(self, case: Case, actual: Result, **changes: object) -> list[int]:
        return [] if actual[0].shape == () and np.isfinite(actual[0]) else [0]

    def further_fault(self, call: Callable[[Case], Result]) -> tuple[str, str] | None:
        starts = [case | {"w": np.ones_like(case["w"])} for case in self.cases]
        pairs = list(zip(starts, self.cases, strict=True))
        rises = [np.subtract(call(end)[0], call(start)[0], dtype=float) for start, end in pairs]

        def misses(**changes: object) -> Iterator[tuple[Case, Case, Array, Array]]:
            for (start, end), actual in zip(pairs, rises, strict=True):
                expected = self.expected(end, **changes)[0] - self.expected(start, **changes)[0]
                if not self.is_close(actual, expected):
                    yield start, end, expected, actual

        if not (miss := next(misses(), None)):
            return None
        start, end, expected, actual = miss
        evidence = [show_case(start), "Any constant may be added, so the check moves w to", show("w", end["w"])]
        evidence += ["Your result changes by the wrong amount:", show("expected", expected), show("actual  ", actual)]
        boundary = Slip("It is wrong only when an example lies on the boundary. The loss has no jump there.")
        for slip in boundary, *self.slips:
            if all(_on_boundary(end) for _, end, *_ in misses(**slip.changes)):
                return "\n".join(evidence), slip.message
        return "\n".join(evidence), "It does not change with w as the perceptron's update says it must."


def objective_cases(rng: np.random.Generator) -> Iterator[Case]:
    for n, d in [(2, 1), (2, 2), (3, 2), (3, 3), (5, 3), (12, 4)] * 3:
        w, X, y = numbers(rng, d), numbers(rng, n, d), rng.permutation(np.resize([1, -1], n))
        if not np.isclose(X.sum(axis=1), 0).any():  # the check starts from w = 1, which must be off the boundary
            yield from ({"w": w * scale, "X": X, "y": y} for scale in (1, -0.1, 10))
    for w in np.array([[0.0, 0], [2, -1]]):
        yield {"w": w, "X": np.array([[1.0, 2], [-1, -2], [2, 4]]), "y": np.array([1, 1, -1])}


def batch_cases(rng: np.random.Generator) -> Iterator[Case]:
    """The last is of the real data's size. It is among these, since one result alone cannot be judged."""
    yield from objective_cases(rng)
    yield {"w": numbers(rng, FEATURES), "X": rng.normal(size=(ROWS, FEATURES)), "y": rng.choice([1, -1], ROWS)}


def loss_cases(rng: np.random.Generator) -> Iterator[Case]:
    for case in objective_cases(rng):
        yield from ({"w": case["w"], "x": case["X"][0], "y": y} for y in (1, -1))


def _slips(message: str, *penalties: Penalty) -> list[Slip]:
    return [Slip(message, penalty=penalty) for penalty in penalties]


SLIPS = [
    *_slips("You count mistakes. A count is flat almost everywhere, so it gives no step.", lambda m, y: 1.0 * (m < 0)),
    *_slips(
        "Your loss also has a slope where the prediction is right, but there the perceptron leaves w alone.",
        lambda m, y: -m,
        lambda m, y: abs(m),
    ),
    *_slips(
        "Your sign is wrong: a step down your loss moves w against the perceptron's update.",
        lambda m, y: np.minimum(0, m),
        lambda m, y: m,
    ),
    *_slips(
        "Your loss is flat on mistakes and has a slope on right predictions. It should be the other way round.",
        lambda m, y: np.maximum(0, m),
        lambda m, y: np.minimum(0, -m),
    ),
    *_slips(
        "You ask for a margin, as the hinge loss does. The perceptron is content with any right prediction.",
        lambda m, y: np.maximum(0, 1 - m),
    ),
    *_slips("Your loss jumps at the boundary. Its two pieces should meet.", lambda m, y: (1 - m) * (m < 0)),
    *_slips("Your gradient step is twice the perceptron's update.", lambda m, y: 2 * shortfall(m, y)),
    *_slips("Your gradient step is half the perceptron's update.", lambda m, y: shortfall(m, y) / 2),
    *_slips(
        "Your step grows with the size of the mistake, but the perceptron's does not.",
        lambda m, y: shortfall(m, y) ** 2,
        lambda m, y: shortfall(m, y) ** 2 / 2,
    ),
    *_slips("That is logistic regression's loss, which is nowhere flat.", lambda m, y: np.logaddexp(0, -m)),
    *_slips(
        "Your loss is right for one label only. Try an example of each.",
        lambda m, y: np.maximum(0, -m * y),
        lambda m, y: np.maximum(0, m * y),
        lambda m, y: shortfall(m, y) * y,
        lambda m, y: shortfall(m, y) * -y,
        lambda m, y: shortfall(m, y) * (y > 0),
    ),
]

LOSS = UpToAConstant(
    name="perceptron_loss",
    description="""The loss J on one example, for which the binary perceptron's update is the step w ← w − ∇J.

w and x are (d,), and the label y is +1 or -1. There is no bias.
Return a number. J must be continuous in w, and you may add any constant to it.""",
    returns=["the loss"],
    question="HW2-W2a",
    make_cases=loss_cases,
    imitate=loss,
    slips=SLIPS,
)

OBJECTIVE = UpToAConstant(
    name="perceptron_objective",
    description="""The batch objective that HW2 builds from the perceptron's loss.

w is (d,), X is (n, d), and y holds n labels, each +1 or -1. You may call your perceptron_loss.
Return a number. You may add any constant to it, but do not rescale it.""",
    returns=["the objective"],
    question="HW2-W2b",
    make_cases=batch_cases,
    imitate=objective,
    slips=[
        *SLIPS,
        Slip("You average the examples' losses. The handout asks for their total.", total=np.mean),
        Slip("Only the worst example counts in your objective.", total=np.max),
        *(Slip("Only one example counts. Check your loop.", total=lambda each, i=i: each[i]) for i in (0, -1)),
        *_slips(
            "Right predictions cancel mistakes in your total. Find each example's loss before you add.",
            lambda m, y: shortfall(m.sum(), y),
        ),
    ],
)


class VectorOrNumber(ByProperties):
    """A single number stands for every weight, as when one writes w = 0."""

    def flaw(self, case: Case, actual: Result) -> str:
        [w] = actual
        return super().flaw(case, (w if w.ndim else np.full(case["X"].shape[1], w),))


def minimiser_flaws(case: Case, w: Array) -> Iterator[str]:
    if objective(w, **case) > 1e-3:  # leaves room for a numerical optimiser
        yield "Another w has a lower objective than yours. How low can one term of the sum be?"


def minimiser_cases(rng: np.random.Generator) -> Iterator[Case]:
    """Two rows of one label point in opposite directions, and so do two of the other, so no w separates them."""
    for n, d in [(0, 1), (0, 2), (1, 2), (0, 3), (4, 2), (8, 3), (26, 4)]:
        (a, b), others = numbers(rng, 2, d), numbers(rng, n, d)
        yield {"X": np.vstack([a, b, -2 * a, -b, others]), "y": np.resize([1, -1], n + 4)}


MINIMISER = VectorOrNumber(
    name="perceptron_minimiser",
    description="""A weight vector that minimises your batch objective, on data that are not linearly separable.

X is (n, d), and y holds n labels, each +1 or -1. There is no bias.
Return w, of shape (d,). If several are equally good, any of them will do.""",
    returns=["the weights"],
    question="HW2-W2d",
    make_cases=minimiser_cases,
    imitate=lambda X, y: np.zeros(X.shape[1]),
    flaws=minimiser_flaws,
)

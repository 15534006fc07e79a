"""HW2's three experiments. Each trains a series of models, and scores them on both halves of the data."""

from collections.abc import Callable, Iterator
from itertools import product
from typing import Any

import numpy as np
from scipy.special import softmax

from helpers.arrays import Array

from . import gnb, linear
from .task import BlindSpot, Case, Slip, Task, labels, numbers

DATA = """X is (n, d), and y holds n class indices from 0 to C - 1, all present. Take d and C from them.
X_test and y_test are the test set, which is only scored. An accuracy is a share, from 0 to 1."""
RETURNS = ["the training accuracies", "the test accuracies"]
SCORING_SLIPS = [
    Slip("You return error rates. An accuracy is the share that is right.", measure=lambda right, n: np.mean(~right)),
    Slip("You return percentages. Return shares, from 0 to 1.", measure=lambda right, n: 100 * np.mean(right)),
    Slip("You count the right predictions, but never divide.", measure=lambda right, n: np.sum(right)),
    Slip("You divide by the size of the training set for the test set too.", measure=lambda right, n: sum(right) / n),
    Slip("Both of your results are measured on the training set.", halves=(0, 0)),
    Slip("Both of your results are measured on the test set. Or are they one array, with two names?", halves=(1, 1)),
]
ON_TEST_SET = Slip("For the test accuracy you train on the test set. It is only for scoring.", refit=True)
SHAPE_SPOTS = [
    BlindSpot("It is right with four classes, but not with all others. Take C from y.", lambda c: c["y"].max() != 3),
    BlindSpot("It is right with two features, but not with all others. Take d from X.", lambda c: len(c["X"].T) != 2),
]
Rule = Callable[[Array], Array]  # from rows to their scores for each class


def score(
    train: Callable[[Array, Array], list[Rule]],
    *sets: tuple[Array, Array],
    measure: Callable[[Array, int], Any] = lambda right, n: np.mean(right),
    halves: tuple[int, int] = (0, 1),
    refit: bool = False,
) -> tuple[Array, ...]:
    """The accuracies, on each of the two sets, of the rules that `train` gives."""
    first = train(*sets[0])
    rules, n = (first, train(*sets[1]) if refit else first), len(sets[0][1])
    both = [
        [measure(rule(X).argmax(axis=1) == y, n) for rule in each] for each, (X, y) in zip(rules, sets, strict=True)
    ]
    return tuple(np.array(both[half]) for half in halves)


def data(rng: np.random.Generator, n: int, d: int, classes: int, tests: int) -> Case:
    """Classes that overlap. All numbers are in quarters, so the perceptron's sums are exact."""
    centres, y, y_test = numbers(rng, classes, d), labels(rng, n, classes), labels(rng, tests, classes)
    X, X_test = (np.round(4 * (centres[each] + numbers(rng, len(each), d))) / 4 for each in (y, y_test))
    return {"X": X, "y": y, "X_test": X_test, "y_test": y_test}


def clear_cases(
    rng: np.random.Generator, train: Callable[..., list[Rule]], gap: float, *settings: Case
) -> Iterator[Case]:
    """Data on which the two best scores always differ by this share of the best, so rounding decides nothing."""
    shapes = [(4, 1, 2, 3), (6, 2, 4, 5), (7, 3, 2, 9), (9, 2, 3, 30), (12, 3, 5, 40)]
    for shape, setting in product(shapes, settings):
        while True:
            case = data(rng, *shape)
            rules, n = train(case["X"], case["y"], **setting), len(case["y"])
            scores = np.sort([rule(np.r_[case["X"], case["X_test"]]) for rule in rules])
            is_clear = np.all(scores[..., -1] - scores[..., -2] > gap * abs(scores[..., -1]) + 1e-6, axis=0)
            kept = {name: case[name][is_clear[n:]] for name in ("X_test", "y_test")}
            if is_clear[:n].all() and set(kept["y_test"]) == set(case["y"]):
                yield case | kept | setting
                break


def curves(
    X: Array,
    y: Array,
    X_test: Array,
    y_test: Array,
    epochs: int,
    every: int,
    *,
    is_due: Callable[[int, int, int], bool] = lambda seen, row, every: seen % every == 0,
    sweeps: Callable[[int], int] = int,
    variant: str = "",
    **scoring: Any,
) -> tuple[Array, ...]:
    def train(X: Array, y: Array) -> list[Rule]:
        W = zero = np.zeros((X.shape[1], y.max() + 1))
        kept = [W] if variant == "start" else []
        for seen, (_, row) in enumerate(product(range(sweeps(epochs)), range(len(X))), start=1):
            before = zero if variant == "reset" and row == 0 else W
            W = before if variant == "frozen" else linear.update(before, X[row], y[row])
            if is_due(seen, row + 1, every) and (variant != "mistakes" or np.argmax(X[row] @ before) != y[row]):
                kept.append(before if variant == "before" else W)
        return [W.__rmatmul__ if variant == "last" else each.__rmatmul__ for each in kept]

    return score(train, (X, y), (X_test, y_test), **scoring)


def curves_cases(rng: np.random.Generator) -> Iterator[Case]:
    shapes = [(3, 1, 2, 2), (4, 2, 3, 3), (5, 2, 4, 6), (7, 3, 5, 9)]
    for shape, (epochs, every) in product(shapes, [(1, 1), (2, 1), (1, 2), (3, 2), (4, 3), (4, 7)]):
        yield data(rng, *shape) | {"epochs": epochs, "every": every}


CURVES = Task(
    name="perceptron_curves",
    description=f"""The perceptron's training and test accuracy as it learns.

{DATA}
Start from W = 0, and go through the rows of X in order, `epochs` times.
Count the examples from 1, mistakes or not, and keep counting from one epoch to the next.
When the count is a multiple of `every`, score the updated W on all of X and on all of X_test.
Return the pair (train, test), each with epochs * n // every accuracies. There is none for W = 0.
You may call perceptron_update and linear_predict.""",
    returns=RETURNS,
    question="HW2-T2",
    make_cases=curves_cases,
    imitate=curves,
    slips=[
        Slip("You also score W = 0. The first entry comes after `every` examples.", variant="start"),
        Slip("You score W before the example's update. Score it afterwards.", variant="before"),
        Slip("You score W only after a mistake. Every example counts.", variant="mistakes"),
        Slip("You set W back to 0 in each epoch. Set it once, before the loops.", variant="reset"),
        Slip("Your W stays at 0. Keep the weights that perceptron_update returns.", variant="frozen"),
        Slip("Every entry is the accuracy of the final W. Score W as you go, or store copies of it.", variant="last"),
        Slip("You make one epoch, whatever `epochs` is.", sweeps=lambda epochs: 1),
        Slip("You make one epoch too few.", sweeps=lambda epochs: epochs - 1),
        Slip("You score after each example, whatever `every` is.", is_due=lambda seen, row, every: True),
        Slip("You count the examples from 0, so you score too early.", is_due=lambda s, r, every: (s - 1) % every == 0),
        *(
            Slip("Your count starts again in each epoch. It should run on.", is_due=is_due)
            for is_due in (lambda s, row, every: row % every == 0, lambda s, row, every: (row - 1) % every == 0)
        ),
        *SCORING_SLIPS,
    ],
    blind_spots=[
        BlindSpot("It is right for one epoch, so look at what carries over to the next.", lambda c: c["epochs"] > 1),
        BlindSpot("It is right when every = 1, so look at when you score.", lambda case: case["every"] > 1),
        *SHAPE_SPOTS,
    ],
)


def fit_logreg(X: Array, y: Array, lams: Array, bias: bool = False) -> list[Rule]:
    """By Newton's method, which is exact after a few steps."""
    rows, is_label = np.c_[X, np.ones((len(X), int(bias)))], np.eye(y.max() + 1)[y]
    d, classes = rows.shape[1], is_label.shape[1]

    def fit(lam: float) -> Rule:
        W, penalty = np.zeros((d, classes)), np.r_[np.full(X.shape[1], lam), [1e-9] * bias]
        for _ in range(8):
            p = softmax(rows @ W, axis=1)
            spread = p[:, :, None] * (np.eye(classes) - p[:, None])
            hessian = np.einsum("ni,nj,nab->iajb", rows, rows, spread, optimize=len(X) > 100).reshape(W.size, W.size)
            gradient = rows.T @ (p - is_label) + penalty[:, None] * W
            W -= np.linalg.solve(hessian + np.diag(penalty.repeat(classes)), gradient.ravel()).reshape(W.shape)
        return lambda X: np.c_[X, np.ones((len(X), int(bias)))] @ W

    return [fit(lam) for lam in lams]


def logreg_accuracies(
    X: Array,
    y: Array,
    X_test: Array,
    y_test: Array,
    lams: Array,
    *,
    used: Callable[[Array], Array] = np.copy,
    bias: bool = False,
    binary_factor: float = 1,
    **scoring: Any,
) -> tuple[Array, ...]:
    lams = used(lams) * (binary_factor if y.max() == 1 else 1)
    return score(lambda X, y: fit_logreg(X, y, lams, bias), (X, y), (X_test, y_test), **scoring)


LOGREG = Task(
    name="logreg_accuracies",
    description=f"""Logistic regression's training and test accuracy, for each penalty λ in lams.

{DATA}
Train with logreg_train(X, y, lam, objective=logreg_nll), which is imported for you.
It minimises the objective that you pass it, here your own, and returns a model.
The model's W is model.weights, which you may give to linear_predict. There is no bias term.
For a warm start, which is optional, add the argument start=W.
Return the pair (train, test), each with one accuracy for each λ, in the order of lams.""",
    returns=RETURNS,
    question="HW2-T3",
    make_cases=lambda rng: clear_cases(
        rng, fit_logreg, 0.01, {"lams": np.array([0.1, 10])}, {"lams": np.array([2, 50, 0.2])}
    ),
    imitate=logreg_accuracies,
    slips=[
        Slip("You fit a bias term, but HW2's model has none.", bias=True),
        Slip("You sort the penalties. Keep the order of lams.", used=np.sort),
        Slip("You sort the penalties. Keep the order of lams.", used=lambda lams: np.sort(lams)[::-1]),
        Slip("Your results are in reverse. Keep the order of lams.", used=np.flip),
        *(  # for two classes scikit-learn fits one weight vector, which doubles the penalty
            Slip(
                "You train with 1 / λ, as scikit-learn does with C=lam. Here a larger λ is a heavier penalty.",
                used=np.reciprocal,
                binary_factor=factor,
            )
            for factor in (1, 2)
        ),
        *(
            Slip("You train with the same λ every time.", used=used)
            for used in (lambda lams: 0 * lams + lams[0], lambda lams: 0 * lams + lams[-1], np.ones_like)
        ),
        Slip("You stop after the first λ. Is your `return` inside the loop?", used=lambda lams: lams[:1]),
        Slip("You keep only the last λ's result. Look at what is inside your loop.", used=lambda lams: lams[-1:]),
        ON_TEST_SET,
        *SCORING_SLIPS,
    ],
    blind_spots=SHAPE_SPOTS,
)


def fit_gnb(X: Array, y: Array, alphas: Array, sigmas: Array) -> list[Rule]:
    def rule(prior: Array, means: Array, sigma: float) -> Rule:
        return lambda rows: gnb.predict(prior, means, sigma, rows, choose=np.copy)

    models = [gnb.estimate(X, y, alpha) for alpha in alphas]
    return [rule(*model, sigma) for model in models for sigma in sigmas]


def gnb_accuracies(
    X: Array,
    y: Array,
    X_test: Array,
    y_test: Array,
    alphas: Array,
    sigmas: Array,
    *,
    count: Callable[[Array], Array] = np.copy,
    spread: Callable[[Array], Array] = np.copy,
    table: Callable[[Array], Array] = np.copy,
    **scoring: Any,
) -> tuple[Array, ...]:
    both = score(lambda X, y: fit_gnb(X, y, count(alphas), spread(sigmas)), (X, y), (X_test, y_test), **scoring)
    return tuple(table(each.reshape(len(alphas), len(sigmas))) for each in both)


GRIDS = [([0.0, 20], [0.5, 2, 4]), ([50.0, 1, 5], [3, 0.2]), ([0.5, 9], [1.5, 6])]
GNB = Task(
    name="gnb_accuracies",
    description=f"""Gaussian naive Bayes's training and test accuracy, for every α in alphas and σ in sigmas.

{DATA}
Return the pair (train, test), each of shape (len(alphas), len(sigmas)).
Entry [i, j] is the accuracy with alphas[i] and sigmas[j]. You may call gnb_estimate and gnb_predict.""",
    returns=RETURNS,
    question="HW2-T4",
    make_cases=lambda rng: clear_cases(
        rng, fit_gnb, 1e-4, *({"alphas": np.array(alphas), "sigmas": np.array(sigmas)} for alphas, sigmas in GRIDS)
    ),
    imitate=gnb_accuracies,
    slips=[
        Slip("Your rows and columns are swapped. Each α has a row, and each σ a column.", table=np.transpose),
        Slip("You return one long list. Make a table, with a row for each α.", table=np.ravel),
        Slip("All your rows hold the last α's results. Are they the same list?", table=lambda t: 0 * t + t[-1]),
        *(
            Slip("You use the same α in every row.", count=count)
            for count in (np.zeros_like, np.ones_like, lambda alphas: 0 * alphas + alphas[0])
        ),
        *(
            Slip("You use the same σ in every column.", spread=spread)
            for spread in (np.ones_like, lambda s: 0 * s + s[0], lambda s: 0 * s + s[-1])
        ),
        Slip("You use σ² where the standard deviation σ belongs.", spread=np.square),
        Slip("You treat each σ as a variance. It is a standard deviation.", spread=np.sqrt),
        ON_TEST_SET,
        *SCORING_SLIPS,
    ],
    blind_spots=SHAPE_SPOTS,
)

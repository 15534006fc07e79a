"""HW2's spherical Gaussian naive Bayes."""

from collections.abc import Callable, Iterator

import numpy as np

from helpers.arrays import Array

from .linear import highest
from .task import BlindSpot, Case, Slip, Task, labels, numbers, priors, sizes


def estimate(
    X: Array,
    y: Array,
    alpha: float,
    *,
    prior: Callable[[Array, float], Array] = lambda counts, alpha: (counts + alpha) / np.sum(counts + alpha),
    mean: Callable[[Array, Array, float], Array] = lambda rows, X, alpha: rows.mean(axis=0),
    by_appearance: bool = False,
    total_by_features: bool = False,
) -> tuple[Array, Array]:
    groups = [X[y == c] for c in (dict.fromkeys(y) if by_appearance else np.unique(y))]
    counts, means = np.array([len(rows) for rows in groups]), np.array([mean(rows, X, alpha) for rows in groups])
    return (counts + alpha) / (len(X) + alpha * X.shape[1]) if total_by_features else prior(counts, alpha), means


def estimate_cases(rng: np.random.Generator) -> Iterator[Case]:
    for (n, d, classes), alpha in zip(sizes(), [2.0] * 7 + [0.0] * 7 + [0.5] * 7, strict=True):
        yield {"X": numbers(rng, n, d), "y": labels(rng, n, classes), "alpha": alpha}


ESTIMATE = Task(
    name="gnb_estimate",
    description="""The class probabilities and class means of HW2's Gaussian naive Bayes.

X is (n, d), and y holds n class indices from 0 to C - 1, all present. alpha is the smoothing count α.
Return the pair (prior, means), of shapes (C,) and (C, d).""",
    returns=["the prior", "the means"],
    question="HW2-T4",
    make_cases=estimate_cases,
    imitate=estimate,
    slips=[
        Slip("Your prior ignores α.", prior=lambda n, a: n / n.sum()),
        Slip("Your prior always adds 1 to the counts, whatever α is.", prior=lambda n, a: (n + 1) / np.sum(n + 1)),
        Slip(
            "Your prior does not add up to 1: every class gains α, but your total gains it only once.",
            prior=lambda n, a: (n + a) / (n.sum() + a),
        ),
        Slip("You smooth twice: each count gains 2α.", prior=lambda n, a: (n + 2 * a) / np.sum(n + 2 * a)),
        Slip("You add α to each count, but not to the total.", prior=lambda n, a: (n + a) / n.sum()),
        Slip("You add α to the total, but not to each count.", prior=lambda n, a: n / np.sum(n + a)),
        Slip("Your total gains 1 for each class. It should gain α.", prior=lambda n, a: (n + a) / np.sum(n + 1)),
        Slip("Your total gains α for each feature. It should gain α for each class.", total_by_features=True),
        Slip("Your prior holds counts, not probabilities.", prior=lambda n, a: n + a),
        Slip("Your prior is the same for every class.", prior=lambda n, a: np.full(len(n), 1 / len(n))),
        Slip("You return the logarithm of the prior.", prior=lambda n, a: np.log((n + a) / np.sum(n + a))),
        Slip("You smooth the means too. α acts only on the prior.", mean=lambda r, X, a: r.sum(0) / (len(r) + a)),
        Slip("You divide each class's sum by n, not by the size of the class.", mean=lambda r, X, a: r.sum(0) / len(X)),
        Slip("You add up each class's rows, but never divide.", mean=lambda r, X, a: r.sum(0)),
        Slip("Each of your means is that of all the rows, not of one class.", mean=lambda r, X, a: X.mean(0)),
        Slip("You take each class's median, not its mean.", mean=lambda r, X, a: np.median(r, axis=0)),
        *(
            Slip("You average over the features too. Each feature needs its own mean.", mean=mean)
            for mean in (lambda r, X, a: r.mean(), lambda r, X, a: np.full(X.shape[1], r.mean()))
        ),
        Slip("Your classes come in the order in which y meets them. Row c should be class c.", by_appearance=True),
    ],
    blind_spots=[
        BlindSpot("It is right when α = 0, so look at the smoothing.", lambda case: case["alpha"] > 0),
        BlindSpot(
            "It is right with two classes, but can fail with more. Take C from y.", lambda case: case["y"].max() != 1
        ),
        BlindSpot(
            "It is right with four classes, but can fail with other numbers. Take C from y.",
            lambda case: case["y"].max() != 3,
        ),
    ],
)


def predict(
    prior: Array,
    means: Array,
    sigma: float,
    X: Array,
    *,
    weight: Callable[[Array], Array] = np.log,
    distance: Callable[[Array], Array] = lambda gaps: np.sum(gaps**2, axis=-1),
    divisor: Callable[[float], float] = lambda sigma: 2 * sigma**2,
    choose: Callable[[Array], Array] = highest,
    first: int = 0,
) -> Array:
    return choose(weight(prior) - distance(X[:, None] - means) / divisor(sigma)) + first


def predict_cases(rng: np.random.Generator) -> Iterator[Case]:
    """Single rows make short messages, and many rows tell the slips apart."""
    shapes = [(n, d, classes) for n in (1, 2, 4) for d, classes in [(1, 2), (3, 2), (2, 3)]] * 3
    for n, d, classes in [*shapes, (60, 2, 4), (60, 3, 3), (60, 5, 6)]:
        for sigma in 0.6, 1.0, 1.5, 3.0:
            prior, means, X = priors(rng, classes), numbers(rng, classes, d), numbers(rng, n, d)
            scores = np.sort(np.log(prior) - np.sum((X[:, None] - means) ** 2, axis=2) / (2 * sigma**2))
            if len(X := X[scores[:, -1] - scores[:, -2] > 1e-3]):
                yield {"prior": prior, "means": means, "sigma": sigma, "X": X}
    means, X = np.array([[0.0, 0], [3, 0], [0, 3]]), np.array([[9.0, 1], [1, 9], [-5, -5], [2, 0]])
    yield {"prior": np.array([0.5, 0.3, 0.2]), "means": means, "sigma": 0.01, "X": X}


PREDICT = Task(
    name="gnb_predict",
    description="""The most probable class of each row of X, under HW2's Gaussian naive Bayes.

prior is (C,), means is (C, d), and X is (n, d).
sigma is the standard deviation σ of every feature in every class. It may be as small as 0.01.
Return n class indices, from 0 to C - 1.""",
    returns=["the class indices"],
    question="HW2-T4",
    make_cases=predict_cases,
    imitate=predict,
    slips=[
        Slip("You choose the nearest mean, and ignore the prior.", weight=np.zeros_like),
        Slip("You add the prior itself to a log density. It needs a logarithm too.", weight=np.copy),
        Slip("The log prior has the wrong sign, so you favour the rare classes.", weight=lambda p: -np.log(p)),
        Slip("You use σ where the variance σ² belongs.", divisor=lambda sigma: 2 * sigma),
        Slip("Your squared distance counts twice too much: the density's 2 is missing.", divisor=lambda s: s**2),
        Slip("You square the 2 together with σ.", divisor=lambda sigma: 4 * sigma**2),
        Slip("You multiply by σ² where you should divide. Check your brackets.", divisor=lambda sigma: 2 / sigma**2),
        *(Slip("Your predictions do not depend on σ.", divisor=lambda _, fixed=fixed: fixed) for fixed in (1, 2)),
        Slip("The distance has the wrong sign, so you favour far means.", divisor=lambda sigma: -2 * sigma**2),
        Slip("You use the distance, not its square.", distance=lambda gaps: np.linalg.norm(gaps, axis=-1)),
        Slip("You add up absolute differences, not squared ones.", distance=lambda gaps: abs(gaps).sum(-1)),
        Slip("You square the sum of the differences, not each one.", distance=lambda gaps: gaps.sum(-1) ** 2),
        Slip(
            "The prior counts d times too much: you add it for each feature, or you average over the features.",
            distance=lambda gaps: np.mean(gaps**2, axis=-1),
        ),
        Slip("You choose the least probable class, not the most probable.", choose=lambda s: s.argmin(axis=1)),
        Slip("You return all the scores. One step is left: choose a class in each row.", choose=lambda s: s),
        Slip("You find the best row for each class, not the best class for each row.", choose=lambda s: s.argmax(0)),
        Slip("You count the classes from 1, as the handout does. Here they start at 0.", first=1),
    ],
    blind_spots=[
        BlindSpot(
            "It is wrong only when σ is tiny. There every density rounds to 0, and a logarithm taken afterwards "
            "comes too late. Write the log density itself, without exp.",
            lambda case: case["sigma"] < 0.1,
            is_extreme=True,
        ),
        BlindSpot("It is right when σ = 1, so look at how you use σ.", lambda case: case["sigma"] != 1),
        BlindSpot(
            "It is right with two features, but can fail with other numbers. Take d from X.",
            lambda case: case["X"].shape[1] != 2,
        ),
    ],
)

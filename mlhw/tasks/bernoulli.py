"""A1's naive Bayes for binary features."""

from collections.abc import Callable, Iterator

import numpy as np
from scipy.special import log_softmax, logsumexp, softmax

from helpers.arrays import Array

from .task import BlindSpot, Case, Slip, Task, bits, labels, priors, sizes

TWICE = "You smooth twice. The extra cases are the smoothing: add either those rows or their counts, not both."


def estimate(
    X: Array,
    y: Array,
    *,
    prior: Callable[[Array], Array] = lambda sizes: (sizes + 2) / np.sum(sizes + 2),
    eta: Callable[[Array, Array], Array] = lambda on, sizes: (on + 1) / (sizes + 2),
) -> tuple[Array, Array]:
    is_label = np.eye(y.max() + 1)[y]
    class_sizes = is_label.sum(axis=0)
    return prior(class_sizes), eta(is_label.T @ X, class_sizes[:, None])


def estimate_cases(rng: np.random.Generator) -> Iterator[Case]:
    for n, d, classes in sizes():
        yield {"X": bits(rng, n, d), "y": labels(rng, n, classes)}


ESTIMATE = Task(
    name="bernoulli_estimate",
    description="""The class probabilities and feature probabilities of A1's naive Bayes.

X is (n, d) and holds 0.0 or 1.0. y holds n class indices from 0 to C - 1, all present. C may exceed 2.
Each class gains two extra training cases: one with every feature off, and one with every feature on.
Return the pair (prior, eta), of shapes (C,) and (C, d). eta[k, i] is p(x_i = 1 | y = k).""",
    returns=["the prior", "eta"],
    question="A1-3.2a",
    make_cases=estimate_cases,
    imitate=estimate,
    slips=[
        Slip(
            "You leave out the extra cases.", prior=lambda sizes: sizes / sizes.sum(), eta=lambda on, sizes: on / sizes
        ),
        Slip("Your prior leaves out the extra cases. They count there too.", prior=lambda n: n / n.sum()),
        Slip("In your prior each class gains one extra case. It gains two.", prior=lambda n: (n + 1) / np.sum(n + 1)),
        *(
            Slip("Your prior does not add up to 1: the counts and the total must gain the same cases.", prior=prior)
            for prior in (
                lambda n: (n + 2) / n.sum(),
                lambda n: (n + 2) / (n.sum() + 2),
                lambda n: (n + 1) / np.sum(n + 2),
                lambda n: n / np.sum(n + 2),
            )
        ),
        Slip("Your total gains 4 cases, which is right only for two classes.", prior=lambda n: (n + 2) / (n.sum() + 4)),
        Slip("Your prior holds counts, not probabilities.", prior=lambda n: n + 2),
        Slip("Your eta leaves out the extra cases, so it can be 0 or 1.", eta=lambda on, n: on / n),
        Slip("Your eta counts the all-on case, but not the all-off one.", eta=lambda on, n: (on + 1) / (n + 1)),
        Slip("In your eta the class does not grow by its extra cases.", eta=lambda on, n: (on + 1) / n),
        Slip("In your eta the all-on case switches nothing on.", eta=lambda on, n: on / (n + 2)),
        Slip("In your eta both extra cases have the feature on. Only one does.", eta=lambda on, n: (on + 2) / (n + 2)),
        Slip("In your eta each class gains four cases. It gains two.", eta=lambda on, n: (on + 1) / (n + 4)),
        Slip(TWICE, eta=lambda on, n: (on + 2) / (n + 4)),
        *(
            Slip(TWICE, prior=lambda n, gain=gain: (n + gain) / np.sum(n + gain), **eta)
            for gain in (3, 4)
            for eta in ({}, {"eta": lambda on, n: (on + 2) / (n + 4)})
        ),
        Slip(
            "Your eta's denominator gains one case for each class. It should always gain two.",
            eta=lambda on, n: (on + 1) / (n + len(n)),
        ),
        *(
            Slip("Your eta divides by all the training cases, not by those of the class.", eta=eta)
            for eta in (lambda on, n: (on + 1) / np.sum(n + 2), lambda on, n: (on + 1) / (n.sum() + 2))
        ),
        Slip(
            "Each row of your eta adds up to 1, as for word counts. Here each feature is on or off by itself.",
            eta=lambda on, n: (on + 1) / np.sum(on + 1, axis=1, keepdims=True),
        ),
        Slip("Your eta is the chance that a feature is off, not on.", eta=lambda on, n: 1 - (on + 1) / (n + 2)),
    ],
    blind_spots=[
        BlindSpot(
            "It is right with two classes, but can fail with more. Take C from y.", lambda case: case["y"].max() != 1
        )
    ],
)


def posterior(
    prior: Array,
    eta: Array,
    X: Array,
    *,
    weight: Callable[[Array], Array] = np.log,
    on: Callable[[Array], Array] = np.log,
    off: Callable[[Array], Array] = lambda eta: np.log(1 - eta),
    normalise: Callable[[Array], Array] = lambda joint: log_softmax(joint, axis=1),
    prior_comes_last: bool = False,
) -> Array:
    likelihood = X @ on(eta).T + (1 - X) @ off(eta).T
    return weight(prior) + normalise(likelihood) if prior_comes_last else normalise(weight(prior) + likelihood)


def posterior_cases(rng: np.random.Generator) -> Iterator[Case]:
    for n, d, classes in [*sizes(), (1, 3, 2)]:
        yield {"prior": priors(rng, classes), "eta": rng.integers(1, 10, (classes, d)) / 10, "X": bits(rng, n, d)}
    for other in 0.002, 0.9:
        eta, X = np.repeat([[0.001], [other]], 185, axis=1), np.repeat([[1.0], [0], [1]], 185, axis=1)
        yield {"prior": np.array([0.4, 0.6]), "eta": eta, "X": X}


POSTERIOR = Task(
    name="bernoulli_log_posterior",
    description="""log p(y = k | x) under A1's naive Bayes, for each row of X and each class k.

prior is (C,), eta is (C, d), and X is (n, d) and holds 0.0 or 1.0.
Return natural logarithms, of shape (n, C). They must stay finite and right with hundreds of features.""",
    returns=["the log posterior"],
    question="A1-3.2c",
    make_cases=posterior_cases,
    imitate=posterior,
    slips=[
        Slip("You return log p(x, y). Bayes' rule has one more step to log p(y | x).", normalise=np.copy),
        Slip("You return probabilities, not their logarithms.", normalise=lambda joint: softmax(joint, axis=1)),
        Slip("You normalise over the examples, not over the classes.", normalise=lambda j: log_softmax(j, axis=0)),
        Slip("You normalise the whole table at once. Each row needs its own sum.", normalise=log_softmax),
        Slip(
            "You subtract each row's largest value, so its probabilities do not add up to 1.",
            normalise=lambda joint: joint - joint.max(axis=1, keepdims=True),
        ),
        *(
            Slip("You normalise by a sum of logarithms. It is the probabilities that add up to 1.", normalise=normalise)
            for normalise in (lambda j: j - j.sum(1, keepdims=True), lambda j: j / j.sum(1, keepdims=True))
        ),
        Slip(
            "You divide by log p(x). Dividing probabilities means subtracting their logarithms.",
            normalise=lambda joint: joint / logsumexp(joint, axis=1, keepdims=True),
        ),
        *(
            Slip(
                f"You use logarithms to base {base}. Use natural ones.",
                normalise=lambda joint, base=base: log_softmax(joint, axis=1) / np.log(base),
            )
            for base in (2, 10)
        ),
        Slip("Your evidence p(x) leaves out the prior. It is the sum of p(k) p(x | k).", prior_comes_last=True),
        Slip("You leave out the prior.", weight=np.zeros_like),
        Slip("You add the prior itself to a log likelihood. It needs a logarithm too.", weight=np.copy),
        Slip("You count only the features that are on. One that is off is evidence too.", off=np.zeros_like),
        Slip("For a feature that is off, you take the logarithm before subtracting.", off=lambda eta: 1 - np.log(eta)),
        Slip("You swap the features that are on with those that are off.", on=lambda e: np.log(1 - e), off=np.log),
    ],
    blind_spots=[
        BlindSpot(
            "It is wrong only with many features. There a product of probabilities rounds to 0, and a logarithm "
            "taken afterwards comes too late. Stay with logarithms throughout (the log-sum-exp trick), "
            "and do not clip.",
            lambda case: case["X"].shape[1] > 100,
            is_extreme=True,
        ),
        BlindSpot(
            "It is right with two classes, but can fail with more. Take C from prior.",
            lambda case: len(case["prior"]) != 2,
        ),
    ],
)

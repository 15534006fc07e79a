"""Inputs as large as the real data, which catch a function that uses only some of its rows or features.

They are tried once a function is right on the small ones, and plain loops get through them in a few seconds.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import log_softmax

from helpers.arrays import Array

from .task import bits, labels, numbers, priors

ROWS, TEST_ROWS, FEATURES, CLASSES = 1276, 850, 22, 10  # of the cardiotocography data
MAILS, TEST_MAILS, WORDS = 1000, 4000, 185
Arguments = tuple[Any, ...]


@dataclass(frozen=True)
class RealSize:
    """The experiments do about `workload` times the work of the first call. It is 0 where loops are quick."""

    calls: Callable[[np.random.Generator], list[Arguments]]
    workload: float = 0


def cardio(rng: np.random.Generator) -> tuple[Array, Array]:
    return numbers(rng, ROWS, FEATURES), labels(rng, ROWS, CLASSES)


def mails(rng: np.random.Generator) -> tuple[Array, Array]:
    return bits(rng, MAILS, WORDS), labels(rng, MAILS, 2)


def clusters(rng: np.random.Generator) -> tuple[Array, ...]:
    """A training and a test set, class by class, with some stray labels. No row is near a boundary."""
    centres, sets = 2 * np.eye(FEATURES)[::-1][:CLASSES], list[Array]()
    for n in ROWS, TEST_ROWS:
        home = np.sort(rng.integers(CLASSES, size=n))
        is_stray = rng.random(n) < home / 40
        X = centres[home] + rng.integers(-1, 2, (n, FEATURES)) / 8  # so the perceptron's sums are exact
        sets += [X, np.where(is_stray, rng.integers(CLASSES, size=n), home)]
    return tuple(sets)


def neighbours(rng: np.random.Generator) -> list[Arguments]:
    """Plain loops would need minutes for every test e-mail, so the many queries meet only a few rows."""
    X, y = bits(rng, MAILS, WORDS), rng.integers(3, size=MAILS)
    many_queries = np.eye(3), np.arange(3), np.eye(3)[rng.integers(3, size=TEST_MAILS)], 1, rng
    return [(X, y, X[-12:], 1, rng), (X, y, bits(rng, 12, WORDS), 29, rng), many_queries]


def twins(rng: np.random.Generator) -> list[Arguments]:
    """All the rows, and then all the features: both at once would take plain loops a minute.

    Each row's nearest is its twin, so no draw matters. Only the last twins have different labels.
    """
    calls = []
    for pairs, width in (MAILS // 2, 9), (20, WORDS):
        patterns = np.arange(pairs)[:, None] >> np.arange(9) & 1
        X, y = np.c_[np.zeros((pairs, width - 9)), patterns].repeat(2, axis=0), rng.integers(2, size=pairs).repeat(2)
        y[-pairs // 2 :: 2] ^= 1
        calls.append((X, y, np.array([1]), rng))
    return calls


def gaussians(rng: np.random.Generator) -> Arguments:
    """Means, variances, X and y. Each density is near 1, so that even their product does not round to 0."""
    means, y = numbers(rng, 2, 2), (rng.random(ROWS) < 0.1).astype(int)
    return means, np.full((2, 2), 0.05), rng.normal(means[y], 0.25), y


# Fitting 13 values of λ calls logreg_nll some hundreds of times, and so does maximise with l1_log_likelihood.
# A grid of α and σ has about 50 cells. A1 tries 15 values of K, on 5,000 e-mails.
REAL_SIZE = {
    "linear_predict": RealSize(lambda rng: [(rng.normal(size=(FEATURES, CLASSES)), cardio(rng)[0])]),
    "noisy_labels": RealSize(lambda rng: [(labels(rng, ROWS, 4), 0.5, rng)]),
    "perceptron_update": RealSize(
        lambda rng: [(rng.normal(size=(FEATURES, CLASSES)), numbers(rng, FEATURES), label) for label in (0, 9)]
    ),
    "perceptron_curves": RealSize(lambda rng: [(*clusters(rng), 2, ROWS)]),
    "logreg_nll": RealSize(lambda rng: [(numbers(rng, FEATURES, CLASSES), *cardio(rng), 1.0)], workload=500),
    "logreg_accuracies": RealSize(lambda rng: [(*clusters(rng), np.array([30.0]))]),
    "gnb_estimate": RealSize(lambda rng: [(*cardio(rng), 1.0)]),
    "gnb_predict": RealSize(
        lambda rng: [(priors(rng, CLASSES), rng.normal(size=(CLASSES, FEATURES)), 2.0, cardio(rng)[0])], workload=80
    ),
    "gnb_accuracies": RealSize(lambda rng: [(*clusters(rng), np.array([1.0]), np.array([0.5]))]),
    "knn_classify": RealSize(neighbours, workload=6000),
    "knn_leave_one_out": RealSize(twins, workload=50),
    "bernoulli_estimate": RealSize(lambda rng: [mails(rng)]),
    "extremes": RealSize(lambda rng: [(np.sort(rng.normal(size=WORDS)), 5)]),
    "bernoulli_log_posterior": RealSize(
        lambda rng: [(priors(rng, 2), rng.uniform(0.2, 0.8, (2, WORDS)), bits(rng, TEST_MAILS, WORDS))]
    ),
    "score_posteriors": RealSize(
        lambda rng: [(log_softmax(rng.normal(size=(TEST_MAILS, 2)), axis=1), np.sort(labels(rng, TEST_MAILS, 2)))]
    ),
    "l1_log_likelihood": RealSize(lambda rng: [(numbers(rng, WORDS + 1, 2) / 10, *mails(rng), 0.01)], workload=500),
    "gnb_log_likelihood": RealSize(lambda rng: [(np.array([0.9, 0.1]), *gaussians(rng))]),
    "gnb_derivatives": RealSize(lambda rng: [gaussians(rng)]),
    "gnb_mle": RealSize(lambda rng: [cardio(rng)]),
}

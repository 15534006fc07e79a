"""Independent calculations and tidy tables that several tests compare the package with."""

from collections.abc import Iterable
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.optimize import nnls
from scipy.spatial.distance import cdist

from helpers import Split, gnb_accuracies, perceptron_curves
from helpers.arrays import Array
from helpers.fast.newton_l1 import violations
from helpers.models.base import ProbabilisticClassifier
from helpers.models.checks import as_labels, as_matrix, as_queries, as_training_set
from helpers.models.logreg import LogisticModel
from helpers.models.logreg_l1 import l1_log_likelihood
from helpers.theory import _score_gaps


def log_likelihoods(model: ProbabilisticClassifier, X: Array, y: Array) -> Array:
    """log p(y_i | x_i) for each row; −∞ where the model never saw the label."""
    return np.where(y[:, None] == model.classes, model.predict_log_proba(X), -np.inf).max(axis=1)


def l1_violation(model: LogisticModel, X: ArrayLike, y: ArrayLike, lam: float) -> float:
    """How far the model is from meeting the optimality conditions. Zero proves that it is a global optimum.

    The loss's gradient must be 0 for a bias, −λ sign(θ) for a non-zero weight, and within ±λ for a zero one.
    """
    X, _, index = as_training_set(as_queries(X, len(model.weights), model.feature_names), y)
    theta = np.vstack([model.intercept, model.weights])
    _, gradient = l1_log_likelihood(theta, X, index, lam=0)
    return float(violations(theta.T, -gradient.T, np.r_[0, np.full(X.shape[1], lam)]).max())


def nearest_by_definition(X: Array, query: Array, k: int, rng: np.random.Generator) -> Array:
    """The k rows of X nearest to one query, in order, with ties in random order."""
    distances = np.sum((X - query) ** 2, axis=1)
    shuffled = rng.permutation(len(X))
    return shuffled[np.argsort(distances[shuffled], kind="stable")][:k]


def expected_knn(split: Split, ks: Iterable[int]) -> pd.DataFrame:
    """The exact mean error over all tie-breaks, with its standard deviation in `loo_sd` and `test_sd`."""
    ks = sorted(set(ks))
    table = pd.DataFrame(index=pd.Index(ks, name="k"))
    for part, test in {"loo": None, "test": split.test}.items():
        chances = knn_error_chances(*split.train, ks, test)
        table[part] = chances.mean(axis=1)
        table[f"{part}_sd"] = np.sqrt(np.sum(chances * (1 - chances), axis=1)) / chances.shape[1]
    return table


def knn_error_chances(
    X: ArrayLike, y: ArrayLike, ks: ArrayLike, test: tuple[ArrayLike, ArrayLike] | None = None
) -> Array:
    """The chance, over the random tie-breaks, that k-NN errs on each query: (len(ks), number of queries).

    The queries are `test`, or else each training row in turn, left out. It needs two classes and odd K.
    Rows nearer than the K-th always vote. The other seats are drawn without replacement from the rows at
    exactly that distance, so the number of wrong votes among them is hypergeometric.
    """
    from scipy.stats import hypergeom  # slow to import

    X, classes, index = as_training_set(X, y)
    ks = np.ravel(ks)[:, None]
    if len(classes) != 2 or (ks % 2 != 1).any() or not 0 < ks.min() <= ks.max() <= len(X) - (test is None):
        raise ValueError("The exact error needs two classes, and odd K no larger than the number of neighbours.")
    queries = X if test is None else as_matrix(test[0], "The test set", X.shape[1])
    truth = as_labels(y if test is None else test[1], len(queries))
    labels, counts = classes[index], []
    for row, (query, label) in enumerate(zip(queries, truth, strict=True)):
        distances = cdist([query], X, "sqeuclidean")[0]
        if test is None:
            distances[row] = np.inf
        everyone, wrong = np.sort(distances), np.sort(distances[labels != label])
        kth = everyone[ks[:, 0] - 1]
        counts.append([group.searchsorted(kth, side) for group in (everyone, wrong) for side in ("left", "right")])
    nearer, within, wrong_nearer, wrong_within = np.transpose(counts, (1, 2, 0))
    draws = np.stack([ks // 2 - wrong_nearer, within - nearer, wrong_within - wrong_nearer, ks - nearer])
    distinct, position = np.unique(draws.reshape(4, -1), axis=1, return_inverse=True)  # hypergeom is slow
    return hypergeom.sf(*distinct)[position].reshape(nearer.shape)


def simulate_bayes_rule(pair: tuple[Any, Any], size: int, sets: int, seed: int) -> dict[str, float]:
    """The error of "the higher density wins", and the share of sets of `size` cases on which it makes none.

    `pair` holds the SciPy distributions of two equally likely classes. A tie goes to class 0.
    """
    rng = np.random.default_rng(seed)
    y = rng.integers(2, size=(sets, size))
    x0, x1 = (density.rvs(y.shape, random_state=rng) for density in pair)
    x = np.where(y == 0, x0, x1)
    wrong = (pair[1].pdf(x) > pair[0].pdf(x)) != y
    return {"Simulated error": wrong.mean(), "Sets with no error": np.mean(~wrong.any(axis=1))}


def sweep_perceptron(split, epochs=10, every=1):
    """Accuracy at the start, where every guess is class 0, and then after every `every` examples."""
    curves = perceptron_curves(*split.train, *split.test, epochs, every)
    train, test = (
        np.r_[np.mean(y == 0), curve] for y, curve in zip((split.y_train, split.y_test), curves, strict=True)
    )
    seen = every * np.arange(len(train))
    return pd.DataFrame({"seen": seen, "epochs": seen / len(split.y_train), "train": train, "test": test})


def sweep_gnb(split, alphas, sigmas):
    """A row for each α and σ."""
    train, test = gnb_accuracies(*split.train, *split.test, alphas, sigmas)
    settings = pd.DataFrame(product(alphas, sigmas), columns=["alpha", "sigma"])
    return settings.assign(train=train.ravel(), test=test.ravel())


def margin(X: ArrayLike, y: ArrayLike) -> float:
    """γ: the largest, over W with ‖W‖_F = 1, of the smallest lead of a true class over a rival.

    The shortest W with every lead at least 1 is a least-distance program, solved through its dual.
    """
    gaps, _ = _score_gaps(X, y)
    system = np.vstack([gaps.T, np.ones(len(gaps))])
    weights, distance = nnls(system, np.eye(len(system))[-1])
    if distance < 1e-10:
        raise ValueError("The data are not separable, so they have no margin.")
    W = gaps.T @ weights
    return float((gaps @ W).min() / np.linalg.norm(W))


def mistake_bound(X: ArrayLike, y: ArrayLike) -> float:
    """2R²/γ², the most mistakes that the multiclass perceptron can make. R is the longest row's length."""
    return float(2 * np.sum(as_matrix(X) ** 2, axis=1).max() / margin(X, y) ** 2)

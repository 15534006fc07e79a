"""The experiments that the handouts ask for, as plain loops around the classifiers."""

from collections.abc import Sequence

import numpy as np
from scipy.spatial.distance import cdist

from .arrays import Array
from .models.base import linear_predict
from .models.gnb import gnb_estimate, gnb_predict
from .models.logreg import logreg_nll, logreg_train
from .models.perceptron import perceptron_update


def perceptron_curves(X: Array, y: Array, X_test: Array, y_test: Array, epochs: int, every: int) -> tuple[Array, Array]:
    """The training and the test accuracy after every `every`-th example, counted across epochs.

    The run starts from W = 0 and takes the rows in order. There is no entry for W = 0.
    """
    W = np.zeros((X.shape[1], y.max() + 1))
    train, test, seen = [], [], 0
    for _ in range(epochs):
        for x, label in zip(X, y, strict=True):
            W = perceptron_update(W, x, label)
            seen += 1
            if seen % every == 0:
                train.append(np.mean(linear_predict(W, X) == y))
                test.append(np.mean(linear_predict(W, X_test) == y_test))
    return np.array(train), np.array(test)


def logreg_accuracies(X: Array, y: Array, X_test: Array, y_test: Array, lams: Sequence[float]) -> tuple[Array, Array]:
    """The training and the test accuracy of logistic regression for each λ, in the order given."""
    train, test, W = [], [], None
    for lam in lams:
        model = logreg_train(X, y, lam, start=W, objective=logreg_nll)
        W = model.weights  # a warm start for the next fit
        train.append(np.mean(model.predict(X) == y))
        test.append(np.mean(model.predict(X_test) == y_test))
    return np.array(train), np.array(test)


def gnb_accuracies(
    X: Array, y: Array, X_test: Array, y_test: Array, alphas: Sequence[float], sigmas: Sequence[float]
) -> tuple[Array, Array]:
    """The training and the test accuracy of Gaussian naive Bayes, each with a row per α and a column per σ."""
    train = np.zeros((len(alphas), len(sigmas)))
    test = np.zeros((len(alphas), len(sigmas)))
    for i, alpha in enumerate(alphas):
        prior, means = gnb_estimate(X, y, alpha)
        for j, sigma in enumerate(sigmas):
            train[i, j] = np.mean(gnb_predict(prior, means, sigma, X) == y)
            test[i, j] = np.mean(gnb_predict(prior, means, sigma, X_test) == y_test)
    return train, test


def knn_leave_one_out(X: Array, y: Array, ks: Sequence[int], rng: np.random.Generator) -> Array:
    """For each K, the share of rows that the K nearest of the other rows label wrongly.

    Ties are settled as in `knn_classify`. The row that is left out does not count towards the size of its class.
    """
    errors = np.zeros(len(ks))
    for i in range(len(X)):
        distances = cdist([X[i]], X, "sqeuclidean")[0]
        by_distance = np.lexsort((rng.random(len(X)), distances))  # one sort serves every K
        labels = y[by_distance[by_distance != i]]  # of the other rows, nearest first
        class_sizes = np.bincount(labels)
        for j, k in enumerate(ks):
            votes = np.bincount(labels[:k], minlength=len(class_sizes))
            tied = votes == votes.max()
            if (tied * class_sizes).argmax() != y[i]:
                errors[j] += 1
    return errors / len(X)


def extremes(values: Array, count: int) -> tuple[Array, Array]:
    """The indices of the `count` largest values, largest first; and of the `count` smallest, smallest first.

    Of equal values, the one with the lower index comes first.
    """
    largest = np.argsort(-values, kind="stable")[:count]
    smallest = np.argsort(values, kind="stable")[:count]
    return largest, smallest


def score_posteriors(log_posterior: Array, y: Array) -> tuple[float, Array]:
    """The error rate, and the mean of log p(y | x) over the rows of each true class, shape (C,).

    `log_posterior` is (n, C). The prediction is the most probable class, and ties go to the lowest index.
    """
    error = np.mean(log_posterior.argmax(axis=1) != y)
    means = [log_posterior[y == k, k].mean() for k in range(log_posterior.shape[1])]
    return float(error), np.array(means)

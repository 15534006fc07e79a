"""Each classifier with the settings to choose among, in one shape, so that all are tuned by the same code."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import Any

import numpy as np

from ..arrays import Array
from ..models.base import Classifier
from ..models.checks import as_labels, as_queries, require_positive
from ..models.gnb import gnb_predict, gnb_train
from ..models.logreg import logreg_path, logreg_train
from ..models.perceptron import perceptron_path, perceptron_train

PERCEPTRON = "Perceptron"
AVERAGED_PERCEPTRON = "Averaged perceptron"
LOGREG = "L2 logistic regression"
LOGREG_L1 = "L1 logistic regression"
GNB = "Gaussian naive Bayes"
BERNOULLI_NB = "Bernoulli naive Bayes"
NEIGHBOURS = "k-NN"
BASELINE = "Majority class"

Setting = dict[str, Any]


@dataclass(frozen=True)
class Family:
    """`train(X, y, **setting)` makes one model. Of settings that score alike, the earliest is chosen.

    `shortcut(X, y, queries, truth)` is an optional faster way to `hits`.
    """

    name: str
    settings: Sequence[Setting]
    train: Callable[..., Classifier]
    shortcut: Callable[[Array, Array, Array, Array], Array] | None = None

    def hits(self, X: Array, y: Array, queries: Array, truth: Array) -> Array:
        """Whether each setting's model gets each query right, shape (settings, queries)."""
        if self.shortcut:
            return self.shortcut(X, y, queries, truth)
        return hits_of((self.train(X, y, **setting) for setting in self.settings), queries, truth)


def perceptron_family(epochs: Iterable[float], intercept: bool = False, averaged: bool = False) -> Family:
    epochs = sorted(set(epochs))
    return Family(
        AVERAGED_PERCEPTRON if averaged else PERCEPTRON,
        [{"epochs": e} for e in epochs],
        partial(perceptron_train, intercept=intercept, averaged=averaged),
        lambda X, y, *test: hits_of(perceptron_path(X, y, epochs, intercept=intercept, averaged=averaged), *test),
    )


def logreg_family(lams: Iterable[float], intercept: bool = False) -> Family:
    lams = sorted(set(lams), reverse=True)
    return Family(
        LOGREG,
        [{"lam": lam} for lam in lams],
        partial(logreg_train, intercept=intercept),
        lambda X, y, *test: hits_of(logreg_path(X, y, lams, intercept), *test),
    )


def gnb_family(alphas: Iterable[float], sigmas: Iterable[float]) -> Family:
    alphas, sigmas = list(dict.fromkeys(alphas)), list(dict.fromkeys(sigmas))
    settings = [{"alpha": alpha, "sigma": sigma} for alpha, sigma in product(alphas, sigmas)]

    def hits(X: Array, y: Array, queries: Array, truth: Array) -> Array:
        """σ plays no part in the estimates, so one fit for each α is enough."""
        for sigma in sigmas:
            require_positive("sigma", sigma)
        fits = [gnb_train(X, y, alpha, sigma=1) for alpha in alphas]
        rows = as_queries(queries, fits[0].means.shape[1], fits[0].feature_names)
        predicted = [gnb_predict(fit.prior, fit.means, sigma, rows) for fit, sigma in product(fits, sigmas)]
        return fits[0].classes[np.array(predicted)] == as_labels(truth, len(rows))

    return Family(GNB, settings, gnb_train, hits)


def hits_of(models: Iterable[Classifier], queries: Array, truth: Array) -> Array:
    return np.array([model.predict(queries) == truth for model in models])

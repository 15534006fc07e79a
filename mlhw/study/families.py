"""Each classifier with the settings to choose among, in one shape, so that all are tuned by the same code."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from helpers.arrays import Array
from helpers.experiments.names import BERNOULLI_NB, GNB, LOGREG, LOGREG_L1, NEIGHBOURS, PERCEPTRON
from helpers.experiments.scores import Setting
from helpers.models.base import Classifier
from helpers.models.bernoulli_nb import bernoulli_nb_train
from helpers.models.gnb import gnb_mle_train
from helpers.models.knn import knn_predict, knn_train
from helpers.models.logreg import logreg_path, logreg_train
from helpers.models.logreg_l1 import logreg_l1_path, logreg_l1_train
from helpers.models.perceptron import perceptron_path, perceptron_train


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


def hits_of(models: Iterable[Classifier], queries: Array, truth: Array) -> Array:
    return np.array([model.predict(queries) == truth for model in models])


def perceptron_family(epochs: Iterable[float]) -> Family:
    epochs = sorted(set(epochs))
    return Family(
        PERCEPTRON,
        [{"epochs": e} for e in epochs],
        partial(perceptron_train, intercept=True),
        lambda X, y, *test: hits_of(perceptron_path(X, y, epochs, intercept=True), *test),
    )


def logreg_family(lams: Iterable[float]) -> Family:
    lams = sorted(set(lams), reverse=True)
    return Family(
        LOGREG,
        [{"lam": lam} for lam in lams],
        partial(logreg_train, intercept=True),
        lambda X, y, *test: hits_of(logreg_path(X, y, lams, intercept=True), *test),
    )


def logreg_l1_family(lams: Iterable[float]) -> Family:
    lams = sorted(set(lams), reverse=True)
    settings = [{"lam": lam} for lam in lams]
    return Family(LOGREG_L1, settings, logreg_l1_train, lambda X, y, *test: hits_of(logreg_l1_path(X, y, lams), *test))


def gnb_mle_family() -> Family:
    return Family(GNB, [{"tied": True}, {"tied": False}], gnb_mle_train)


def bernoulli_nb_family() -> Family:
    return Family(BERNOULLI_NB, [{}], bernoulli_nb_train)


def knn_family(ks: Iterable[int], seed: int = 0) -> Family:
    ks = sorted(set(ks), reverse=True)
    return Family(
        NEIGHBOURS,
        [{"k": k} for k in ks],
        partial(knn_train, seed=seed),
        lambda X, y, queries, truth: knn_predict(X, y, queries, ks, seed) == truth,
    )

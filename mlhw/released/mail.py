"""Tables and altered copies of a set of e-mails, in which label 0 is ham and label 1 is spam."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from helpers.arrays import Array
from helpers.datasets.split import Split
from helpers.experiments.families import NEIGHBOURS
from helpers.experiments.scores import Result
from helpers.models.base import ProbabilisticClassifier
from helpers.models.knn import knn_predict
from helpers.statistics import Rate

from .scores import log_likelihood_by_class


def word_counts(mail: Split, words: Sequence[str]) -> pd.DataFrame:
    """How many training e-mails of each label (rows) contain each word (columns)."""
    bits = pd.DataFrame(mail.X_train.astype(int), columns=mail.feature_names)
    return bits[list(words)].groupby(mail.y_train).sum().rename_axis("Label")


def by_k(votes: pd.DataFrame, truth: Array) -> dict[int, Result]:
    """k-NN's result for each K, from a table of its predictions with a column per K."""
    return {k: Result(NEIGHBOURS, truth, votes[k].to_numpy()) for k in votes}


def knn_on_test(mail: Split, ks: Sequence[int], seed: int) -> dict[int, Result]:
    """k-NN's results on the test e-mails. It takes the fast search, whose tie-breaks are a draw of their own."""
    return by_k(pd.DataFrame(knn_predict(*mail.train, mail.X_test, ks, seed).T, columns=ks), mail.y_test)


def performance(model: ProbabilisticClassifier, mail: Split) -> pd.DataFrame:
    """For the training and the test set: the errors, and the mean log p(y | x) of each class."""
    errors = [Rate.of(model.predict(X) != y) for X, y in (mail.train, mail.test)]
    columns = {"Errors": [error.count for error in errors], "Error rate": errors}
    means = log_likelihood_by_class(model, mail).T.add_prefix("Mean on ")
    return pd.DataFrame(columns, index=means.index).join(means).rename_axis("Set")


def shuffle_within_classes(X: Array, y: Array, seed: int) -> Array:
    """Each column shuffled on its own within each class, which makes the features conditionally independent."""
    rng, shuffled = np.random.default_rng(seed), X.copy()
    for label in np.unique(y):
        shuffled[y == label] = rng.permuted(X[y == label], axis=0)
    return shuffled

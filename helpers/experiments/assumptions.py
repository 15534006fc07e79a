"""What the assumptions of spherical naive Bayes cost, found by dropping them in turn."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
import pandas as pd

from ..arrays import Array
from ..datasets.split import Split
from ..models.base import Classifier
from ..models.gnb import gnb_mle_train, gnb_train
from .families import GNB, Family

NO_SPREAD = 1e-9  # a constant or repeated feature leaves a direction with no spread


def drop_assumptions(split: Split) -> pd.DataFrame:
    """`train` and `test` accuracy with one spread, a spread for each feature, and correlations too."""
    X, y = split.train
    residuals = X - pd.DataFrame(X).groupby(y).transform("mean").to_numpy()
    variances, directions = np.linalg.eigh(np.cov(residuals.T))
    kept = variances > NO_SPREAD
    whiten = directions[:, kept] / np.sqrt(variances[kept])

    def scores(model: Classifier, train: Array, test: Array) -> list[float]:
        return [np.mean(model.predict(train) == y), np.mean(model.predict(test) == split.y_test)]

    rows = {
        "spherical": scores(gnb_train(X, y, alpha=0, sigma=residuals.std()), X, split.X_test),
        "own spreads": scores(gnb_mle_train(X, y, tied=True), X, split.X_test),
        "whitened": scores(gnb_train(X @ whiten, y, alpha=0, sigma=1), X @ whiten, split.X_test @ whiten),
    }
    return pd.DataFrame.from_dict(rows, orient="index", columns=["train", "test"])


def smoothed_gnb_family(smoothings: Iterable[float]) -> Family:
    """Naive Bayes with a variance for each class and feature, plus `smoothing` times the largest feature variance."""

    def train(X: Array, y: Array, smoothing: float) -> Classifier:
        model = gnb_mle_train(X, y)
        return replace(model, variances=model.variances + smoothing * X.var(axis=0).max())

    return Family(GNB, [{"smoothing": smoothing} for smoothing in smoothings], train)

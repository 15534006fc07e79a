"""What the two assumptions of spherical naive Bayes cost, found by dropping them in turn."""

import numpy as np
import pandas as pd

from ..arrays import Array
from ..datasets.split import Split
from ..models.base import Classifier
from ..models.gnb import gnb_mle_train, gnb_train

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

"""Experiments that only synthetic data allow: judging a model on as many new points as we like."""

from collections.abc import Callable, Mapping

import numpy as np
import pandas as pd

from ..arrays import Array
from ..datasets.synthetic import CLASSES, fresh_points, true_weights
from ..models.base import Classifier, linear_predict


def refit(trainers: Mapping[str, Callable[..., Classifier]], seed: int, noisy: bool, fits: int = 9) -> pd.DataFrame:
    """Each `model`'s `bias` and `variance`, over `fits` training sets of 100 points with the same true rule."""
    X, y = fresh_points(seed, noisy=noisy, size=100 * fits + 1000)
    samples, queries = np.arange(100 * fits).reshape(fits, 100), X[100 * fits :]
    truth, rows = linear_predict(true_weights(seed), queries), []
    for name, train in trainers.items():
        predictions = np.array([train(X[sample], y[sample]).predict(queries) for sample in samples])
        rows.append({"model": name} | bias_and_variance(predictions, truth))
    return pd.DataFrame(rows)


def bias_and_variance(predictions: Array, truth: Array) -> dict[str, float]:
    """How often the vote of the fits (rows) misses the truth, and how often a single fit differs from that vote."""
    vote = np.argmax([np.sum(predictions == c, axis=0) for c in range(CLASSES)], axis=0)
    return {"bias": float(np.mean(vote != truth)), "variance": float(np.mean(predictions != vote))}

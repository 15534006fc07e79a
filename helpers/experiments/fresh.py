"""Experiments that only synthetic data allow: judging a model on as many new points as we like."""

from collections.abc import Callable, Iterable, Mapping

import numpy as np
import pandas as pd

from ..arrays import Array
from ..datasets.synthetic import CLASSES, fresh_points, make_nonseparable, true_weights
from ..models.base import Classifier, linear_predict
from ..models.perceptron import perceptron_train
from ..models.pocket import pocket_train
from .families import PERCEPTRON, Family
from .selection import best_post_hoc, tune


def compare_choices(families: Iterable[Family], seed: int) -> pd.DataFrame:
    """Each way to choose a `model` on one non-separable data set, with its `test` and `fresh` accuracy."""
    split, fresh = make_nonseparable(seed), fresh_points(seed, noisy=True)
    chosen: dict[tuple[str, str], Classifier | None] = {}
    for family in families:
        chosen[family.name, "post hoc"] = best_post_hoc(family, split).model
        chosen[family.name, "cross-validation"] = tune(family, split).model
        if family.name == PERCEPTRON:
            chosen[family.name, "final weights"] = perceptron_train(*split.train)
            chosen[family.name, "pocket"] = pocket_train(*split.train)
    rows = [
        {"model": name, "choice": choice, "test": _accuracy(model, *split.test), "fresh": _accuracy(model, *fresh)}
        for (name, choice), model in chosen.items()
        if model
    ]
    return pd.DataFrame(rows)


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


def _accuracy(model: Classifier, X: Array, y: Array) -> float:
    return float(np.mean(model.predict(X) == y))

"""How well a way of choosing a setting does, on rows that played no part in the choice."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from helpers.arrays import Array
from helpers.datasets.split import Split
from helpers.datasets.synthetic import fresh_points, make_nonseparable
from helpers.experiments.families import PERCEPTRON, Family
from helpers.experiments.scores import Result
from helpers.experiments.selection import Prepare, best_post_hoc, fold_splits, tune, unchanged
from helpers.models.base import Classifier
from helpers.models.perceptron import perceptron_train
from helpers.models.pocket import pocket_train


def cross_validate(
    family: Family,
    split: Split,
    *,
    prepare: Prepare = unchanged,
    folds: int = 5,
    inner_folds: int = 3,
    seed: int | None = 0,
) -> Result:
    """Predict every row of both parts from the other folds, with preparation and tuning inside each fold.

    The result's `curve` has a row for each fold: the setting chosen, and its accuracy on the `train` rows.
    """
    _, y = split.pooled
    predicted, fits = np.empty_like(y), []
    for held_out, part in fold_splits(split, np.arange(len(y)), folds, seed):
        result = tune(family, part, prepare=prepare, folds=inner_folds, seed=seed)
        assert result.model
        predicted[held_out] = result.predicted
        fits.append(result.setting | {"train": np.mean(result.model.predict(prepare(part).X_train) == part.y_train)})
    return Result(family.name, y, predicted, curve=pd.DataFrame(fits))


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


def _accuracy(model: Classifier, X: Array, y: Array) -> float:
    return float(np.mean(model.predict(X) == y))

"""Which features move the predictions most."""

import numpy as np
import pandas as pd

from helpers.arrays import Array
from helpers.experiments import LOGREG

from .contest import Contest
from .model import TableModel
from .plan import Study


def telling_features(study: Study, contest: Contest, count: int = 10) -> pd.DataFrame:
    """The features that move L2 logistic regression's log odds most, per standard deviation."""
    (model,) = (result.model for result in contest.results if result.name == LOGREG)
    assert isinstance(model, TableModel)
    encoded = study.as_numbers(study.split)
    X, weights = encoded.X_train, model.weights.copy()
    for group in _indicator_groups(study):
        weights[group] = _against_the_others(weights[group], X[:, group].sum(axis=0))
    effects = weights * X.std(axis=0)[:, None]
    names = np.array([encoded.class_name(label) for label in model.classes])
    table = pd.DataFrame(
        {
            "Feature": encoded.feature_names,
            "Towards": names[effects.argmax(axis=1)],
            "Away from": names[effects.argmin(axis=1)],
            "Strength": np.ptp(effects, axis=1),
        }
    )
    return table[table["Strength"] > 0].nlargest(count, "Strength").reset_index(drop=True)


def _indicator_groups(study: Study) -> list[slice]:
    """Where the one-hot features of each text column lie among the encoded features."""
    groups, start = [], 0
    for j, column in enumerate(study.split.X_train.T):
        is_one_hot = len(study.levels.get(j, ())) > 2
        width = pd.Series(column).nunique() if is_one_hot else 1
        if width > 1:
            groups.append(slice(start, start + width))
        start += width
    return groups


def _against_the_others(weights: Array, rows: Array) -> Array:
    """Each value's weights, less the mean over the rows that have another value.

    The weights themselves compare a value with a gap, which sets no indicator. Gaps are few, so that says little.
    """
    others = (rows @ weights - rows[:, None] * weights) / (rows.sum() - rows)[:, None]
    return weights - others

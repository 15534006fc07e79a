"""Tune and test every classifier on a study's split."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..experiments import families
from ..experiments.scores import Result, majority_baseline
from ..experiments.selection import stratified_sample, tune
from ..models.base import LinearClassifier
from ..models.logreg import ConvergenceWarning
from .plan import FOLDS, Study

MAX_TUNING_ROWS = 5_000
MIN_TUNING_ROWS = 1_000
MAX_TUNING_WORK = 5_000_000  # rows × features × classes
MAX_NEIGHBOUR_ROWS = 10_000


@dataclass(frozen=True, eq=False)
class Contest:
    """`results` runs from the best test accuracy down. The row counts tell of any subsampling."""

    results: list[Result]
    baseline: Result
    tuning_rows: int
    neighbour_rows: int
    unconverged: list[str]


def run_contest(study: Study, on_result: Callable[[Result], None] = lambda result: None) -> Contest:
    split, n = study.split, len(study.split.y_train)
    weights = len(study.encode(split).feature_names) * len(split.classes)
    tuning_rows = min(n, MAX_TUNING_ROWS, max(MIN_TUNING_ROWS, MAX_TUNING_WORK // weights))
    remembered = stratified_sample(split.y_train, MAX_NEIGHBOUR_ROWS, study.seed)
    results, unconverged = [], []
    for family in _families(tuning_rows, study.is_binary):
        is_knn = family.name == families.NEIGHBOURS
        part = split.take(remembered, n + np.arange(len(split.y_test))) if is_knn else split
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", ConvergenceWarning)
            result = tune(family, part, prepare=study.encode, folds=FOLDS, seed=study.seed, max_tuning_rows=tuning_rows)
        if any(warning.category is ConvergenceWarning for warning in caught):
            unconverged.append(family.name)
        results.append(result)
        on_result(result)
    results.sort(key=lambda result: -result.accuracy.value)
    return Contest(results, majority_baseline(split), tuning_rows, len(remembered), unconverged)


def telling_features(study: Study, contest: Contest, count: int = 10) -> pd.DataFrame:
    """The features that move L2 logistic regression's log odds most, per standard deviation."""
    (model,) = (result.model for result in contest.results if result.name == families.LOGREG)
    assert isinstance(model, LinearClassifier)
    encoded = study.encode(study.split)
    effects = model.weights * encoded.X_train.std(axis=0)[:, None]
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


def _families(tuning_rows: int, is_binary: bool) -> list[families.Family]:
    fewest_neighbours = tuning_rows - -(-tuning_rows // FOLDS)
    return [
        families.perceptron_family(range(1, 11), intercept=True),
        families.logreg_family(np.logspace(-3, 4, 8), intercept=True),
        families.logreg_l1_family(np.logspace(-4, -1, 7)),
        families.gnb_mle_family(),
        *([families.bernoulli_nb_family()] if is_binary else []),
        families.knn_family(k for k in (1, 3, 5, 7, 11, 15, 21, 29, 41) if k <= fewest_neighbours),
    ]

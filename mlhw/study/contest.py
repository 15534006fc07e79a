"""Tune and test every classifier on a study's split."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from helpers.arrays import Array
from helpers.experiments import names
from helpers.experiments.scores import Result, majority_baseline
from helpers.models.logreg import ConvergenceWarning

from .families import (
    Family,
    bernoulli_nb_family,
    gnb_mle_family,
    knn_family,
    logreg_family,
    logreg_l1_family,
    perceptron_family,
)
from .model import TableModel
from .plan import FOLDS, Study
from .sampling import stratified_sample
from .tuning import choose_setting

MAX_TUNING_ROWS = 5_000
MIN_TUNING_ROWS = 1_000
MAX_TUNING_WORK = 5_000_000  # rows × features × classes
MAX_LOGREG_WORK = 100_000_000
MAX_NEIGHBOUR_ROWS = 10_000
MANY_WEIGHTS = 2_000  # features × classes; past this, a weak penalty takes minutes to fit
# Of classifiers that tie, the earliest is chosen. The perceptron comes last, as a refit can change it most.
PREFERENCE = [
    *(names.LOGREG, names.LOGREG_L1, names.BERNOULLI_NB, names.GNB),
    *(names.NEIGHBOURS, names.PERCEPTRON),
]


@dataclass(frozen=True, eq=False)
class Contest:
    """`results` runs from the best test accuracy down. `sampled` has the rows of each that trained on a sample."""

    results: list[Result]
    baseline: Result
    tuning_rows: int
    sampled: dict[str, int]
    short_grids: bool
    unconverged: list[str]

    @property
    def ranking(self) -> list[Result]:
        """From the best cross-validated accuracy down. The test rows play no part in this order."""
        return sorted(self.results, key=lambda result: (-validation_accuracy(result), PREFERENCE.index(result.name)))

    @property
    def chosen(self) -> Result:
        return self.ranking[0]


def run_contest(study: Study, on_result: Callable[[Result], None] = lambda result: None) -> Contest:
    encoded, n = study.as_numbers(study.split), len(study.split.y_train)
    weights = len(encoded.feature_names) * len(encoded.classes)
    tuning = _sample(study, min(MAX_TUNING_ROWS, max(MIN_TUNING_ROWS, MAX_TUNING_WORK // weights)))
    tuning_split = study.split.take(tuning, np.arange(0))
    most_rows = dict.fromkeys([names.LOGREG, names.LOGREG_L1], MAX_LOGREG_WORK // weights)
    most_rows[names.NEIGHBOURS] = MAX_NEIGHBOUR_ROWS
    results, sampled, unconverged = [], {}, []
    for family in _families(len(tuning), study.is_binary, weights):
        rows = _sample(study, most_rows.get(family.name, n))
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", ConvergenceWarning)
            setting, curve = choose_setting(family, tuning_split, study.as_numbers, FOLDS, study.seed)
            model = family.train(encoded.X_train[rows], encoded.y_train[rows], **setting)
        if any(warning.category is ConvergenceWarning for warning in caught):
            unconverged.append(family.name)
        if len(rows) < n:
            sampled[family.name] = len(rows)
        predicted, guarded = model.predict(encoded.X_test), TableModel(model.classes, model, study)
        results.append(Result(family.name, encoded.y_test, predicted, guarded, setting, curve))
        on_result(results[-1])
    results.sort(key=lambda result: -result.accuracy.value)
    return Contest(results, majority_baseline(encoded), len(tuning), sampled, weights > MANY_WEIGHTS, unconverged)


def validation_accuracy(result: Result) -> float:
    """The cross-validated accuracy of the setting that was chosen."""
    assert result.curve is not None
    return float(result.curve["accuracy"].max())


def _sample(study: Study, size: int) -> Array:
    """A stratified sample of the training rows, topped up so that a rare class still reaches every fold."""
    y = study.split.y_train
    in_sample = np.isin(np.arange(len(y)), stratified_sample(y, size, study.seed))
    for label in np.unique(y):
        if in_sample[y == label].sum() < FOLDS:
            in_sample[np.flatnonzero(y == label)[:FOLDS]] = True
    return np.flatnonzero(in_sample)


def _families(tuning_rows: int, is_binary: bool, weights: int) -> list[Family]:
    fewest_neighbours = tuning_rows - -(-tuning_rows // FOLDS)
    l2, l1 = np.logspace(-3, 4, 8), np.logspace(-4, -1, 7)
    if weights > MANY_WEIGHTS:
        l2, l1 = l2[l2 >= weights / 1_000], l1[2:]
    return [
        perceptron_family(range(1, 11)),
        logreg_family(l2),
        logreg_l1_family(l1),
        gnb_mle_family(),
        *([bernoulli_nb_family()] if is_binary else []),
        knn_family(k for k in (1, 3, 5, 7, 11, 15, 21, 29, 41) if k <= fewest_neighbours),
    ]

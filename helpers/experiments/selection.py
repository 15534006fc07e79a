"""Ways to choose a classifier's setting: on the test set, as HW2 allows, or by cross-validation."""

from collections.abc import Callable, Iterator

import numpy as np
import pandas as pd

from ..arrays import Array
from ..datasets.split import Split, stratified_folds
from .families import Family, Setting
from .scores import Result

Prepare = Callable[[Split], Split]
"""Fits any encoding or scaling on a split's training part, and applies it to both parts."""


def unchanged(split: Split) -> Split:
    return split


def best_post_hoc(family: Family, split: Split) -> Result:
    """The setting with the best test accuracy. That accuracy is optimistic, since the test set chose it."""
    return _train(family, split, *_best(family, family.hits(*split.train, *split.test)))


def choose_setting(
    family: Family, split: Split, *, prepare: Prepare = unchanged, folds: int = 5, seed: int | None = 0
) -> tuple[Setting, pd.DataFrame]:
    """The setting that does best in stratified cross-validation on the training part, and every one's accuracy."""
    parts = (prepare(part) for _, part in fold_splits(split, np.arange(len(split.y_train)), folds, seed))
    return _best(family, np.hstack([family.hits(*part.train, *part.test) for part in parts]))


def tune(family: Family, split: Split, *, prepare: Prepare = unchanged, folds: int = 5, seed: int | None = 0) -> Result:
    """The model with the setting from `choose_setting`, fitted on the whole training part and then tested."""
    setting, curve = choose_setting(family, split, prepare=prepare, folds=folds, seed=seed)
    return _train(family, prepare(split), setting, curve)


def fold_splits(split: Split, rows: Array, folds: int, seed: int | None) -> Iterator[tuple[Array, Split]]:
    fold = stratified_folds(split.pooled[1][rows], folds, seed)
    for held_out in range(folds):
        yield rows[fold == held_out], split.take(rows[fold != held_out], rows[fold == held_out])


def _best(family: Family, hits: Array) -> tuple[Setting, pd.DataFrame]:
    accuracies = hits.mean(axis=1)
    return family.settings[int(accuracies.argmax())], pd.DataFrame(family.settings).assign(accuracy=accuracies)


def _train(family: Family, split: Split, setting: Setting, curve: pd.DataFrame) -> Result:
    model = family.train(*split.train, **setting)
    return Result(family.name, split.y_test, model.predict(split.X_test), model, setting, curve)

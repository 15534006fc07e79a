"""Choose a classifier's setting by cross-validation."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from helpers.arrays import Array
from helpers.datasets.split import Split
from helpers.experiments.scores import Setting

from .families import Family


def choose_setting(
    family: Family, split: Split, prepare: Callable[[Split], Split], folds: int, seed: int | None
) -> tuple[Setting, pd.DataFrame]:
    """The setting that does best in stratified cross-validation on the training part, and every one's accuracy.

    `prepare` fits any encoding or scaling on a split's training part, and applies it to both parts.
    """
    fold, hits = stratified_folds(split.y_train, folds, seed), []
    for held_out in range(folds):
        part = prepare(split.take(np.flatnonzero(fold != held_out), np.flatnonzero(fold == held_out)))
        hits.append(family.hits(*part.train, *part.test))
    accuracies = np.hstack(hits).mean(axis=1)
    return family.settings[int(accuracies.argmax())], pd.DataFrame(family.settings).assign(accuracy=accuracies)


def stratified_folds(y: Array, folds: int, seed: int | None = 0) -> Array:
    """A fold number for each row, with every class spread evenly over the folds.

    With `seed=None` nothing is shuffled: each fold takes one unbroken run of each class's rows.
    """
    if not 2 <= folds <= len(y):
        raise ValueError(f"Cannot cut {len(y)} rows into {folds} folds.")
    order = np.arange(len(y)) if seed is None else np.random.default_rng(seed).permutation(len(y))
    fold, dealt = np.empty(len(y), dtype=int), 0
    for label in np.unique(y):
        rows = order[y[order] == label]
        fold[rows] = np.sort((dealt + np.arange(len(rows))) % folds)
        dealt += len(rows)
    return fold

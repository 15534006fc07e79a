"""From a typed table to a split, and from a split to the numbers that the classifiers see."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ..datasets.split import Split
from ..datasets.tables import Table
from ..experiments.selection import stratified_sample
from ..models.checks import Array

FOLDS = 5
TRAINING_SHARE = 0.75
MAX_ENCODED_FEATURES = 2_000
MAX_ENCODED_CELLS = 30_000_000
MAX_WEIGHTS = 20_000  # encoded features × classes


@dataclass(frozen=True, eq=False)
class Study:
    """`split` holds the table's own values, with NaN for a gap and a category as its place in `levels`.

    `levels` lists the values of each text column and of each two-valued number column, by column number.
    """

    split: Split
    levels: dict[int, tuple[str, ...]]
    seed: int

    @property
    def is_binary(self) -> bool:
        """Whether every encoded feature is 0 or 1."""
        return len(self.levels) == len(self.split.feature_names)

    @property
    def small_classes(self) -> list[str]:
        """Classes with too few training rows to appear in every fold."""
        labels, counts = np.unique(self.split.y_train, return_counts=True)
        return [self.split.class_name(label) for label in labels[counts < FOLDS]]

    def encode(self, part: Split) -> Split:
        """Fill gaps, scale numbers and one-hot encode categories, learning how from the training rows alone."""
        X, known = part.pooled[0], len(part.y_train)
        columns: list[tuple[str, Array]] = []
        for j, name in enumerate(part.feature_names):
            values, levels = X[:, j], self.levels.get(j)
            seen = values[:known][~np.isnan(values[:known])]
            if levels is None:
                columns.append((name, _standardised(values, seen, known)))
            elif len(levels) <= 2:
                commoner = float(2 * seen.sum() > len(seen))
                columns.append((f"{name} = {levels[-1]}", np.where(np.isnan(values), commoner, values)))
            else:  # a gap, or a category that training never saw, leaves every indicator off
                columns += [(f"{name} = {levels[int(code)]}", values == code) for code in np.unique(seen)]
        names, encoded = zip(*columns or [("(none)", np.zeros(len(X)))], strict=True)
        X = np.array(encoded, dtype=float).T.copy()
        return replace(part, X_train=X[:known], X_test=X[known:], feature_names=names)


def plan_study(table: Table, name: str, seed: int = 0) -> Study:
    """Hold out a stratified quarter of the rows, unless the table came with test rows."""
    features = pd.concat([table.features, table.test_features], ignore_index=True)
    index, labels = pd.factorize(pd.concat([table.labels, table.test_labels]), sort=True)
    X, levels = _code(features)
    _check_size(X, levels, len(labels))

    is_training = np.arange(len(X)) < len(table.labels)
    if table.test_labels is None:
        is_training = np.isin(np.arange(len(X)), stratified_sample(index, round(TRAINING_SHARE * len(X)), seed))
    if np.sum(np.bincount(index[is_training]) >= FOLDS) < 2 or is_training.all():
        raise ValueError(
            f"{name}: a study needs test rows, and at least two classes with {FOLDS} training rows each. "
            f"Column {table.label!r} has {len(labels)} class{'es' * (len(labels) > 1)} in {len(X):,} rows."
        )
    # Files are often sorted by class, and the perceptron learns badly in that order.
    train, test = np.random.default_rng(seed).permutation(np.flatnonzero(is_training)), ~is_training
    names = {i: str(label) for i, label in enumerate(labels)}
    split = Split(X[train], index[train], X[test], index[test], tuple(features.columns), name, name, names)
    return Study(split, levels, seed)


def _code(features: pd.DataFrame) -> tuple[Array, dict[int, tuple[str, ...]]]:
    X, levels = np.empty(features.shape), {}
    for j, (_, column) in enumerate(features.items()):
        is_text = isinstance(column.dtype, pd.CategoricalDtype)
        if is_text or column.nunique() <= 2:
            codes, values = pd.factorize(column, sort=True)
            X[:, j] = np.where(codes < 0, np.nan, codes)
            levels[j] = tuple(str(value) if is_text else f"{value:g}" for value in values)
        else:
            X[:, j] = column
    return X, levels


def _standardised(values: Array, seen: Array, known: int) -> Array:
    if not len(seen) or seen.min() == seen.max():
        return np.zeros(len(values))
    filled = np.where(np.isnan(values), np.median(seen), values) / np.abs(seen).max()  # so squares cannot overflow
    return (filled - filled[:known].mean()) / filled[:known].std()


def _check_size(X: Array, levels: dict[int, tuple[str, ...]], classes: int) -> None:
    width = X.shape[1] + sum(len(values) - 1 for values in levels.values() if len(values) > 2)
    for count, limit, what in [
        (width, MAX_ENCODED_FEATURES, "features"),
        (width * len(X), MAX_ENCODED_CELLS, "cells"),
        (width * classes, MAX_WEIGHTS, "weights (features × classes)"),
    ]:
        if count > limit:
            raise ValueError(
                f"With text columns one-hot encoded, the study would have {count:,} {what}, "
                f"and the limit is {limit:,}. Remove some columns with --drop."
            )

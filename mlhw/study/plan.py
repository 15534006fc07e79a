"""From a typed table to a split, and from a split to the numbers that the classifiers see."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from helpers.arrays import Array
from helpers.datasets.split import Split

from ..tables import Table
from ..tables.words import quoted
from .audits import Audit, audit, scaled_with_test_rows
from .copies import find_copies
from .disguises import without_the_label
from .sampling import stratified_sample

FOLDS = 5
EMPTY = "(empty)"
TRAINING_SHARE = 0.75
MAX_ENCODED_FEATURES = 2_000
MAX_ENCODED_CELLS = 30_000_000
MAX_WEIGHTS = 20_000  # encoded features × classes


class Encoded(np.ndarray):
    """Marks rows that came from `Study.encode`, so that a model can tell them from raw rows."""


@dataclass(frozen=True, eq=False)
class Study:
    """`split` holds the table's own values, with NaN for a gap and a category as its place in `levels`.

    `levels` lists the values of each text column and of each two-valued number column, by column number.
    A column with one value and gaps is a tick box, whose other level is `EMPTY`.
    `values` and `labels` hold the levels and the classes as the table has them, not as text.
    `table` has the columns that are used. `copies` counts the rows of the table, and of its test part, that are not.
    """

    split: Split
    levels: dict[int, tuple[str, ...]]
    seed: int
    values: dict[int, tuple[Any, ...]]
    labels: tuple[Any, ...]
    table: Table
    copies: tuple[int, int]
    scaled_with_test_rows: bool

    @property
    def is_binary(self) -> bool:
        """Whether every encoded feature is 0 or 1."""
        return len(self.levels) == len(self.split.feature_names)

    @property
    def small_classes(self) -> list[str]:
        """Classes with too few training rows to appear in every fold."""
        labels, counts = np.unique(self.split.y_train, return_counts=True)
        return [self.split.class_name(label) for label in labels[counts < FOLDS]]

    def audit(self) -> Audit:
        return replace(audit(self.split), scaled_with_test_rows=self.scaled_with_test_rows)

    def encode(self, part: Split) -> Split:
        """`as_numbers`, with rows that the contest's models accept."""
        part = self.as_numbers(part)
        return replace(part, X_train=part.X_train.view(Encoded), X_test=part.X_test.view(Encoded))

    def as_numbers(self, part: Split) -> Split:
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


def plan_study(table: Table, name: str, seed: int = 0, keep: Iterable[str] = ()) -> Study:
    """Leave out what would flatter the scores. Then hold out a stratified quarter, unless there are test rows."""
    table = without_the_label(table, keep)
    features = pd.concat([table.features, table.test_features], ignore_index=True)
    index, labels = pd.factorize(pd.concat([table.labels, table.test_labels]), sort=True)
    X, levels, values = _code(features)
    _check_size(X, levels, len(labels))

    is_copy, n = find_copies(X, index, list(levels)), len(table.labels)
    rows = np.flatnonzero(~is_copy[:n])
    if table.test_labels is None:
        rows = rows[stratified_sample(index[rows], round(TRAINING_SHARE * len(rows)), seed)]
    elif is_copy[n:].all():
        raise ValueError(f"{name}: Every test row is a copy of a training row. Give other rows, or leave out --test.")
    is_training = np.isin(np.arange(len(X)), rows)
    is_test = ~is_training & ~is_copy
    sizes = np.bincount(index[is_training], minlength=len(labels))
    if np.sum(sizes >= 2) < 2 or sizes.sum() < FOLDS or not is_test.any():
        counted = quoted((f"{label}: {size}" for label, size in zip(labels, sizes, strict=True)), 5)
        raise ValueError(
            f"{name}: A study needs test rows, {FOLDS} training rows, and two classes with 2 training rows each. "
            f"The classes and their training rows are {counted}." + " Copies of a row count once." * bool(is_copy.any())
        )
    if not sizes[index[is_test]].any():
        trained, tested = (quoted(map(str, labels[which]), 5) for which in (sizes > 0, sizes == 0))
        raise ValueError(
            f"{name}: The training rows have the classes {trained}, but the test rows have {tested}. "
            "Spell the classes alike in both."
        )
    # Files are often sorted by class, and the perceptron learns badly in that order.
    train = np.random.default_rng(seed).permutation(rows)
    names = {i: str(label) for i, label in enumerate(labels)}
    split = Split(X[train], index[train], X[is_test], index[is_test], tuple(features.columns), name, name, names)
    # Any scaling took in the copies too. Coding a column as 0 and 1 hides how it was scaled.
    measured = np.delete(np.vstack([X[is_training], X[~is_training]]), list(levels), axis=1)
    was_scaled = scaled_with_test_rows(measured, len(train))
    copies = int(is_copy[:n].sum()), int(is_copy[n:].sum())
    return Study(split, levels, seed, values, tuple(labels), table, copies, was_scaled)


def _code(features: pd.DataFrame) -> tuple[Array, dict[int, tuple[str, ...]], dict[int, tuple[Any, ...]]]:
    X, levels, own_values = np.empty(features.shape), {}, {}
    for j, (_, column) in enumerate(features.items()):
        is_text = isinstance(column.dtype, pd.CategoricalDtype)
        if is_text or column.nunique() <= 2:
            codes, values = pd.factorize(column, sort=True)
            own_values[j] = tuple(value if is_text else value + 0.0 for value in values)
            levels[j] = tuple(str(value) if is_text else f"{value:g}" for value in values)
            if len(values) == 1 and codes.min() < 0:  # filling its gaps would leave a constant
                codes, levels[j] = codes + 1, (EMPTY, *levels[j])
            X[:, j] = np.where(codes < 0, np.nan, codes)
        else:
            X[:, j] = column
    return X, levels, own_values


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
                f"With any text columns one-hot encoded, the study would have {count:,} {what}, "
                f"and the limit is {limit:,}. Remove some columns with --drop."
            )

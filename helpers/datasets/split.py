"""A training set with its test set."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from ..arrays import Array


@dataclass(frozen=True, eq=False)
class Split:
    """Examples are rows. `class_names` maps a label to a readable name; `checksums` a file name to its SHA-256."""

    X_train: Array
    y_train: Array
    X_test: Array
    y_test: Array
    feature_names: tuple[str, ...]
    name: str
    source: str
    class_names: Mapping[Any, str] = field(default_factory=dict)
    checksums: Mapping[str, str] = field(default_factory=dict)

    @property
    def train(self) -> tuple[Array, Array]:
        return self.X_train, self.y_train

    @property
    def test(self) -> tuple[Array, Array]:
        return self.X_test, self.y_test

    @property
    def pooled(self) -> tuple[Array, Array]:
        """The training rows, then the test rows."""
        return np.vstack([self.X_train, self.X_test]), np.concatenate([self.y_train, self.y_test])

    @property
    def classes(self) -> Array:
        """The labels of either part, sorted."""
        return np.union1d(self.y_train, self.y_test)

    def class_name(self, label: Any) -> str:
        return self.class_names.get(label, str(label))

    def take(self, train_rows: Array, test_rows: Array) -> "Split":
        """Another split of the same examples. Rows are numbered as in `pooled`."""
        X, y = self.pooled
        return replace(self, X_train=X[train_rows], y_train=y[train_rows], X_test=X[test_rows], y_test=y[test_rows])

"""A fitted classifier together with the encoding that it was trained on."""

import warnings
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from helpers.arrays import Array
from helpers.models.base import Classifier

from ..tables.words import UNKNOWN, are_one_value, find_each, fold, quoted, tidy
from .plan import EMPTY, Encoded, Study


class UnseenValueWarning(UserWarning):
    """A row has a category about which nothing was learned."""


@dataclass(frozen=True, eq=False)
class TableModel(Classifier):
    """Takes a DataFrame of the table's own columns, matched by name, and predicts the table's own labels.

    Rows from `Study.encode` get class numbers, as in the study's split. Any other array is refused, since
    nothing tells whether it was encoded. Attributes such as `weights` are those of `fitted`, on encoded rows.
    """

    fitted: Classifier
    study: Study

    def predict(self, X: ArrayLike) -> Array:
        numbers = self.fitted.predict(self._encoded(X))
        return np.array(self.study.labels)[numbers] if isinstance(X, pd.DataFrame) else numbers

    def scores(self, X: ArrayLike) -> Array:
        return self.fitted.scores(self._encoded(X))

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name == "fitted":  # Copying asks for these before the fields are set.
            raise AttributeError(name)
        found = getattr(self.fitted, name)
        return (lambda X: found(self._encoded(X))) if name == "predict_log_proba" else found

    def _encoded(self, X: ArrayLike) -> Array:
        if isinstance(X, Encoded):
            return np.asarray(X)
        if not isinstance(X, pd.DataFrame):
            raise ValueError(
                "This model was trained on encoded rows. Give it a DataFrame with the table's own columns, "
                "or rows from study.encode."
            )
        split, names = self.study.split, [str(name) for name in X.columns]
        columns = [X.iloc[:, names.index(name)] for name in find_each(split.feature_names, names)]
        coded = np.column_stack([self._coded(j, column) for j, column in enumerate(columns)])
        return self.study.as_numbers(replace(split, X_test=coded, y_test=split.y_test[:0])).X_test

    def _coded(self, j: int, column: pd.Series) -> Array:
        """Column j as the study's split holds it."""
        values = self.study.values.get(j)
        is_text = values is not None and all(isinstance(value, str) for value in values)
        if not is_text:
            column = _as_numbers(column)
        if values is None:
            return column.to_numpy()
        is_tick_box = len(values) < len(self.study.levels[j])
        known = [EMPTY] * is_tick_box + [tidy(value) for value in values]
        trained = self.study.split.X_train[:, j]
        codes, cells = pd.factorize(column)
        places, unseen = np.full(len(cells) + 1, 0.0 if is_tick_box else np.nan), []  # The last is for gaps.
        for i, cell in enumerate(cells):
            text = tidy(cell)
            found = [at for at, value in enumerate(known) if are_one_value([value, text])]
            found = [known.index(text)] if text in known else found
            if len(found) == 1 and found[0] in trained:
                places[i] = found[0]
            elif fold(cell) not in UNKNOWN:
                unseen.append(cell)
        if unseen:
            message = f"No training row has {quoted(unseen, 5)} in column {column.name!r}, so that counts as a gap."
            warnings.warn(message, UnseenValueWarning, stacklevel=2)
        return places[codes]


def _as_numbers(column: pd.Series) -> pd.Series:
    numbers = pd.to_numeric(column, errors="coerce").astype(float)
    if (is_bad := column.notna() & ~np.isfinite(numbers)).any():
        raise ValueError(f"Column {column.name!r} must hold finite numbers, not {quoted(column[is_bad][:1])}.")
    return numbers + 0.0  # -0.0 becomes 0.0

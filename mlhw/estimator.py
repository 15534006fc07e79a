"""Our models as scikit-learn classifiers. Only this module needs scikit-learn."""

import inspect
from collections.abc import Callable
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.metaestimators import available_if
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from helpers import knn_train, perceptron_train
from helpers.arrays import Array
from helpers.models.checks import as_labels, as_matrix, as_queries, column_names


def _gives_probabilities(estimator: "Estimator") -> bool:
    """scikit-learn asks before any fit, so until then the training function has to tell."""
    if hasattr(estimator, "model_"):
        return hasattr(estimator.model_, "predict_log_proba")
    return getattr(estimator.train, "func", estimator.train) not in (knn_train, perceptron_train)


class Estimator(ClassifierMixin, BaseEstimator):
    """`fit` calls `train(X, y, **settings)`, and keeps the result as `model_`. Each setting is a parameter."""

    def __init__(self, train: Callable[..., Any], **settings: Any) -> None:
        self.train = train
        self._settings = settings

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {"train": self.train, **self._settings}

    def set_params(self, **params: Any) -> Self:
        self.train = params.pop("train", self.train)
        self._settings = self._settings | params
        return self

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        try:
            inspect.signature(self.train).bind(X, y, **self._settings)
        except TypeError as error:
            raise ValueError(f"The settings do not suit the training function: {error}.") from None
        rows, labels = validate_data(self, _unmasked(X), y)
        as_labels(y, len(rows))  # scikit-learn would read a NaN among text labels as the class "nan"
        check_classification_targets(labels)
        self.model_ = self.train(rows, labels, **self._settings)
        self.classes_, self._columns = self.model_.classes, column_names(X)
        return self

    def predict(self, X: ArrayLike) -> Array:
        rows = self._rows(X)
        return self.model_.predict(rows)

    @available_if(_gives_probabilities)
    def predict_log_proba(self, X: ArrayLike) -> Array:
        rows = self._rows(X)
        return self.model_.predict_log_proba(rows)

    @available_if(_gives_probabilities)
    def predict_proba(self, X: ArrayLike) -> Array:
        return np.exp(self.predict_log_proba(X))

    def _rows(self, X: ArrayLike) -> Array:
        check_is_fitted(self)
        rows = validate_data(self, _unmasked(X), reset=False)
        # scikit-learn compares the names of columns only if they are text.
        return rows if column_names(X) is None else as_queries(X, rows.shape[1], self._columns)


def _unmasked(X: ArrayLike) -> ArrayLike:
    """scikit-learn would ignore a mask, where `as_matrix` refuses a masked value."""
    return as_matrix(X) if isinstance(X, np.ma.MaskedArray) else X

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
from helpers.models.knn import KNN


def _gives_probabilities(estimator: "Estimator") -> bool:
    """scikit-learn asks before any fit, so until then the training function has to tell."""
    if hasattr(estimator, "model_"):
        return hasattr(estimator.model_, "predict_log_proba")
    return getattr(estimator.train, "func", estimator.train) not in (knn_train, perceptron_train)


def _gives_scores(estimator: "Estimator") -> bool:
    """k-NN's scores only mark the winner, so they would give a misleading ROC curve."""
    kind = (
        type(estimator.model_) if hasattr(estimator, "model_") else inspect.signature(estimator.train).return_annotation
    )
    return hasattr(kind, "scores") and kind is not KNN


class Estimator(ClassifierMixin, BaseEstimator):
    """`fit` calls `train(X, y, **settings)`, and keeps the result as `model_`. Settings are attributes too."""

    def __init__(self, train: Callable[..., Any], **settings: Any) -> None:
        self.train = train
        self._settings = settings

    def __getattr__(self, name: str) -> Any:
        settings = self._defaults() | vars(self).get("_settings", {})
        if settings.get(name, inspect.Parameter.empty) is inspect.Parameter.empty:
            return object.__getattribute__(self, name)  # raises the usual error
        return settings[name]

    def __setattr__(self, name: str, value: Any) -> None:
        if name in self._defaults() or name in vars(self).get("_settings", {}):
            self._settings = self._settings | {name: value}
        else:
            super().__setattr__(name, value)

    def _defaults(self) -> dict[str, Any]:
        """Each parameter of `train` after X and y. There is no `train` yet while a pickle is being loaded."""
        train = vars(self).get("train")
        parameters = list(inspect.signature(train).parameters.values())[2:] if callable(train) else []
        return {parameter.name: parameter.default for parameter in parameters}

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

    @property
    def n_iter_(self) -> int:
        """The optimiser's steps, which scikit-learn expects of whatever has a `max_iter`."""
        return len(self.model_.history) - 1

    def predict(self, X: ArrayLike) -> Array:
        rows = self._rows(X)
        return self.model_.predict(rows)

    @available_if(_gives_scores)
    def decision_function(self, X: ArrayLike) -> Array:
        """A score for each class or, with two classes, the second's lead over the first."""
        rows = self._rows(X)
        scores = self.model_.scores(rows)
        return scores[:, 1] - scores[:, 0] if len(self.classes_) == 2 else scores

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

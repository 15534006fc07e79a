"""Turn what callers pass into clean arrays, or say what is wrong with it."""

from collections.abc import Callable, Hashable
from numbers import Real

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.sparse import issparse

from ..arrays import Array

Names = tuple[Hashable, ...] | None


def as_matrix(values: ArrayLike, name: str = "X", columns: int | None = None) -> Array:
    """A finite 2-D float array. Floats, because differences of unsigned integers wrap around."""
    if issparse(values):
        raise ValueError(f"{name} is a sparse matrix, but the models need a dense one: pass {name}.toarray().")
    try:
        matrix = np.asarray(values)
        if matrix.dtype.kind in "cmM":
            raise TypeError(f"it holds {matrix.dtype} values")
        if matrix.dtype == object or _is_masked(values):
            matrix = np.where(pd.isna(matrix) | np.ma.getmask(values), np.nan, matrix)
        matrix = matrix.astype(float, copy=False)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must be a rectangular table of real numbers: {error}.") from None
    if matrix.shape[:1] == (0,):
        raise ValueError(f"{name} has no rows.")
    if matrix.ndim != 2:
        raise ValueError(f"{name} must have two dimensions, but its shape is {matrix.shape}.")
    if matrix.shape[1] == 0:
        raise ValueError(f"{name} has no columns.")
    if columns is not None and matrix.shape[1] != columns:
        raise ValueError(f"{name} has {matrix.shape[1]} features, but the model has {columns}.")
    if not (usable := np.isfinite(matrix)).all():
        row, column = np.argwhere(~usable)[0]
        raise ValueError(
            f"{name} holds a missing value (pd.NA, None or masked), NaN or infinity, "
            f"first at row {row}, column {column}."
        )
    return matrix


def as_vector(values: ArrayLike, name: str, length: int | None = None) -> Array:
    """A finite 1-D float array, from a list, a row or a column."""
    if not np.size(values) or np.squeeze(values).ndim > 1:
        raise ValueError(f"{name} must be a list of one or more numbers, but its shape is {np.shape(values)}.")
    return as_matrix(np.asanyarray(values).reshape(1, -1), name, length)[0]


def _is_masked(values: ArrayLike) -> bool:
    return isinstance(values, np.ma.MaskedArray) and np.ma.is_masked(values)


def column_names(X: ArrayLike) -> Names:
    return tuple(X.columns) if hasattr(X, "columns") else None


def as_queries(values: ArrayLike, width: int, trained_on: Names, name: str = "X") -> Array:
    """Rows to predict. Where they and the training rows both name their columns, the names decide the order."""
    matrix, given = as_matrix(values, name, width), column_names(values)
    if given is None or trained_on is None or given == trained_on:
        return matrix
    if set(given) == set(trained_on) and len(set(given)) == width:
        return matrix[:, [given.index(column) for column in trained_on]]
    if tuple(range(width)) in (given, trained_on):  # pandas' numbering of a table that has no names
        return matrix
    raise ValueError(f"{name} has the columns {list(given)}, but the model was trained on {list(trained_on)}.")


def as_bits(X: Array) -> Array:
    if (other := (X != 0) & (X != 1)).any():
        row, column = np.argwhere(other)[0]
        raise ValueError(
            f"Bernoulli naive Bayes needs binary features (0 or 1), "
            f"but X holds {X[row, column]:g} at row {row}, column {column}."
        )
    return X


def as_labels(y: ArrayLike, rows: int) -> Array:
    """One label a row, shape (n,). A column of shape (n, 1) would broadcast to n × n in comparisons."""
    labels = np.asarray(y)
    if labels.ndim == 2 and labels.shape[1] == 1:
        labels = labels[:, 0]
    if labels.ndim != 1:
        raise ValueError(f"y must hold one label a row, but its shape is {labels.shape}.")
    if len(labels) != rows:
        raise ValueError(f"The lengths differ: X has {rows} rows but y has {len(labels)} labels.")
    # In a list that holds any text, NumPy turns NaN and numbers into text too.
    as_given = labels if isinstance(y, np.ndarray) else np.asarray(y, dtype=object).ravel()
    if pd.isna(as_given).any() or _is_masked(y):
        raise ValueError("y holds a missing label (NaN, pd.NA, None or masked).")
    if as_given.dtype == object and len({isinstance(label, str) for label in as_given}) > 1:
        raise ValueError("y mixes kinds of label, such as numbers and text.")
    return labels


def as_training_set(X: ArrayLike, y: ArrayLike) -> tuple[Array, Array, Array]:
    """The examples, the sorted classes, and each example's index into those classes."""
    matrix = as_matrix(X)
    try:
        classes, index = np.unique(as_labels(y, len(matrix)), return_inverse=True)
    except TypeError:
        raise ValueError("y mixes kinds of label that cannot be sorted.") from None
    if len(classes) < 2:
        raise ValueError(f"y holds only one class ({classes[0]}); training needs at least two classes.")
    return matrix, classes, index


def as_class_indices(y: ArrayLike, rows: int, n_classes: int) -> Array:
    labels = as_labels(y, rows)
    if not np.isin(labels, np.arange(n_classes)).all():
        raise ValueError(f"Each label must be a class index from 0 to {n_classes - 1}.")
    return labels.astype(int)


def as_signs(y: ArrayLike, rows: int) -> Array:
    labels = as_labels(y, rows)
    if not np.isin(labels, [-1, 1]).all():
        raise ValueError("Each label must be +1 or -1.")
    return labels.astype(int)


def as_prior(prior: ArrayLike, n_classes: int) -> Array:
    prior = np.asarray(prior, dtype=float)
    if prior.shape != (n_classes,) or not ((prior > 0) & (prior <= 1)).all():
        raise ValueError(f"prior must hold a positive probability for each of {n_classes} classes, not {prior}.")
    return prior


def as_chances(values: ArrayLike, name: str) -> Array:
    chances = as_matrix(values, name)
    if not 0 < chances.min() <= chances.max() < 1:
        raise ValueError(f"Each entry of {name} must lie strictly between 0 and 1.")
    return chances


def as_variances(values: ArrayLike, shape: tuple[int, ...]) -> Array:
    variances = as_matrix(values, "variances")
    if variances.shape != shape:
        raise ValueError(f"variances must have the shape {shape} of means, not {variances.shape}.")
    require_positive("Each variance", variances.min())
    return variances


def as_settings(values: ArrayLike, name: str, require: Callable[[str, float], None]) -> list[float]:
    settings = as_vector(values, f"{name}s")
    require(name, settings.min())
    return settings.tolist()


def as_k(k: int, available: int) -> int:
    require_number("k", k)
    return as_ks(k, available).item()


def as_ks(ks: ArrayLike, available: int) -> Array:
    ks = np.ravel(ks)
    if not len(ks) or ks.dtype.kind not in "iuf" or (ks != np.floor(ks)).any() or ks.min() < 1:
        raise ValueError(f"Each K must be a whole number of at least 1, but ks is {ks.tolist()}.")
    if ks.max() > available:
        raise ValueError(f"K = {ks.max()} is too large: only {available} neighbours are available.")
    return ks.astype(int)


def as_penalties(lams: ArrayLike) -> list[float]:
    penalties = np.asarray(lams, dtype=float).ravel().tolist()
    if not penalties:
        raise ValueError("lams is empty; give at least one penalty.")
    for lam in penalties:
        require_non_negative("lam", lam)
    return penalties


def require_number(name: str, value: float) -> None:
    if not isinstance(value, Real) and (np.size(value) != 1 or np.asarray(value).dtype.kind not in "biuf"):
        raise ValueError(f"{name} must be one number, not {value!r}.")


def require_non_negative(name: str, value: float) -> None:
    require_number(name, value)
    if not 0 <= np.asarray(value) < np.inf:
        raise ValueError(f"{name} must be finite and non-negative, not {value}.")


def require_positive(name: str, value: float) -> None:
    require_number(name, value)
    if not 0 < np.asarray(value) < np.inf:
        raise ValueError(f"{name} must be finite and positive, not {value}.")


def require_share(name: str, value: float) -> None:
    require_number(name, value)
    if not 0 <= value <= 1:
        raise ValueError(f"{name} must lie between 0 and 1, not {value}.")


def require_gaussians(mu0: float, sigma0: float, mu1: float, sigma1: float) -> None:
    require_positive("sigma0", sigma0)
    require_positive("sigma1", sigma1)
    if not np.isfinite(mu1 - mu0):
        raise ValueError(f"The means must be finite, not {mu0} and {mu1}.")


def require_count(name: str, value: int, least: int = 0) -> None:
    if not isinstance(value, int | np.integer) or value < least:
        raise ValueError(f"{name} must be a whole number of at least {least}, not {value}.")

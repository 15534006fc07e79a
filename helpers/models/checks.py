"""Turn what callers pass into clean arrays, or say what is wrong with it."""

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array


def as_matrix(values: ArrayLike, name: str = "X", columns: int | None = None) -> Array:
    """A finite 2-D float array. Floats, because differences of unsigned integers wrap around."""
    try:
        matrix = np.asarray(values)
        if matrix.dtype.kind in "cmM":
            raise TypeError(f"it holds {matrix.dtype} values")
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
    if not np.isfinite(matrix).all():
        row, column = np.argwhere(~np.isfinite(matrix))[0]
        raise ValueError(f"{name} holds NaN or infinity, first at row {row}, column {column}.")
    return matrix


def as_labels(y: ArrayLike, rows: int) -> Array:
    """One label a row, shape (n,). A column of shape (n, 1) would broadcast to n × n in comparisons."""
    labels = np.asarray(y)
    if labels.ndim == 2 and labels.shape[1] == 1:
        labels = labels[:, 0]
    if labels.ndim != 1:
        raise ValueError(f"y must hold one label a row, but its shape is {labels.shape}.")
    if len(labels) != rows:
        raise ValueError(f"The lengths differ: X has {rows} rows but y has {len(labels)} labels.")
    try:
        missing = (labels != labels).any() or (labels.dtype == object and None in labels)
    except TypeError:  # pandas' NA refuses to be true or false
        missing = True
    if missing:
        raise ValueError("y holds a missing label (NaN or None).")
    return labels


def as_training_set(X: ArrayLike, y: ArrayLike) -> tuple[Array, Array, Array]:
    """The examples, the sorted classes, and each example's index into those classes."""
    matrix = as_matrix(X)
    try:
        classes, index = np.unique(as_labels(y, len(matrix)), return_inverse=True)
    except TypeError:
        raise ValueError("y mixes kinds of label, such as numbers and text.") from None
    if len(classes) < 2:
        raise ValueError(f"y holds only one class ({classes[0]}); training needs at least two classes.")
    return matrix, classes, index


def as_class_indices(y: ArrayLike, rows: int, n_classes: int) -> Array:
    """Labels that index the columns of a bare weight matrix."""
    labels = as_labels(y, rows)
    if not np.isin(labels, np.arange(n_classes)).all():
        raise ValueError(f"Each label must be a class index from 0 to {n_classes - 1}, a column of W.")
    return labels.astype(int)


def require_non_negative(name: str, value: float) -> None:
    if not 0 <= value < np.inf:
        raise ValueError(f"{name} must be finite and non-negative, not {value}.")


def require_positive(name: str, value: float) -> None:
    if not 0 < value < np.inf:
        raise ValueError(f"{name} must be finite and positive, not {value}.")


def require_count(name: str, value: int, least: int = 0) -> None:
    if not isinstance(value, int | np.integer) or value < least:
        raise ValueError(f"{name} must be a whole number of at least {least}, not {value}.")

"""The data term of softmax regression, laid out for the two Newton solvers."""

import numpy as np

from ..arrays import Array


def softmax_loss(scores: Array, is_label: Array) -> tuple[float, Array]:
    """−Σ_i log p(y_i | x_i) and the probabilities, from scores with one *column* per example.

    `is_label` is (C, n). If `scores` has C − 1 rows, the last class scores zero. NumPy sums over a few long
    rows far faster than over many short ones, which is the reason for this layout.
    """
    shifted = np.zeros(is_label.shape)
    shifted[: len(scores)] = scores
    shifted -= shifted.max(axis=0)
    p = np.exp(shifted)
    total = p.sum(axis=0)
    p /= total
    return float(np.log(total).sum() - np.vdot(shifted, is_label)), p[: len(scores)]


def label_indicators(index: Array) -> Array:
    """I(y_i = c) as floats, shape (C, n)."""
    return (np.arange(index.max() + 1)[:, None] == index).astype(float)

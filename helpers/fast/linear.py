"""`linear_predict` for the thousands of weight matrices that one perceptron run passes through."""

import numpy as np

from ..arrays import Array

MAX_BLOCK_SCORES = 2**16


def predict_with_each(weights: Array, X: Array) -> Array:
    """Class indices, shape (len(weights), n). A matrix that repeats the one before it is not scored again."""
    is_new = np.r_[True, (weights[1:] != weights[:-1]).any(axis=(1, 2))]
    distinct, size = weights[is_new], max(1, MAX_BLOCK_SCORES // (len(X) * weights.shape[2]))
    predicted = [(X @ distinct[first : first + size]).argmax(axis=2) for first in range(0, len(distinct), size)]
    return np.vstack(predicted)[is_new.cumsum() - 1]

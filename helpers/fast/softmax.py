"""The class probabilities, which both Newton solvers need for their Hessians."""

import numpy as np

from ..arrays import Array


def probabilities(scores: Array, n_classes: int) -> Array:
    """The softmax of each *column*, with the shape of `scores`. If that is a row short, the last class scores zero."""
    shifted = np.zeros((n_classes, scores.shape[1]))
    shifted[: len(scores)] = scores
    shifted -= shifted.max(axis=0)
    p = np.exp(shifted, out=shifted)
    return p[: len(scores)] / p.sum(axis=0)

"""Gallant's pocket algorithm: run the perceptron, and keep the best weights that it passes through."""

import numpy as np
from numpy.typing import ArrayLike

from .base import LinearClassifier, linear_predict
from .checks import as_training_set, require_non_negative
from .perceptron import perceptron_mistakes


def pocket_train(X: ArrayLike, y: ArrayLike, epochs: int = 10) -> LinearClassifier:
    """Of all the weights in the run, those with the best training accuracy. Ties go to the earliest."""
    X, classes, index = as_training_set(X, y)
    require_non_negative("epochs", epochs)
    visited = (W for _, W in perceptron_mistakes(X, index, epochs))
    best = max(visited, key=lambda W: np.sum(linear_predict(W, X) == index))
    return LinearClassifier(classes, best, np.zeros(len(classes)))

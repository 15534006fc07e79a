"""What "the K nearest rows" means. `fast.neighbours` is tested against it."""

import numpy as np

from ..arrays import Array


def nearest_by_definition(X: Array, query: Array, k: int, rng: np.random.Generator) -> Array:
    """The k rows of X nearest to one query, in order, with ties in random order."""
    distances = np.sum((X - query) ** 2, axis=1)
    shuffled = rng.permutation(len(X))
    return shuffled[np.argsort(distances[shuffled], kind="stable")][:k]

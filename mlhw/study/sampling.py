"""A smaller set of rows that stands for the whole."""

import numpy as np
import pandas as pd

from helpers.arrays import Array


def stratified_sample(y: Array, size: int, seed: int = 0) -> Array:
    """The numbers of at most `size` rows, in order, with the classes in about their true proportions."""
    if size >= len(y):
        return np.arange(len(y))
    order = np.random.default_rng(seed).permutation(len(y))
    groups = pd.Series(y[order]).groupby(y[order])
    position_in_class = groups.cumcount() / groups.transform("size")
    return np.sort(order[np.argsort(position_in_class.to_numpy(), kind="stable")[:size]])

"""Tell copies of one record from rows that repeat because their features take few values."""

import numpy as np
import pandas as pd
from scipy.special import exprel, pdtrc

from helpers.arrays import Array

FEW_ROWS, FEW_VALUES = 10, 20
UNLIKELY = 0.01
MARGIN = 1.1  # for columns that are not quite independent
FALSE_ALARMS = 0.001


def find_copies(X: Array, y: Array, categories: list[int]) -> Array:
    """Which rows have the features and label of an earlier row, where chance does not explain that."""
    row = pd.factorize(np.array([features.tobytes() for features in X + 0.0], dtype=object))[0]
    is_repeat = pd.DataFrame({"row": row, "label": y}).duplicated().to_numpy()
    _, first, times = np.unique(row, return_index=True, return_counts=True)
    if not is_repeat.any() or len(first) <= FEW_ROWS:
        return np.zeros(len(X), dtype=bool)
    distinct = pd.DataFrame(X[first])
    is_coarse = (distinct.nunique() <= FEW_VALUES).to_numpy() | distinct.columns.isin(categories)
    chance = np.ones(len(first))  # that a new row is this one, if the columns are independent
    for j in distinct:
        chance *= _chance_of_value(X[first, j], times, is_coarse[j])
    matches, neighbours = len(first) * chance, _neighbours(distinct, times, is_coarse)

    # By nature it is the typical rows that repeat. If the odd ones do so too, the whole file is full of copies.
    odd = np.lexsort([chance, neighbours])[: len(first) // 2]
    usual_times = 1 / exprel(-len(X) * chance[odd])  # the mean of a Poisson count that is not zero
    repeats, expected = (times[odd] - 1).sum(), (MARGIN * usual_times - 1).sum()
    is_saturated = is_coarse.all() and times.mean() > 4  # as when one column follows from another
    if repeats and pdtrc(repeats - 1, expected) < FALSE_ALARMS and not is_saturated:
        return is_repeat & (matches < 1)[row]
    return is_repeat & ((matches < UNLIKELY) & (neighbours == 0))[row]


def _chance_of_value(values: Array, times: Array, is_coarse: bool) -> Array:
    """The share of all rows that have each distinct row's value in one column."""
    codes, levels = pd.factorize(values, use_na_sentinel=False)
    share = np.bincount(codes, times)[codes] / times.sum()
    if is_coarse:
        return share
    # A measurement's own copies must not vouch for it. It is as likely as other rows, or its precision, make it.
    steps = np.diff(np.sort(levels[~np.isnan(levels)]) / 2)  # halved, so that no difference overflows
    return np.clip(steps.min() / steps.sum(), share - times / times.sum(), share)


def _neighbours(distinct: pd.DataFrame, times: Array, is_coarse: Array) -> Array:
    """How many rows differ from each in one coarse column alone. Where rows repeat by nature, they also nearly do."""
    weights = np.random.default_rng(0).integers(2**64, size=distinct.shape[1], dtype=np.uint64)
    hashes = np.column_stack([pd.util.hash_array(distinct[j].to_numpy() + 0.0) * weights[j] for j in distinct])
    whole, counts = hashes.sum(axis=1), np.zeros(len(distinct))
    for j in np.flatnonzero(is_coarse):
        rest = pd.factorize(whole - hashes[:, j])[0]
        counts += np.bincount(rest, times)[rest] - times
    return counts

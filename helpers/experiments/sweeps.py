"""Accuracy as one thing varies. Each function returns a tidy table with a row per value."""

from collections.abc import Callable, Iterable

import numpy as np
import pandas as pd

from ..datasets.split import Split
from ..models.logreg import logreg_path


def sweep_logreg(split: Split, lams: Iterable[float]) -> pd.DataFrame:
    """Each `lam`, in rising order, with its `train` and `test` accuracy."""
    lams, rows = sorted(set(lams)), []
    for lam, model in zip(lams, logreg_path(*split.train, lams), strict=True):
        train, test = (np.mean(model.predict(X) == y) for X, y in (split.train, split.test))
        rows.append({"lam": lam, "train": train, "test": test})
    return pd.DataFrame(rows)


def over_seeds(experiment: Callable[[int], pd.DataFrame], seeds: Iterable[int] = range(30)) -> pd.DataFrame:
    """The tables of `experiment(seed)` stacked, with a `seed` column."""
    return pd.concat([experiment(seed).assign(seed=seed) for seed in seeds], ignore_index=True)

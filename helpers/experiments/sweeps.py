"""Accuracy as one thing varies. Each function returns a tidy table with a row per value."""

from collections.abc import Callable, Iterable

import numpy as np
import pandas as pd

from ..arrays import Array
from ..datasets.split import Split
from .families import Family, logreg_family


def sweep(family: Family, split: Split) -> pd.DataFrame:
    """Each setting with its `train` and `test` accuracy, in rising order of the settings."""
    settings = {name: np.array([setting[name] for setting in family.settings]) for name in family.settings[0]}
    columns = settings | part_accuracies(family.hits(*split.train, *split.pooled), split)
    order = np.lexsort(list(settings.values())[::-1])
    return pd.DataFrame({name: values[order] for name, values in columns.items()})


def sweep_logreg(split: Split, lams: Iterable[float]) -> pd.DataFrame:
    return sweep(logreg_family(lams), split)


def over_seeds(experiment: Callable[[int], pd.DataFrame], seeds: Iterable[int] = range(30)) -> pd.DataFrame:
    """The tables of `experiment(seed)` stacked, with a `seed` column."""
    return pd.concat([experiment(seed).assign(seed=seed) for seed in seeds], ignore_index=True)


def part_accuracies(pooled_hits: Array, split: Split) -> dict[str, Array]:
    parts = zip(("train", "test"), np.hsplit(pooled_hits, [len(split.y_train)]), strict=True)
    return {part: hits.sum(axis=1, dtype=np.int32) / hits.shape[1] for part, hits in parts}

"""Accuracy as one thing varies. Each function returns a tidy table with a row per value."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np
import pandas as pd

from ..arrays import Array
from ..datasets.split import Split
from ..models.knn import knn_loo_predict, knn_predict
from ..models.perceptron import perceptron_hits
from ..theory import knn_error_chances
from .families import Family, gnb_family, logreg_family
from .selection import stratified_sample


def sweep(family: Family, split: Split) -> pd.DataFrame:
    """Each setting with its `train` and `test` accuracy, in rising order of the settings."""
    settings = {name: np.array([setting[name] for setting in family.settings]) for name in family.settings[0]}
    columns = settings | _accuracies(family.hits(*split.train, *split.pooled), split)
    order = np.lexsort(list(settings.values())[::-1])
    return pd.DataFrame({name: values[order] for name, values in columns.items()})


def sweep_perceptron(split: Split, epochs: int = 10, every: int = 1, averaged: bool = False) -> pd.DataFrame:
    """Accuracy at the start and then after every `every` examples; `seen` counts them."""
    n = len(split.y_train)
    seen = np.arange(0, epochs * n + 1, every)
    hits = perceptron_hits(*split.train, *split.pooled, seen / n, averaged=averaged)
    return pd.DataFrame({"seen": seen, "epochs": seen / n} | _accuracies(hits, split))


def sweep_logreg(split: Split, lams: Iterable[float]) -> pd.DataFrame:
    return sweep(logreg_family(lams), split)


def sweep_gnb(split: Split, alphas: Iterable[float], sigmas: Iterable[float]) -> pd.DataFrame:
    return sweep(gnb_family(alphas, sigmas), split)


def sweep_knn(split: Split, ks: Sequence[int], seed: int = 0) -> pd.DataFrame:
    """Leave-one-out (`loo`) and `test` *error* for one draw of the tie-breaks, indexed by K."""
    loo = knn_loo_predict(*split.train, ks, seed) != split.y_train
    test = knn_predict(*split.train, split.X_test, ks, seed) != split.y_test
    return pd.DataFrame({"loo": loo.mean(axis=1), "test": test.mean(axis=1)}, index=pd.Index(ks, name="k"))


def expected_knn(split: Split, ks: Sequence[int]) -> pd.DataFrame:
    """The exact mean of `sweep_knn` over all draws, with its standard deviation in `loo_sd` and `test_sd`."""
    table = pd.DataFrame(index=pd.Index(ks, name="k"))
    for part, test in {"loo": None, "test": split.test}.items():
        chances = knn_error_chances(*split.train, ks, test)
        table[part] = chances.mean(axis=1)
        table[f"{part}_sd"] = np.sqrt(np.sum(chances * (1 - chances), axis=1)) / chances.shape[1]
    return table


def learning_curve(families: Iterable[Family], split: Split, sizes: Iterable[int], seed: int = 0) -> pd.DataFrame:
    """Test `error` of each family's first setting, trained on a stratified sample of each `size`."""
    families, rows = list(families), []
    for size in sizes:
        sample = stratified_sample(split.y_train, size, seed)
        for family in families:
            hits = family.hits(split.X_train[sample], split.y_train[sample], *split.test)[0]
            rows.append({"model": family.name, "size": size, "error": 1 - hits.mean()})
    return pd.DataFrame(rows)


def over_seeds(experiment: Callable[[int], pd.DataFrame], seeds: Iterable[int] = range(30)) -> pd.DataFrame:
    """The tables of `experiment(seed)` stacked, with a `seed` column."""
    return pd.concat([experiment(seed).assign(seed=seed) for seed in seeds], ignore_index=True)


def _accuracies(pooled_hits: Array, split: Split) -> dict[str, Array]:
    parts = zip(("train", "test"), np.hsplit(pooled_hits, [len(split.y_train)]), strict=True)
    return {part: hits.sum(axis=1, dtype=np.int32) / hits.shape[1] for part, hits in parts}

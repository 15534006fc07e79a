"""Accuracy as one thing varies. Each function returns a tidy table with a row per value."""

from collections.abc import Callable, Iterable

import numpy as np
import pandas as pd

from ..arrays import Array
from ..datasets.split import Split
from ..fast.perceptron import perceptron_hits
from ..fast.shortlists import knn_classify_each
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


def knn_votes(split: Split, ks: Iterable[int], seed: int = 0) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The labels that `knn_classify` gives the training rows, each left out in turn, and the test rows.

    Each table has a column for each K, in rising order.
    """
    ks, rng = sorted(set(ks)), np.random.default_rng(seed)
    loo, test = (knn_classify_each(*split.train, queries, ks, rng) for queries in (None, split.X_test))
    return pd.DataFrame(loo.T, columns=pd.Index(ks, name="k")), pd.DataFrame(test.T, columns=pd.Index(ks, name="k"))


def knn_errors(split: Split, loo: pd.DataFrame, test: pd.DataFrame) -> pd.DataFrame:
    """The `loo` and `test` error of the tables from `knn_votes`, indexed by K."""
    return pd.DataFrame({"loo": loo.ne(split.y_train, axis=0).mean(), "test": test.ne(split.y_test, axis=0).mean()})


def sweep_knn(split: Split, ks: Iterable[int], seed: int = 0) -> pd.DataFrame:
    """Leave-one-out (`loo`) and `test` *error* for one draw of the tie-breaks, indexed by K."""
    return knn_errors(split, *knn_votes(split, ks, seed))


def expected_knn(split: Split, ks: Iterable[int]) -> pd.DataFrame:
    """The exact mean of `sweep_knn` over all draws, with its standard deviation in `loo_sd` and `test_sd`."""
    ks = sorted(set(ks))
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

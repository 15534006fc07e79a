"""Accuracy as one thing varies, as a tidy table with a row per value."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from helpers.datasets.split import Split
from helpers.experiments.families import Family, gnb_family
from helpers.experiments.online import perceptron_updates
from helpers.experiments.sweeps import part_accuracies, sweep
from helpers.fast.perceptron import perceptron_hits
from helpers.models.perceptron import perceptron_train
from helpers.statistics import Rate

from ..study.sampling import stratified_sample


def sweep_perceptron(split: Split, epochs: int = 10, every: int = 1, averaged: bool = False) -> pd.DataFrame:
    """Accuracy at the start and then after every `every` examples; `seen` counts them."""
    n = len(split.y_train)
    seen = np.arange(0, epochs * n + 1, every)
    hits = perceptron_hits(*split.train, *split.pooled, seen / n, averaged=averaged)
    return pd.DataFrame({"seen": seen, "epochs": seen / n} | part_accuracies(hits, split))


def sweep_gnb(split: Split, alphas: Iterable[float], sigmas: Iterable[float]) -> pd.DataFrame:
    return sweep(gnb_family(alphas, sigmas), split)


def learning_curve(families: Iterable[Family], split: Split, sizes: Iterable[int], seed: int = 0) -> pd.DataFrame:
    """Test `error` of each family's first setting, trained on a stratified sample of each `size`."""
    families, rows = list(families), []
    for size in sizes:
        sample = stratified_sample(split.y_train, size, seed)
        for family in families:
            hits = family.hits(split.X_train[sample], split.y_train[sample], *split.test)[0]
            rows.append({"model": family.name, "size": size, "error": 1 - hits.mean()})
    return pd.DataFrame(rows)


def summarise_run(split: Split, trace: pd.DataFrame) -> dict[str, object]:
    """The run that `sweep_perceptron` traced, in a few numbers."""
    n, epochs = len(split.y_train), round(trace["epochs"].max())
    model, late = perceptron_train(*split.train, epochs), trace["test"][trace["epochs"] > epochs / 2]
    seen = np.array([update.seen for update in perceptron_updates(split, epochs)])
    return {
        "Final training accuracy": trace["train"].iloc[-1],
        "Final test accuracy": Rate.of(model.predict(split.X_test) == split.y_test),
        "Lowest test accuracy in the second half": late.min(),
        "Highest test accuracy in the second half": late.max(),
        "Mistakes in the first epoch": np.sum(seen <= n),
        "Mistakes in the last epoch": np.sum(seen > n * (epochs - 1)),
    }

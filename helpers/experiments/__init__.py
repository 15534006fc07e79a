"""Experiments: they take splits and classifiers, and return tidy tables and results."""

from ..datasets.split import with_noise_features
from .names import LOGREG, PERCEPTRON
from .online import perceptron_updates, run_to_convergence, weight_growth
from .posthoc import results_at
from .scores import Result, describe_setting, majority_baseline, scoreboard
from .sweeps import over_seeds, sweep_logreg

__all__ = [
    "LOGREG",
    "PERCEPTRON",
    "Result",
    "describe_setting",
    "majority_baseline",
    "over_seeds",
    "perceptron_updates",
    "results_at",
    "run_to_convergence",
    "scoreboard",
    "sweep_logreg",
    "weight_growth",
    "with_noise_features",
]

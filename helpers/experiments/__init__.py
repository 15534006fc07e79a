"""What several chapters share: the classifiers' names, their results, and the tables made from those."""

from .names import GNB, LOGREG, PERCEPTRON
from .posthoc import results_at
from .scores import Result, describe_setting, majority_baseline, scoreboard

__all__ = [
    "GNB",
    "LOGREG",
    "PERCEPTRON",
    "Result",
    "describe_setting",
    "majority_baseline",
    "results_at",
    "scoreboard",
]

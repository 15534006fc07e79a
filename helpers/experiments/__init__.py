"""Experiments: they take splits and classifiers, and return tidy tables and results."""

from ..datasets.course import process_like_the_course
from ..datasets.split import standardise, with_noise_features
from ..datasets.synthetic import fresh_points
from ..models.pocket import pocket_train
from .names import LOGREG, PERCEPTRON
from .online import perceptron_updates, run_to_convergence, weight_growth
from .posthoc import results_at, with_class_indices
from .scores import Result, describe_setting, evaluate, majority_baseline, scoreboard
from .sweeps import over_seeds, sweep_logreg

__all__ = [
    "LOGREG",
    "PERCEPTRON",
    "Result",
    "describe_setting",
    "evaluate",
    "fresh_points",
    "majority_baseline",
    "over_seeds",
    "perceptron_updates",
    "pocket_train",
    "process_like_the_course",
    "results_at",
    "run_to_convergence",
    "scoreboard",
    "standardise",
    "sweep_logreg",
    "weight_growth",
    "with_class_indices",
    "with_noise_features",
]

"""Experiments: they take splits and classifiers, and return tidy tables and results."""

from ..datasets.course import process_like_the_course
from ..datasets.split import standardise, with_noise_features, without_constant_features
from ..datasets.synthetic import fresh_points
from ..models.pocket import pocket_train
from .assumptions import drop_assumptions, smoothed_gnb_family
from .audit import audit, class_counts
from .blocks import in_blocks
from .complexity import histogram_errors
from .families import LOGREG, PERCEPTRON, gnb_family, logreg_family, perceptron_family
from .fresh import refit
from .mail import mistakes, unit_length
from .online import perceptron_updates, run_to_convergence, weight_growth
from .posthoc import results_at, with_class_indices
from .scores import Result, calibration, confusion_matrix, describe_setting, evaluate, majority_baseline, scoreboard
from .selection import best_post_hoc, tune
from .sweeps import over_seeds, sweep_logreg

__all__ = [
    "LOGREG",
    "PERCEPTRON",
    "Result",
    "audit",
    "best_post_hoc",
    "calibration",
    "class_counts",
    "confusion_matrix",
    "describe_setting",
    "drop_assumptions",
    "evaluate",
    "fresh_points",
    "gnb_family",
    "histogram_errors",
    "in_blocks",
    "logreg_family",
    "majority_baseline",
    "mistakes",
    "over_seeds",
    "perceptron_family",
    "perceptron_updates",
    "pocket_train",
    "process_like_the_course",
    "refit",
    "results_at",
    "run_to_convergence",
    "scoreboard",
    "smoothed_gnb_family",
    "standardise",
    "sweep_logreg",
    "tune",
    "unit_length",
    "weight_growth",
    "with_class_indices",
    "with_noise_features",
    "without_constant_features",
]

"""Experiments: they take splits and classifiers, and return tidy tables and results."""

from ..datasets.course import process_like_the_course
from ..datasets.split import standardise, with_noise_features, without_constant_features
from ..datasets.synthetic import fresh_points
from ..fast.shortlists import knn_classify_each
from ..models.pocket import pocket_train
from .assumptions import drop_assumptions, smoothed_gnb_family
from .audit import audit, class_counts
from .blocks import in_blocks
from .complexity import histogram_errors
from .families import (
    AVERAGED_PERCEPTRON,
    BASELINE,
    BERNOULLI_NB,
    GNB,
    LOGREG,
    LOGREG_L1,
    NEIGHBOURS,
    PERCEPTRON,
    bernoulli_nb_family,
    gnb_family,
    gnb_mle_family,
    knn_family,
    logreg_family,
    logreg_l1_family,
    perceptron_family,
)
from .fresh import refit
from .mail import mistakes, unit_length
from .online import perceptron_updates, run_to_convergence, weight_growth
from .posthoc import results_at, with_class_indices
from .scores import (
    Result,
    calibration,
    confusion_matrix,
    describe_setting,
    evaluate,
    extreme_features,
    log_likelihood_by_class,
    log_likelihoods,
    majority_baseline,
    scoreboard,
)
from .selection import best_post_hoc, cross_validate, tune
from .sweeps import (
    expected_knn,
    learning_curve,
    over_seeds,
    sweep_gnb,
    sweep_knn,
    sweep_logreg,
    sweep_perceptron,
)
from .variants import knn_draws, l1_fits

__all__ = [
    "AVERAGED_PERCEPTRON",
    "BASELINE",
    "BERNOULLI_NB",
    "GNB",
    "LOGREG",
    "LOGREG_L1",
    "NEIGHBOURS",
    "PERCEPTRON",
    "Result",
    "audit",
    "bernoulli_nb_family",
    "best_post_hoc",
    "calibration",
    "class_counts",
    "confusion_matrix",
    "cross_validate",
    "describe_setting",
    "drop_assumptions",
    "evaluate",
    "expected_knn",
    "extreme_features",
    "fresh_points",
    "gnb_family",
    "gnb_mle_family",
    "histogram_errors",
    "in_blocks",
    "knn_classify_each",
    "knn_draws",
    "knn_family",
    "l1_fits",
    "learning_curve",
    "log_likelihood_by_class",
    "log_likelihoods",
    "logreg_family",
    "logreg_l1_family",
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
    "sweep_gnb",
    "sweep_knn",
    "sweep_logreg",
    "sweep_perceptron",
    "tune",
    "unit_length",
    "weight_growth",
    "with_class_indices",
    "with_noise_features",
    "without_constant_features",
]

"""The classifiers, data and closed forms behind the notebooks. docs/api.md describes them."""

from .datasets.course import load_cardio, load_raw_cardio, load_spam
from .datasets.embedded import load_spamassassin, load_yeast
from .datasets.fetch import DataUnavailableError
from .datasets.split import Split
from .datasets.synthetic import make_nonseparable, make_separable, true_weights
from .datasets.tables import read_table
from .models.base import LinearClassifier
from .models.bernoulli_nb import bernoulli_nb_train
from .models.gnb import gnb_mle_train, gnb_train
from .models.knn import knn_loo_predict, knn_predict, knn_train
from .models.logreg import ConvergenceWarning, logreg_path, logreg_train
from .models.logreg_l1 import logreg_l1_adaptive, logreg_l1_path, logreg_l1_train
from .models.perceptron import perceptron_train
from .tasks import (
    bayes_error_gaussian,
    bayes_error_uniform,
    bayes_rule_uniform,
    bernoulli_estimate,
    bernoulli_log_posterior,
    chance_of_no_error,
    extremes,
    gaussian_thresholds,
    gnb_accuracies,
    gnb_derivatives,
    gnb_estimate,
    gnb_log_likelihood,
    gnb_mle,
    gnb_predict,
    knn_classify,
    knn_leave_one_out,
    l1_log_likelihood,
    linear_predict,
    logreg_accuracies,
    logreg_nll,
    maximise,
    noisy_labels,
    perceptron_curves,
    perceptron_loss,
    perceptron_minimiser,
    perceptron_objective,
    perceptron_update,
    score_posteriors,
    separable_data,
)

__all__ = [
    "ConvergenceWarning",
    "DataUnavailableError",
    "LinearClassifier",
    "Split",
    "bayes_error_gaussian",
    "bayes_error_uniform",
    "bayes_rule_uniform",
    "bernoulli_estimate",
    "bernoulli_log_posterior",
    "bernoulli_nb_train",
    "chance_of_no_error",
    "extremes",
    "gaussian_thresholds",
    "gnb_accuracies",
    "gnb_derivatives",
    "gnb_estimate",
    "gnb_log_likelihood",
    "gnb_mle",
    "gnb_mle_train",
    "gnb_predict",
    "gnb_train",
    "knn_classify",
    "knn_leave_one_out",
    "knn_loo_predict",
    "knn_predict",
    "knn_train",
    "l1_log_likelihood",
    "linear_predict",
    "load_cardio",
    "load_raw_cardio",
    "load_spam",
    "load_spamassassin",
    "load_yeast",
    "logreg_accuracies",
    "logreg_l1_adaptive",
    "logreg_l1_path",
    "logreg_l1_train",
    "logreg_nll",
    "logreg_path",
    "logreg_train",
    "make_nonseparable",
    "make_separable",
    "maximise",
    "noisy_labels",
    "perceptron_curves",
    "perceptron_loss",
    "perceptron_minimiser",
    "perceptron_objective",
    "perceptron_train",
    "perceptron_update",
    "read_table",
    "score_posteriors",
    "separable_data",
    "true_weights",
]

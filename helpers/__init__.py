"""The classifiers, data and closed forms behind the notebooks. docs/api.md describes them."""

from .datasets.course import load_cardio, load_raw_cardio, load_spam
from .datasets.embedded import load_spamassassin, load_yeast
from .datasets.fetch import DataUnavailableError
from .datasets.split import Split
from .datasets.synthetic import make_nonseparable, make_separable
from .forwarded import read_table
from .models.bernoulli_nb import bernoulli_nb_train
from .models.gnb import gnb_mle_train, gnb_train
from .models.knn import knn_loo_predict, knn_predict, knn_train
from .models.logreg import ConvergenceWarning, logreg_path, logreg_train
from .models.logreg_l1 import logreg_l1_adaptive, logreg_l1_path, logreg_l1_train
from .models.perceptron import perceptron_train
from .tasks import (
    bayes_error_gaussian,
    bayes_error_uniform,
    bernoulli_estimate,
    bernoulli_log_posterior,
    gnb_estimate,
    gnb_predict,
    knn_classify,
    l1_log_likelihood,
    linear_predict,
    logreg_nll,
    perceptron_update,
)

__all__ = [
    "ConvergenceWarning",
    "DataUnavailableError",
    "Split",
    "bayes_error_gaussian",
    "bayes_error_uniform",
    "bernoulli_estimate",
    "bernoulli_log_posterior",
    "bernoulli_nb_train",
    "gnb_estimate",
    "gnb_mle_train",
    "gnb_predict",
    "gnb_train",
    "knn_classify",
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
    "logreg_l1_adaptive",
    "logreg_l1_path",
    "logreg_l1_train",
    "logreg_nll",
    "logreg_path",
    "logreg_train",
    "make_nonseparable",
    "make_separable",
    "perceptron_train",
    "perceptron_update",
    "read_table",
]

"""The classifiers, data and closed forms behind the notebooks. docs/api.md describes them."""

from . import formulas, guard, loops, theory
from .datasets import synthetic
from .datasets.course import load_cardio, load_raw_cardio, load_spam
from .datasets.embedded import load_spamassassin, load_yeast
from .datasets.fetch import DataUnavailableError
from .datasets.split import Split
from .datasets.synthetic import make_nonseparable, make_separable, true_weights
from .datasets.tables import read_table
from .guard import guarded
from .models import base, bernoulli_nb, gnb, knn, logreg, logreg_l1, perceptron
from .models.base import LinearClassifier
from .models.bernoulli_nb import bernoulli_nb_train
from .models.gnb import gnb_mle_train, gnb_train
from .models.knn import knn_loo_predict, knn_predict, knn_train
from .models.logreg import ConvergenceWarning, logreg_path, logreg_train
from .models.logreg_l1 import logreg_l1_adaptive, logreg_l1_path, logreg_l1_train
from .models.perceptron import perceptron_train

linear_predict = guarded(base.linear_predict)
perceptron_update = guarded(perceptron.perceptron_update)
logreg_nll = guarded(logreg.logreg_nll)
gnb_estimate = guarded(gnb.gnb_estimate)
gnb_predict = guarded(gnb.gnb_predict)
knn_classify = guarded(knn.knn_classify)
bernoulli_estimate = guarded(bernoulli_nb.bernoulli_estimate, X=guard.bits)
bernoulli_log_posterior = guarded(bernoulli_nb.bernoulli_log_posterior, X=guard.bits)
l1_log_likelihood = guarded(logreg_l1.l1_log_likelihood)
maximise = guarded(logreg_l1.maximise, theta=guard.usable_start)

separable_data = guarded(synthetic.separable_data)
noisy_labels = guarded(synthetic.noisy_labels, y=guard.movable_labels)
perceptron_curves = guarded(loops.perceptron_curves)
logreg_accuracies = guarded(loops.logreg_accuracies)
gnb_accuracies = guarded(loops.gnb_accuracies)
knn_leave_one_out = guarded(loops.knn_leave_one_out)
extremes = guarded(loops.extremes)
score_posteriors = guarded(loops.score_posteriors, y=guard.every_class)

perceptron_loss = guarded(formulas.perceptron_loss, y=guard.signs)
perceptron_objective = guarded(formulas.perceptron_objective, y=guard.signs)
perceptron_minimiser = guarded(formulas.perceptron_minimiser, y=guard.signs)
bayes_rule_uniform = guarded(formulas.bayes_rule_uniform, x=guard.one_number)
bayes_error_uniform = guarded(theory.bayes_error_uniform)
bayes_error_gaussian = guarded(theory.bayes_error_gaussian)
gaussian_thresholds = guarded(theory.gaussian_thresholds)
chance_of_no_error = guarded(formulas.chance_of_no_error)
gnb_log_likelihood = guarded(formulas.gnb_log_likelihood)
gnb_derivatives = guarded(formulas.gnb_derivatives)
gnb_mle = guarded(formulas.gnb_mle)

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

"""The tasks, in the order of the notebooks."""

import inspect

import helpers

from . import (
    bayes_error,
    bayes_rule,
    bernoulli,
    gnb,
    gnb_likelihood,
    knn,
    leave_one_out,
    linear,
    logreg,
    logreg_l1,
    optimiser,
    perceptron_loss,
    reporting,
    sweeps,
    synthetic,
)

TASKS = {
    task.name: task
    for task in (
        linear.PREDICT,
        synthetic.SEPARABLE,
        synthetic.NOISY,
        linear.UPDATE,
        sweeps.CURVES,
        logreg.OBJECTIVE,
        sweeps.LOGREG,
        gnb.ESTIMATE,
        gnb.PREDICT,
        sweeps.GNB,
        knn.CLASSIFY,
        leave_one_out.ERRORS,
        bernoulli.ESTIMATE,
        reporting.EXTREMES,
        bernoulli.POSTERIOR,
        reporting.SCORE,
        logreg_l1.OBJECTIVE,
        optimiser.MAXIMISE,
        perceptron_loss.LOSS,
        perceptron_loss.OBJECTIVE,
        perceptron_loss.MINIMISER,
        bayes_rule.UNIFORM_RULE,
        bayes_error.UNIFORM,
        bayes_rule.NO_ERROR,
        bayes_rule.THRESHOLDS,
        bayes_error.GAUSSIAN,
        gnb_likelihood.LOG_LIKELIHOOD,
        gnb_likelihood.DERIVATIVES,
        gnb_likelihood.MLE,
    )
}
OURS = {name: inspect.unwrap(getattr(helpers, name)) for name in TASKS}  # without the checks of their input

"""The tasks, in the order of the notebooks."""

from . import bayes_error, bayes_rule, bernoulli, gnb, gnb_likelihood, knn, linear, logreg, logreg_l1, perceptron_loss

TASKS = {
    task.name: task
    for task in (
        linear.PREDICT,
        linear.UPDATE,
        logreg.OBJECTIVE,
        gnb.ESTIMATE,
        gnb.PREDICT,
        knn.CLASSIFY,
        bernoulli.ESTIMATE,
        bernoulli.POSTERIOR,
        logreg_l1.OBJECTIVE,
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

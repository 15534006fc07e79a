"""The eleven tasks, in the order of the notebooks."""

from . import bayes_error, bernoulli, gnb, knn, linear, logreg, logreg_l1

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
        bayes_error.UNIFORM,
        bayes_error.GAUSSIAN,
    )
}

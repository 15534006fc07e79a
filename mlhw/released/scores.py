"""Measures of a trained model."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from helpers.arrays import Array
from helpers.datasets.split import Split
from helpers.fast.newton_l1 import violations
from helpers.models.base import Classifier, ProbabilisticClassifier
from helpers.models.checks import as_queries, as_training_set
from helpers.models.logreg import LogisticModel
from helpers.models.logreg_l1 import l1_objective


def log_likelihoods(model: ProbabilisticClassifier, X: Array, y: Array) -> Array:
    """log p(y_i | x_i) for each row; −∞ where the model never saw the label."""
    return np.where(y[:, None] == model.classes, model.predict_log_proba(X), -np.inf).max(axis=1)


def log_likelihood_by_class(model: ProbabilisticClassifier, split: Split) -> pd.DataFrame:
    """The mean of log p(y | x) over each class's training and test rows."""
    parts = {"Train": split.train, "Test": split.test}
    means = {part: pd.Series(log_likelihoods(model, X, y)).groupby(y).mean() for part, (X, y) in parts.items()}
    return pd.DataFrame(means).rename(index=split.class_name).rename_axis("Class")


def extreme_features(values: Array, names: Sequence[str], count: int = 5) -> tuple[pd.Series, pd.Series]:
    """The features with the largest values, and those with the smallest, each from the most extreme."""
    by_name = pd.Series(values, index=list(names))
    return by_name.nlargest(count), by_name.nsmallest(count)


def recalls(model: Classifier, split: Split) -> pd.DataFrame:
    """The share of each class's rows that the model recognises, in each part. NaN where a part has none."""
    parts = {"Train": split.train, "Test": split.test}
    shares = {part: pd.Series(model.predict(X) == y).groupby(y).mean() for part, (X, y) in parts.items()}
    return pd.DataFrame(shares).rename(index=split.class_name).rename_axis("Class")


def accuracy_with_test_priors(model: ProbabilisticClassifier, split: Split) -> float:
    """Test accuracy after each p(c | x) is multiplied by class c's test share over its training share."""
    train, test = (np.mean(y[:, None] == model.classes, axis=0) for y in (split.y_train, split.y_test))
    corrected = np.exp(model.predict_log_proba(split.X_test)) * test / train
    return float(np.mean(model.classes[corrected.argmax(axis=1)] == split.y_test))


def l1_violation(model: LogisticModel, X: ArrayLike, y: ArrayLike, lam: float) -> float:
    """How far the model is from meeting the optimality conditions. Zero proves that it is a global optimum.

    The loss's gradient must be 0 for a bias, −λ sign(θ) for a non-zero weight, and within ±λ for a zero one.
    """
    X, _, index = as_training_set(as_queries(X, len(model.weights), model.feature_names), y)
    theta = np.vstack([model.intercept, model.weights])
    _, gradient = l1_objective(theta, X, index, lam=0)
    return float(violations(theta.T, gradient.T, np.r_[0, np.full(X.shape[1], lam)]).max())

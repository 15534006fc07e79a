"""The input checks in front of the tasks, so that the tasks themselves can be textbook code.

An argument's name says what it must be. Training calls the bare tasks, having checked its data once.
"""

from collections.abc import Callable
from functools import wraps
from inspect import signature
from types import SimpleNamespace as Arguments
from typing import Any, ParamSpec, TypeVar

import numpy as np

from .arrays import Array
from .datasets.synthetic import FEWEST_POINTS
from .models import checks

P = ParamSpec("P")
R = TypeVar("R")
Rule = Callable[[Arguments], Any]  # gives one argument's clean value, or None to leave it as it is

# The rules apply in this order, so each can rely on the clean values above it.
RULES: dict[str, Rule] = {
    "lam": lambda a: checks.require_non_negative("lam", a.lam),
    "lams": lambda a: checks.as_penalties(a.lams),
    "alpha": lambda a: checks.require_non_negative("alpha", a.alpha),
    "alphas": lambda a: checks.as_settings(a.alphas, "alpha", checks.require_non_negative),
    "sigma": lambda a: checks.require_positive("sigma", a.sigma),
    "sigmas": lambda a: checks.as_settings(a.sigmas, "sigma", checks.require_positive),
    "mu0": lambda a: checks.require_gaussians(a.mu0, a.sigma0, a.mu1, a.sigma1),
    "u0": lambda a: checks.require_positive("The width u0 - l0", a.u0 - a.l0),
    "u1": lambda a: checks.require_positive("The width u1 - l1", a.u1 - a.l1),
    "share": lambda a: checks.require_share("share", a.share),
    "error": lambda a: checks.require_share("error", a.error),
    "min_step": lambda a: checks.require_positive("min_step", a.min_step),
    "N": lambda a: checks.require_count("N", a.N),
    "count": lambda a: checks.require_count("count", a.count),
    "epochs": lambda a: checks.require_count("epochs", a.epochs),
    "every": lambda a: checks.require_count("every", a.every, least=1),
    "points": lambda a: checks.require_count("points", a.points, least=FEWEST_POINTS),
    "values": lambda a: checks.as_vector(a.values, "values"),
    "log_posterior": lambda a: checks.as_matrix(a.log_posterior, "log_posterior"),
    "w": lambda a: checks.as_vector(a.w, "w"),
    "W": lambda a: checks.as_matrix(a.W, "W"),
    "theta": lambda a: checks.as_matrix(a.theta, "theta"),
    "means": lambda a: checks.as_matrix(a.means, "means"),
    "variances": lambda a: checks.as_variances(a.variances, a.means.shape),
    "eta": lambda a: checks.as_chances(a.eta, "eta"),
    "prior": lambda a: checks.as_prior(a.prior, _classes(a)),
    "x": lambda a: checks.as_vector(a.x, "x", _features(a)),
    "X": lambda a: checks.as_matrix(a.X, "X", _features(a)),
    "label": lambda a: checks.as_class_indices(np.ravel(a.label), 1, _classes(a))[0],
    "y": lambda a: checks.as_class_indices(a.y, len(a.X), _classes(a)),
    "queries": lambda a: checks.as_queries(a.queries, a.X.shape[1], a.columns, "queries"),
    "X_test": lambda a: checks.as_queries(a.X_test, a.X.shape[1], a.columns, "X_test"),
    "y_test": lambda a: _test_labels(a),
    "k": lambda a: checks.as_k(a.k, len(a.X)),
    "ks": lambda a: checks.as_ks(a.ks, len(a.X) - 1).tolist(),
}


def guarded(task: Callable[P, R], **own_rules: Rule) -> Callable[P, R]:
    """The task behind its checks. `help` and `inspect.getsource` still show the task."""
    parameters = signature(task)

    @wraps(task)
    def checked(*args: P.args, **kwargs: P.kwargs) -> R:
        given = parameters.bind(*args, **kwargs).arguments
        a = Arguments(**given, columns=checks.column_names(given.get("X", [])))
        for name, rule in (RULES | own_rules).items():
            if name in given and (clean := rule(a)) is not None:
                setattr(a, name, clean)
        return task(**{name: getattr(a, name) for name in given})  # type: ignore[call-arg]

    checked.__module__ = "helpers"  # where pickle looks it up
    return checked


def _model(a: Arguments) -> Array | None:
    """The model's parameters among the arguments, if there are any, with a row for each feature."""
    for name in "w", "W":
        if hasattr(a, name):
            return getattr(a, name)
    for name in "means", "eta":
        if hasattr(a, name):
            return getattr(a, name).T
    return a.theta[1:] if hasattr(a, "theta") else None


def _features(a: Arguments) -> int | None:
    return None if (model := _model(a)) is None else len(model)


def _classes(a: Arguments) -> int:
    return len(checks.as_training_set(a.X, a.y)[1]) if (model := _model(a)) is None else model.shape[1]


def _test_labels(a: Arguments) -> Array:
    """The test set may hold a class that training lacks. Its rows can only be labelled wrongly."""
    labels = checks.as_vector(a.y_test, "y_test")
    return checks.as_class_indices(labels, len(a.X_test), int(max(a.y.max(), labels.max())) + 1)


# The rules of the tasks in which a name means something else.


def bits(a: Arguments) -> Array:
    return checks.as_bits(RULES["X"](a))


def signs(a: Arguments) -> Array | int:
    return checks.as_signs(a.y, len(a.X)) if hasattr(a, "X") else checks.as_signs(np.ravel(a.y), 1).item()


def one_number(a: Arguments) -> float:
    checks.require_number("x", a.x)
    return checks.as_vector(a.x, "x").item()


def movable_labels(a: Arguments) -> Array:
    labels = checks.as_vector(a.y, "y")
    if labels.max() < 1:
        raise ValueError("y holds no class above 0, so a label has no other class to move to.")
    return checks.as_class_indices(labels, len(labels), int(labels.max()) + 1)


def every_class(a: Arguments) -> Array:
    y = checks.as_class_indices(a.y, *a.log_posterior.shape)
    if absent := set(range(a.log_posterior.shape[1])) - set(y.tolist()):
        raise ValueError(f"y holds no case of class {min(absent)}, so that class has no mean.")
    return y


def usable_start(a: Arguments) -> Array:
    theta = np.array(a.theta, dtype=float)
    value, gradient = a.objective(theta)
    if np.shape(gradient) != theta.shape or not np.isfinite(np.append(gradient, value)).all():
        raise ValueError(f"objective(theta) must give a finite value and a finite gradient of shape {theta.shape}.")
    return theta

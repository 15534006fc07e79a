"""The tooling around the homework: the `mlhw` command, the checker, the exporter, the table reader and the study."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .estimator import Estimator
    from .kernel.checks import check
    from .kernel.mine import my
    from .kernel.solutions import solution

__all__ = ["Estimator", "check", "my", "solution"]

# Loaded on first use: nbconvert imports this package at every start, and scikit-learn is optional.
_HOMES = {"check": ".kernel.checks", "my": ".kernel.mine", "solution": ".kernel.solutions", "Estimator": ".estimator"}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOMES[name], __name__), name)

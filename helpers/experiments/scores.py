"""A classifier's predictions on held-out rows, and the tables made from them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from ..arrays import Array
from ..datasets.split import Split
from ..models.base import Classifier
from ..statistics import PairedTest, Rate, mcnemar
from .names import BASELINE

Setting = dict[str, Any]

_SYMBOLS = {"lam": r"\lambda", "alpha": r"\alpha", "sigma": r"\sigma", "k": "K"}


@dataclass(frozen=True, eq=False)
class Result:
    """`curve`, where a setting was chosen, holds every setting with the accuracy that it was judged by."""

    name: str
    truth: Array
    predicted: Array
    model: Classifier | None = None
    setting: Setting = field(default_factory=dict)
    curve: pd.DataFrame | None = None

    @property
    def hits(self) -> Array:
        return self.predicted == self.truth

    @property
    def accuracy(self) -> Rate:
        return Rate.of(self.hits)

    @property
    def error(self) -> Rate:
        return Rate.of(~self.hits)

    @property
    def balanced_accuracy(self) -> float:
        """The mean recall of the classes that occur among the true labels."""
        return float(np.mean([self.hits[self.truth == label].mean() for label in np.unique(self.truth)]))

    def against(self, other: "Result") -> PairedTest:
        return mcnemar(self.hits, other.hits)


def majority_baseline(split: Split) -> Result:
    """Always answer the commonest training class."""
    labels, counts = np.unique(split.y_train, return_counts=True)
    return Result(BASELINE, split.y_test, np.full(len(split.y_test), labels[counts.argmax()]))


def describe_setting(setting: Setting) -> str:
    """The setting as Markdown."""

    def describe(name: str, value: float) -> str:
        if name == "epochs":
            return f"{value:g} epoch{'' if value == 1 else 's'}"
        if name == "tied":
            return "shared variances" if value else "variances by class"
        return f"${_SYMBOLS[name]} = {np.format_float_positional(value, 3, fractional=False, trim='-')}$"

    return ", ".join(describe(name, value) for name, value in setting.items()) or "–"


def scoreboard(results: Iterable[Result], split: Split | None = None, balanced: bool = False) -> pd.DataFrame:
    """A row per classifier, with its setting and test accuracy. Given the split, training accuracy too."""
    rows = []
    for result in results:
        row: dict[str, object] = {"Classifier": result.name, "Setting": describe_setting(result.setting)}
        if split:
            row["Train"] = np.mean(result.model.predict(split.X_train) == split.y_train) if result.model else None
        rows.append(row | {"Test": result.accuracy} | ({"Balanced": result.balanced_accuracy} if balanced else {}))
    return pd.DataFrame(rows).set_index("Classifier")

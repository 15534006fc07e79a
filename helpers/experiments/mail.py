"""Tables and altered copies of a set of e-mails, in which label 0 is ham and label 1 is spam."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import pandas as pd

from ..arrays import Array
from ..datasets.split import Split
from .scores import Result


def mistakes(results: Mapping[str, Result]) -> pd.DataFrame:
    """A row for each result: its error rate, and how many mistakes of each kind it makes."""
    rows = {
        name: {
            "Test error": result.error,
            "Ham flagged": np.sum(~result.hits & (result.truth == 0)),
            "Spam missed": np.sum(~result.hits & (result.truth == 1)),
        }
        for name, result in results.items()
    }
    return pd.DataFrame.from_dict(rows, orient="index").rename_axis("Classifier")


def unit_length(mail: Split) -> Split:
    """Each e-mail's vector of bits scaled to length 1. An e-mail with no feature on stays zero."""

    def scale(X: Array) -> Array:
        return X / np.sqrt(np.maximum(X.sum(axis=1, keepdims=True), 1))

    return replace(mail, X_train=scale(mail.X_train), X_test=scale(mail.X_test))

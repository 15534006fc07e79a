"""The two openly licensed data sets that ship in `data/`."""

import numpy as np
import pandas as pd

from ..bundled import bundled
from .fetch import sha256
from .split import Split


def load_yeast() -> Split:
    """UCI Yeast in its own units: 8 features and 10 classes, cut 60:40 in file order like the cardio data."""
    path = bundled("data", "yeast.csv")
    table = pd.read_csv(path, encoding="utf-8")
    features = table.drop(columns=["protein", "site"])
    X, y, cut = features.to_numpy(float), table["site"].to_numpy(str), round(0.6 * len(table))
    return Split(
        *(X[:cut], y[:cut], X[cut:], y[cut:]),
        feature_names=tuple(features.columns),
        name="Yeast",
        source="UCI Yeast (Kenta Nakai, 1991; doi:10.24432/C5KG68; CC BY 4.0)",
        checksums={path.name: sha256(path)},
    )


def load_spamassassin() -> Split:
    """The SpamAssassin corpus in A1's shape: 1000 + 4000 rows of 185 binary features; label 1 is spam."""
    path = bundled("data", "spamassassin.csv")
    table = pd.read_csv(path, encoding="utf-8")
    features = table.drop(columns=["_part", "_spam"])
    X, y = np.ascontiguousarray(features, dtype=float), table["_spam"].to_numpy(int)
    train = (table["_part"] == "train").to_numpy()
    return Split(
        *(X[train], y[train], X[~train], y[~train]),
        feature_names=tuple(features.columns),
        name="SpamAssassin",
        source="The SpamAssassin public corpus (PDDL 1.0 and CC0 1.0)",
        class_names={0: "ham", 1: "spam"},
        checksums={path.name: sha256(path)},
    )

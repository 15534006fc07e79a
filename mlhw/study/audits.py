"""What to know about a split before trusting any score on it."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from helpers.datasets.split import Split
from helpers.notebook.text import listing, literal


@dataclass(frozen=True, eq=False)
class Audit:
    class_counts: pd.DataFrame
    class_shift: float  # total variation distance between the two parts' class shares
    absent_from_train: list[str]
    absent_from_test: list[str]
    constant_features: list[str]  # on the training rows
    duplicate_features: list[tuple[str, str]]  # (copy, original)
    feature_count: int
    rank: int  # of the centred features, over all rows
    repeated_rows: int  # rows whose features equal an earlier row's
    conflicting_rows: int  # those of them whose label differs from that row's
    leaked_rows: int  # test rows whose features occur in the training part
    scaled_with_test_rows: bool  # mean 0 and variance 1 over all rows, but not over the training rows


def class_counts(split: Split) -> pd.DataFrame:
    """The rows of each class in each part."""
    counts = {
        "Train": pd.Series(split.y_train).value_counts(),
        "Test": pd.Series(split.y_test).value_counts(),
    }
    table = pd.DataFrame(counts).reindex(split.classes).fillna(0).astype(int)
    return table.rename(index=split.class_name).rename_axis("Class")


def audit(split: Split) -> Audit:
    """Missing values may be present; they count as equal to each other."""
    X, y = split.pooled
    names, n_train, counts = split.feature_names, len(split.y_train), class_counts(split)
    shares = counts / counts.sum()
    first_row, first_column = _first_equal_row(X), _first_equal_row(X.T)
    constant = pd.DataFrame(split.X_train).nunique().to_numpy() <= 1
    return Audit(
        class_counts=counts,
        class_shift=float((shares["Train"] - shares["Test"]).abs().sum() / 2),
        absent_from_train=counts.index[counts["Train"] == 0].tolist(),
        absent_from_test=counts.index[counts["Test"] == 0].tolist(),
        constant_features=[names[j] for j in np.flatnonzero(constant)],
        duplicate_features=[(names[j], names[i]) for j, i in enumerate(first_column) if i != j],
        feature_count=len(names),
        rank=_rank(X),
        repeated_rows=int(np.sum(first_row != np.arange(len(X)))),
        conflicting_rows=int(np.sum(y[first_row] != y)),
        leaked_rows=int(np.sum(first_row[n_train:] < n_train)),
        scaled_with_test_rows=scaled_with_test_rows(X, n_train),
    )


def audit_table(found: Audit) -> pd.DataFrame:
    findings = {
        "Class shift: share of test rows to relabel to match the training mix": f"{found.class_shift:.1%}",
        "Classes with no training row": listing(found.absent_from_train, most=5),
        "Classes with no test row": listing(found.absent_from_test, most=5),
        "Features constant on the training rows": listing(found.constant_features, most=5),
        "Duplicate features": listing(found.duplicate_features, lambda pair: " = ".join(map(literal, pair)), most=5),
        "Rank of the centred features": f"{found.rank} of {found.feature_count}",
        "Rows that repeat an earlier row (with another label)": f"{found.repeated_rows:,} ({found.conflicting_rows:,})",
        "Test rows that also occur in training": f"{found.leaked_rows:,}",
        "Standardised using the test rows too": "yes" if found.scaled_with_test_rows else "no sign of it",
    }
    return pd.Series(findings, name="Finding").rename_axis("Check").to_frame()


def scaled_with_test_rows(pooled: np.ndarray, n_train: int) -> bool:
    return _is_standardised(pooled) and not _is_standardised(pooled[:n_train])


def _first_equal_row(X: np.ndarray) -> np.ndarray:
    first: dict[bytes, int] = {}
    return np.array([first.setdefault((row + 0.0).tobytes(), i) for i, row in enumerate(X)])  # -0.0 + 0.0 is 0.0


def _rank(X: np.ndarray) -> int:
    table = pd.DataFrame(X)
    varying = table.loc[:, table.nunique() > 1]
    scaled = ((varying - varying.mean()) / varying.std()).fillna(0)
    return int(np.linalg.matrix_rank(scaled)) if scaled.size else 0


def _is_standardised(X: np.ndarray) -> bool:
    varying = X[:, np.ptp(X, axis=0) != 0]
    unit_spread = any(np.allclose(varying.std(axis=0, ddof=ddof), 1) for ddof in range(min(2, len(X))))
    return bool(varying.size and unit_spread and np.allclose(varying.mean(axis=0), 0, atol=1e-6))

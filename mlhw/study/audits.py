"""The data audit as a table."""

import pandas as pd

from helpers.experiments.audit import Audit
from helpers.notebook.text import listing, literal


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

import numpy as np
import pytest

from helpers import Split
from mlhw.study.audits import audit


def audit_of(*columns):
    """The last row is the test set."""
    X, y = np.column_stack(columns).astype(float), np.arange(len(columns[0])) % 2
    return audit(Split(X[:-1], y[:-1], X[-1:], y[-1:], tuple("abc"[: len(columns)]), "", ""))


def test_a_binary_feature_is_not_constant_and_a_new_test_row_has_not_leaked():
    found = audit_of([0, 1, 5], [7, 7, 8])
    assert (found.constant_features, found.leaked_rows) == (["b"], 0)


@pytest.mark.parametrize(
    ("columns", "rank"),
    [
        ([[0, 1, 2], [10, 11, 12]], 1),  # both are −1, 0, 1 once centred
        ([[0, 1e-10, 0], [0, 0, 1e10]], 2),  # units do not matter
        ([[0, 1, 2], [0, np.nan, 2]], 1),  # the gap takes the mean, 1
        ([[0.1, 0.1, 0.1], [7, 7, 7]], 0),
    ],
)
def test_rank_counts_the_directions_in_which_rows_differ(columns, rank):
    assert audit_of(*columns).rank == rank


@pytest.mark.parametrize(
    ("columns", "scaled"),
    [
        ([[-1, -1, 1, 1], [7, 7, 7, 7]], True),  # variance 4 / 4, and a constant cannot be scaled
        ([[-1, 0, 1]], True),  # variance 2 / (3 − 1)
        ([[-1 + 1e-7, 1e-7, 1 + 1e-7]], True),  # as saved with seven digits
        ([[-0.5, 0.5, 1.5]], False),  # mean 0.5
        ([[-(0.5**0.5), 0, 0.5**0.5]], False),  # variance 1 / 3 or 1 / 2
        ([[-2, 0, 2]], False),  # variance 4
        ([[-0.2, -0.2, 0.2, 0.2], [-1.4, -1.4, 1.4, 1.4]], False),  # variances 0.04 and 1.96 only average 1
    ],
)
def test_scaling_with_the_test_rows_needs_mean_0_and_variance_1_in_each_feature(columns, scaled):
    assert audit_of(*columns).scaled_with_test_rows == scaled


def tiny(X_train, y_train, X_test, y_test):
    parts = map(np.array, (X_train, y_train, X_test, y_test))
    return Split(*parts, tuple("abcdef"[: len(X_train[0])]), "tiny", "")


def test_audit_worked_by_hand():
    rows = [[0.0, 0, 7], [1, 1, 7], [-0.0, 0, 7], [2, 2, 7]]
    found = audit(tiny(rows, [0, 0, 1, 1], [[1, 1, 7], [3, 3, 8]], [0, 2]))
    assert (found.absent_from_train, found.absent_from_test, found.class_shift) == (["2"], ["1"], 0.5)
    assert (found.constant_features, found.duplicate_features, found.rank) == (["c"], [("b", "a")], 2)
    assert (found.repeated_rows, found.conflicting_rows, found.leaked_rows) == (2, 1, 1)
    assert not found.scaled_with_test_rows


def test_audit_of_the_course_split(cardio):
    found = audit(cardio)
    assert found.absent_from_test == ["flat-sinusoidal"] and found.constant_features == ["DS"]
    assert (found.duplicate_features, found.rank, found.repeated_rows) == ([("LB", "LBE")], 20, 16)
    assert found.scaled_with_test_rows

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import norm
from sklearn.model_selection import GroupKFold

from helpers import Split, bayes_error_gaussian, bernoulli_nb_train, logreg_train, make_nonseparable
from helpers import experiments as ex
from helpers.datasets.split import stratified_folds
from mlhw.study.families import knn_family, logreg_l1_family
from tests.references import log_likelihoods

NOISY = make_nonseparable()


def tiny(X_train, y_train, X_test, y_test):
    parts = map(np.array, (X_train, y_train, X_test, y_test))
    return Split(*parts, tuple("abcdef"[: len(X_train[0])]), "tiny", "")


@pytest.mark.parametrize(
    "family",
    [
        ex.perceptron_family([2, 0.5, 1], intercept=True, averaged=True),
        ex.logreg_family([0.1, 100, 1], intercept=True),
        logreg_l1_family([0.001, 0.1]),
        ex.gnb_family([0, 100], [0.1, 3]),
        knn_family([1, 4, 9]),
    ],
    ids=lambda family: family.name,
)
def test_each_shortcut_matches_training_every_setting(family):
    plain = replace(family, shortcut=None)
    assert_array_equal(family.hits(*NOISY.train, *NOISY.test), plain.hits(*NOISY.train, *NOISY.test))


def test_post_hoc_looks_at_the_test_labels_and_tuning_does_not():
    family, relabelled = knn_family([1, 5, 25, 75]), replace(NOISY, y_test=np.full(100, 3))
    assert ex.tune(family, NOISY).curve.equals(ex.tune(family, relabelled).curve)
    assert ex.best_post_hoc(family, relabelled).setting == {"k": 75} != ex.best_post_hoc(family, NOISY).setting


def test_a_label_unseen_in_training_gets_its_row_and_column():
    split = tiny([[0], [0], [1], [1]], [1, 1, 3, 3], [[0], [0], [1]], [1, 2, 3])
    model = bernoulli_nb_train(*split.train)
    result = ex.evaluate("", model, *split.test)
    assert ex.confusion_matrix(result, split).to_numpy().tolist() == [[1, 0, 0], [1, 0, 0], [0, 0, 1]]
    assert result.balanced_accuracy == pytest.approx(2 / 3)
    assert_allclose(np.exp(log_likelihoods(model, *split.test)), [0.75, 0, 0.75])
    assert ex.calibration(model, *split.test).to_numpy() == pytest.approx(np.array([[0.25, 0, 2], [0.75, 1, 1]]))


def test_audit_worked_by_hand():
    rows = [[0.0, 0, 7], [1, 1, 7], [-0.0, 0, 7], [2, 2, 7]]
    found = ex.audit(tiny(rows, [0, 0, 1, 1], [[1, 1, 7], [3, 3, 8]], [0, 2]))
    assert (found.absent_from_train, found.absent_from_test, found.class_shift) == (["2"], ["1"], 0.5)
    assert (found.constant_features, found.duplicate_features, found.rank) == (["c"], [("b", "a")], 2)
    assert (found.repeated_rows, found.conflicting_rows, found.leaked_rows) == (2, 1, 1)
    assert not found.scaled_with_test_rows


def test_audit_of_the_course_split(cardio):
    found = ex.audit(cardio)
    assert found.absent_from_test == ["flat-sinusoidal"] and found.constant_features == ["DS"]
    assert (found.duplicate_features, found.rank, found.repeated_rows) == ([("LB", "LBE")], 20, 16)
    assert found.scaled_with_test_rows


def test_histogram_errors_at_their_known_limits():
    errors = ex.histogram_errors((0, 1, 2, 1), bins=[1, 300], sizes=[10**8], repeats=5).set_index("bins")
    assert errors.test[1] == pytest.approx(0.5)
    assert errors.loc[300, ["train", "test"]].tolist() == pytest.approx([norm.cdf(-1)] * 2, abs=2e-4)
    assert errors.test[300] >= bayes_error_gaussian(0, 1, 2, 1)


def test_folds_of_whole_recordings_score_between_blocks_and_shuffled(cardio, course_file):
    X, y = cardio.pooled
    recordings = pd.read_excel(course_file("CTG.xls"), "Raw Data", engine="calamine")["FileName"].dropna()

    def accuracy(held_out_sets):
        fits = ((logreg_train(np.delete(X, rows, 0), np.delete(y, rows), 0.01), rows) for rows in held_out_sets)
        return sum(np.sum(model.predict(X[rows]) == y[rows]) for model, rows in fits) / len(y)

    blocks, shuffled = ([np.flatnonzero(stratified_folds(y, 5, seed) == k) for k in range(5)] for seed in (None, 0))
    assert accuracy(blocks) < accuracy(rows for _, rows in GroupKFold(5).split(X, y, recordings)) < accuracy(shuffled)

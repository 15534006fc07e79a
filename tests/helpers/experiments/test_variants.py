"""The tie-breaks and optimisers over which the marking scheme measures what to accept."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from helpers import l1_log_likelihood, logreg_l1_train
from helpers.datasets.split import Split
from helpers.experiments import knn_draws, l1_fits
from tests.references import expected_knn


def split(X, y, X_test, y_test):
    names = tuple("abcdef"[: X.shape[1]])
    return Split(name="bits", X_train=X, y_train=y, X_test=X_test, y_test=y_test, feature_names=names, source="")


@pytest.fixture
def mail():
    rng = np.random.default_rng(0)
    y = rng.integers(2, size=100)
    X = (rng.random((100, 6)) < 0.3 + 0.3 * y[:, None]).astype(float)
    return split(X[:40], y[:40], X[40:], y[40:])


@pytest.mark.parametrize("afresh", [True, False])
def test_both_kinds_of_draw_average_to_the_exact_expected_error(mail, afresh):
    loo, test = knn_draws(mail, [1, 3, 7], range(400), afresh)
    assert_allclose(np.c_[loo.mean(), test.mean()], expected_knn(mail, [1, 3, 7])[["loo", "test"]], atol=0.008)


def test_one_order_for_all_queries_gives_equal_queries_the_same_label():
    twins = split(np.eye(2), np.arange(2), np.zeros((50, 2)), np.ones(50))
    shared, afresh = (knn_draws(twins, [1], range(20), afresh)[1][1] for afresh in (False, True))
    assert set(shared) == {0, 1} and afresh.between(0.2, 0.8).all()


def test_every_fit_ends_near_the_maximum(mail):
    best = -logreg_l1_train(*mail.train, 0.001).history[-1]
    shortfalls = [best - l1_log_likelihood(theta, *mail.train, 0.001)[0] for theta in l1_fits(mail, 0.001)]
    assert len(shortfalls) == 20 and -1e-9 < min(shortfalls) <= max(shortfalls) < 0.02

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from helpers import make_nonseparable
from mlhw.study.families import (
    bernoulli_nb_family,
    gnb_mle_family,
    knn_family,
    logreg_family,
    logreg_l1_family,
    perceptron_family,
)

NOISY = make_nonseparable()


def test_a_heavy_l1_penalty_leaves_only_the_commoner_class():
    hits = logreg_l1_family([0.01, 10]).hits(np.c_[[0, 0, 1]], np.array([0, 0, 1]), np.c_[[0, 1]], np.array([0, 1]))
    assert hits.tolist() == [[True, False], [True, True]]


def test_shared_variances_are_tried_before_variances_by_class():
    # The means are 1 and 6. A shared variance cuts near 3.5; with 1 and 6, the wide class also takes the far left.
    X, y = np.c_[[0, 2, 3, 6, 9]], np.array([0, 0, 1, 1, 1])
    assert gnb_mle_family().hits(X, y, np.c_[[-20]], np.array([0])).tolist() == [[True], [False]]


def test_bernoulli_naive_bayes_has_one_setting():
    hits = bernoulli_nb_family().hits(np.c_[[0, 1]], np.array([0, 1]), np.c_[[0, 1]], np.array([0, 0]))
    assert hits.tolist() == [[True, False]]


@pytest.mark.parametrize(
    "family",
    [
        perceptron_family([2, 0.5, 1]),
        logreg_family([0.1, 100, 1]),
        logreg_l1_family([0.001, 0.1]),
        knn_family([1, 4, 9]),
    ],
    ids=lambda family: family.name,
)
def test_each_shortcut_matches_training_every_setting(family):
    plain = replace(family, shortcut=None)
    assert_array_equal(family.hits(*NOISY.train, *NOISY.test), plain.hits(*NOISY.train, *NOISY.test))


def test_a_tie_favours_the_simpler_model():
    assert perceptron_family([3, 1, 2]).settings[0] == {"epochs": 1}
    assert logreg_family([1, 3, 2]).settings[0] == logreg_l1_family([1, 3, 2]).settings[0] == {"lam": 3}
    assert knn_family([1, 5, 3]).settings[0] == {"k": 5}


def test_the_seed_of_the_knn_family_reaches_its_tie_breaks():
    tied = np.zeros((100, 2)), NOISY.y_train
    first, again, other = (knn_family([1], seed).hits(*tied, *NOISY.test)[0].tolist() for seed in (1, 1, 2))
    assert first == again != other
    assert (knn_family([1], 1).train(*tied, k=1).predict(NOISY.X_test) == NOISY.y_test).tolist() == first


@pytest.mark.parametrize("family", [perceptron_family([20]), logreg_family([0.01])], ids=lambda family: family.name)
def test_an_intercept_parts_two_points_on_one_side_of_the_origin(family):
    X, y = np.array([[1], [3]]), np.array([0, 1])
    assert family.hits(X, y, X, y).all()

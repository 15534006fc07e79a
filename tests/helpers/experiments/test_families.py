import numpy as np
import pytest

from helpers import experiments as ex


def hits_both_ways(family, X, y, queries, truth):
    """From the shortcut, and from a model of the first setting."""
    X, y, queries, truth = map(np.array, (X, y, queries, truth))
    model = family.train(X, y, **family.settings[0])
    return family.hits(X, y, queries, truth)[0].tolist(), (model.predict(queries) == truth).tolist()


@pytest.mark.parametrize("intercept", [False, True])
@pytest.mark.parametrize(("make", "values"), [(ex.perceptron_family, [20]), (ex.logreg_family, [0.01])])
def test_only_an_intercept_parts_two_points_on_one_side_of_the_origin(make, values, intercept):
    for hits in hits_both_ways(make(values, intercept), [[1], [3]], [0, 1], [[1], [3]], [0, 1]):
        assert sum(hits) == (2 if intercept else 1)


@pytest.mark.parametrize(("averaged", "name"), [(False, "Perceptron"), (True, "Averaged perceptron")])
def test_averaging_outvotes_a_last_wrong_label(averaged, name):
    # w_0 = −w_1 goes 1, 1, 1, −2. It ends negative, but its mean, 1/4, is positive.
    family = ex.perceptron_family([1], averaged=averaged)
    assert family.name == name
    assert hits_both_ways(family, [[-1], [1], [2], [3]], [1, 0, 0, 1], [[5]], [0]) == ([averaged], [averaged])


def test_a_heavy_l1_penalty_leaves_only_the_commoner_class():
    hits = ex.logreg_l1_family([0.01, 10]).hits(np.c_[[0, 0, 1]], np.array([0, 0, 1]), np.c_[[0, 1]], np.array([0, 1]))
    assert hits.tolist() == [[True, False], [True, True]]


def test_shared_variances_are_tried_before_variances_by_class():
    # The means are 1 and 6. A shared variance cuts near 3.5; with 1 and 6, the wide class also takes the far left.
    X, y = np.c_[[0, 2, 3, 6, 9]], np.array([0, 0, 1, 1, 1])
    assert ex.gnb_mle_family().hits(X, y, np.c_[[-20]], np.array([0])).tolist() == [[True], [False]]


def test_bernoulli_naive_bayes_has_one_setting():
    hits = ex.bernoulli_nb_family().hits(np.c_[[0, 1]], np.array([0, 1]), np.c_[[0, 1]], np.array([0, 0]))
    assert hits.tolist() == [[True, False]]


def test_logistic_regression_has_no_intercept_unless_asked():
    assert not ex.logreg_family([1]).train([[1], [3]], [0, 1], lam=1).intercept.any()

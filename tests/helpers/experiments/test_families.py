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


def test_logistic_regression_has_no_intercept_unless_asked():
    assert not ex.logreg_family([1]).train([[1], [3]], [0, 1], lam=1).intercept.any()

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose

from helpers import Split, make_nonseparable
from helpers import experiments as ex
from mlhw.released.neighbours import expected_knn, knn_votes, sweep_knn
from mlhw.released.sweeps import learning_curve, sweep_gnb, sweep_perceptron
from mlhw.study.families import knn_family


def on_a_line(x_train, y_train, x_test, y_test):
    return Split(np.c_[x_train], np.array(y_train), np.c_[x_test], np.array(y_test), ("x",), "line", "")


def test_expected_knn_errors_and_their_spread():
    # The chances of error, row by row. Left out: ½, ½, 1, 0, 0 at K = 1, and 1, 1, 1, ⅓, ⅓ at K = 3.
    # On the test rows: ⅔, 0 and then 1, 0. A chance p adds p (1 − p) to the variance of the count.
    table = expected_knn(on_a_line([0, 0, 0, 9, 9], [0, 0, 1, 1, 1], [0, 9], [1, 1]), [1, 3])
    assert_allclose(table[["loo", "test"]], [[2 / 5, 1 / 3], [11 / 15, 1 / 2]])
    assert_allclose(table[["loo_sd", "test_sd"]] ** 2, [[1 / 2 / 25, 2 / 9 / 4], [4 / 9 / 25, 0]], atol=1e-12)


def test_the_seed_decides_the_tie_breaks_of_the_knn_sweep():
    tied = replace(make_nonseparable(points=40), X_train=np.zeros((40, 2)))
    default, first, other = (sweep_knn(tied, [1, 3], *seed) for seed in ([], [0], [1]))
    assert default.equals(first) and not first.equals(other)
    assert knn_votes(tied, [1])[1].equals(knn_votes(tied, [1], seed=0)[1])
    assert knn_family([1]).train(*tied.train, k=1).seed == 0


def test_a_grid_is_sorted_by_its_first_setting_and_then_its_second():
    grid = sweep_gnb(make_nonseparable(), [2, 1], [4, 3])
    assert grid[["alpha", "sigma"]].to_numpy().tolist() == [[1, 3], [1, 4], [2, 3], [2, 4]]


@pytest.mark.parametrize(("averaged", "train", "test"), [(False, 1 / 4, 0), (True, 3 / 4, 1)])
def test_a_trace_may_skip_examples_and_average_the_weights(averaged, train, test):
    # w_0 = −w_1 goes 1, 1, 1, −2. It ends negative, but its mean, 1/4, is positive.
    split = on_a_line([-1, 1, 2, 3], [1, 0, 0, 1], [5], [0])
    trace = sweep_perceptron(split, epochs=1, every=2, averaged=averaged)
    assert trace.to_numpy().tolist() == [[0, 0, 2 / 4, 1], [2, 0.5, 3 / 4, 1], [4, 1, train, test]]


def test_a_learning_curve_trains_the_first_setting_on_each_sample():
    # Two rows give equal priors and a cut at 5, which misses only 3. With all six, at σ = 100, class 0 always wins.
    split = on_a_line([0, 0, 0, 0, 10, 10], [0, 0, 0, 0, 1, 1], [1, 9, 8, 3], [0, 1, 1, 1])
    curve = learning_curve([ex.gnb_family([0], [100, 0.01])], split, [2, 6])
    assert curve[["size", "error"]].to_numpy().tolist() == [[2, 1 / 4], [6, 3 / 4]]


def test_the_seed_decides_the_samples_of_a_learning_curve():
    arguments = [ex.gnb_family([0], [1])], make_nonseparable(), [8, 12, 20]
    default, first, other = (learning_curve(*arguments, *seed) for seed in ([], [0], [1]))
    assert default.equals(first) and not first.equals(other)

"""What chapter 5 says: its examples, its default run, and its explanations with their causes removed."""

from types import SimpleNamespace

import numpy as np
import pytest

from helpers import Split, gnb_accuracies, linear_predict, make_separable, true_weights
from helpers.statistics import Rate, mcnemar
from tests.definitions import run_chapter

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def book():
    return run_chapter("05_compare.ipynb")


def test_the_examples_by_hand():
    assert str(Rate(90, 100)) == "90.0% (82.6–94.5)"
    assert sorted(np.roots([1 + 1.96**2 / 100, -1.8 - 1.96**2 / 100, 0.81])) == pytest.approx([0.826, 0.945], abs=5e-4)
    assert mcnemar([True] * 6 + [False], [False] * 6 + [True]).p == pytest.approx(0.125)


def test_the_default_post_hoc_scores(book):
    right = [[result.accuracy.count for result in three] for three in book.results.values()]
    assert right == [[99, 100, 96], [87, 88, 85]]


def test_fresh_points_are_new_and_a_tenth_break_the_true_rule(book):
    X, y = book.fresh_points(3, 300)
    assert np.sum(linear_predict(true_weights(3), X) != y) == 30
    assert not np.isin(X, make_separable(3).pooled[0]).any()


def test_bias_counts_wrong_votes_and_variance_counts_dissent(book):
    shifts = iter([0] * 7 + [1] * 42)  # 42 of the 49 models are wrong on every point, and the other 7 are right

    def train(X, y):
        shift = next(shifts)
        return SimpleNamespace(predict=lambda queries: (linear_predict(true_weights(2), queries) + shift) % 4)

    assert book.bias_and_variance(train, 2) == pytest.approx({"Bias": 1, "Variance": 1 / 7})


def test_the_pocket_keeps_the_weights_that_a_last_wrong_label_undoes(book):
    X, y = np.array([[-1], [1], [2], [-2], [3]]), np.array([1, 0, 0, 1, 1])
    assert book.best_moment(Split(X, y, X, y, ("x",), "", ""), X, y).weights.tolist() == [[1, -1]]


def biases_and_variances(book, rules):
    """Each for the perceptron, logistic regression and naive Bayes."""
    found = [[[*book.bias_and_variance(train, rule).values()] for train in book.trainers.values()] for rule in rules]
    return np.mean(found, axis=0).T


@pytest.mark.parametrize("rules", [range(3), range(3, 13)], ids=["the chapter's", "others"])
def test_the_perceptron_has_variance_and_naive_bayes_has_bias(book, rules):
    bias, variance = biases_and_variances(book, rules)
    assert variance[0] > 2.5 * variance[2] and bias.argmax() == 2
    assert bias.argmin() == variance.argmin() == 1


def test_without_wrong_labels_the_perceptron_calms_down_and_naive_bayes_keeps_its_bias(book, monkeypatch):
    monkeypatch.setitem(book.fresh_points.__globals__, "noisy_labels", lambda y, share, rng: y)
    bias, variance = biases_and_variances(book, range(3))
    assert variance[0] < book.errors.Variance.iloc[0] / 2.5
    assert bias[2] == pytest.approx(book.errors.Bias.iloc[2], abs=0.015)


@pytest.mark.parametrize(("edges", "errors"), [([90, 180, 270], (0, 0.01)), ([50, 100, 230], (0.03, 0.15))])
def test_naive_bayes_goes_wrong_only_if_the_wedges_differ_in_width(book, edges, errors):
    X = np.random.default_rng(0).normal(size=(20_000, 2))
    y = np.digitize(np.degrees(np.arctan2(*X.T)) % 360, edges)
    _, test = gnb_accuracies(X, y, X, y, book.alphas, book.sigmas)
    assert errors[0] < 1 - test.max() < errors[1]


@pytest.mark.parametrize("points", [100, 2000])
def test_naive_bayes_stays_a_little_wrong_on_clean_labels(book, points):
    sets = (make_separable(seed, points) for seed in range(10))
    errors = [1 - gnb_accuracies(*data.train, *data.test, book.alphas, book.sigmas)[1].max() for data in sets]
    assert min(errors) > 0 and 0.04 < np.mean(errors) < 0.12


@pytest.mark.parametrize("rules", [range(20), range(20, 80)], ids=["the chapter's", "others"])
def test_post_hoc_optimism_is_small_and_the_pocket_is_as_good(book, rules):
    test, fresh = book.on_test_and_fresh(rules).to_numpy().T
    assert (test - fresh).argmax() == test.argmax() == 0 and round(100 * (test - fresh)[0]) in (2, 3)
    perceptron, logistic, bayes, final, pocket = fresh
    assert abs(perceptron - logistic) < 0.01 and abs(perceptron - pocket) < 0.005 and perceptron - final > 0.1
    assert (perceptron - bayes, logistic - bayes) == pytest.approx((0.05, 0.05), abs=0.01)

"""What chapter 5 says: its example, its default run, and what it calls typical."""

from functools import partial

import numpy as np
import pytest

from helpers import gnb_train, logreg_train, make_nonseparable, make_separable, perceptron_train
from helpers.experiments import (
    LOGREG,
    best_post_hoc,
    fresh_points,
    gnb_family,
    logreg_family,
    over_seeds,
    perceptron_family,
    pocket_train,
    refit,
)
from helpers.experiments.families import GNB, PERCEPTRON
from helpers.statistics import Rate, mcnemar

FAMILIES = [
    perceptron_family(np.arange(1, 1001) / 100),
    logreg_family(np.logspace(-3, 3, 13)),
    gnb_family([0, 1, 10, 100, 1000, 10_000], [0.03, 0.1, 0.3, 1, 3, 10]),
]


def test_the_examples_by_hand():
    assert str(Rate(90, 100)) == "90.0% (82.6–94.5)"
    assert sorted(np.roots([1 + 1.96**2 / 100, -1.8 - 1.96**2 / 100, 0.81])) == pytest.approx([0.826, 0.945], abs=5e-4)
    assert mcnemar([True] * 6 + [False], [False] * 6 + [True]).p == pytest.approx(0.125)


@pytest.mark.parametrize(("make", "right"), [(make_separable, [99, 100, 96]), (make_nonseparable, [87, 88, 85])])
def test_the_default_post_hoc_scores(make, right):
    assert [best_post_hoc(family, make()).accuracy.count for family in FAMILIES] == right


@pytest.mark.slow
@pytest.mark.parametrize("rules", [range(5), range(5, 15)], ids=["the chapter's", "others"])
def test_the_perceptron_has_variance_and_naive_bayes_has_bias(rules):
    trainers = {
        PERCEPTRON: perceptron_train,
        LOGREG: partial(logreg_train, lam=0.01),
        GNB: partial(gnb_train, alpha=1, sigma=0.3),
    }
    errors = over_seeds(partial(refit, trainers, noisy=True, fits=99), rules).groupby("model").mean()
    assert errors.variance[PERCEPTRON] > 2.5 * errors.variance[GNB] and errors.bias.idxmax() == GNB
    assert errors.bias.idxmin() == errors.variance.idxmin() == LOGREG


@pytest.mark.slow
@pytest.mark.parametrize("points", [100, 2000])
def test_naive_bayes_stays_a_little_wrong_on_clean_labels(points):
    errors = [best_post_hoc(FAMILIES[2], make_separable(seed, points)).error.value for seed in range(10)]
    assert min(errors) > 0 and 0.04 < np.mean(errors) < 0.12


@pytest.mark.slow
def test_changed_labels_defeat_all_three_winners():
    defeated = []
    for seed in range(10):
        noisy = make_nonseparable(seed)
        missed = np.all([~best_post_hoc(family, noisy).hits for family in FAMILIES], axis=0)
        defeated.append(missed[noisy.y_test != make_separable(seed).y_test].mean())
    assert np.mean(defeated) > 0.85


@pytest.mark.slow
def test_post_hoc_optimism_is_small_and_the_pocket_is_as_good():
    scores = []
    for seed in range(30):
        data, fresh = make_nonseparable(seed), fresh_points(seed, noisy=True)
        models = [best_post_hoc(family, data).model for family in FAMILIES]
        models += perceptron_train(*data.train), pocket_train(*data.train)
        scores.append([[np.mean(model.predict(X) == y) for model in models] for X, y in (data.test, fresh)])
    test, fresh = np.mean(scores, axis=0)
    assert (test - fresh).argmax() == test.argmax() == 0 and 0.02 < (test - fresh).max() < 0.03
    perceptron, logistic, bayes, final, pocket = fresh
    assert abs(perceptron - logistic) < 0.01 and abs(perceptron - pocket) < 0.005
    assert (perceptron - final, perceptron - bayes) == pytest.approx((0.16, 0.04), abs=0.005)

"""What chapter 5 says: its example, its default run, and what it calls typical."""

from functools import partial

import numpy as np
import pytest

from helpers import gnb_train, logreg_train, make_nonseparable, make_separable, perceptron_train
from helpers.experiments import best_post_hoc, gnb_family, logreg_family, over_seeds, perceptron_family, tune
from helpers.experiments.families import GNB, LOGREG, PERCEPTRON
from helpers.experiments.fresh import compare_choices, refit
from helpers.statistics import mcnemar, sign_test

FAMILIES = [
    perceptron_family(np.arange(1, 1001) / 100),
    logreg_family(np.logspace(-3, 3, 13)),
    gnb_family([0, 1, 10, 100, 1000, 10_000], [0.03, 0.1, 0.3, 1, 3, 10]),
]


def test_the_example_by_hand():
    assert mcnemar([True] * 6 + [False], [False] * 6 + [True]).p == pytest.approx(0.125)


@pytest.mark.parametrize(("make", "right"), [(make_separable, [99, 100, 96]), (make_nonseparable, [87, 88, 85])])
def test_the_default_post_hoc_scores(make, right):
    assert [best_post_hoc(family, make()).accuracy.count for family in FAMILIES] == right


@pytest.mark.slow
def test_the_perceptron_has_variance_and_naive_bayes_has_bias():
    trainers = {
        PERCEPTRON: perceptron_train,
        LOGREG: partial(logreg_train, lam=0.01),
        GNB: partial(gnb_train, alpha=1, sigma=0.3),
    }
    clean, noisy = (
        over_seeds(partial(refit, trainers, noisy=flag), range(10)).groupby("model").mean() for flag in (False, True)
    )
    assert noisy.variance[PERCEPTRON] > 3 * noisy.variance[GNB] and clean.bias[GNB] > 3 * clean.bias[PERCEPTRON]
    assert {errors[kind].idxmin() for errors in (clean, noisy) for kind in ("bias", "variance")} == {LOGREG}


@pytest.mark.slow
def test_a_larger_vote_removes_much_of_the_noisy_perceptrons_bias():
    nine, many = (
        over_seeds(partial(refit, {PERCEPTRON: perceptron_train}, noisy=True, fits=fits), range(10)).bias.mean()
        for fits in (9, 45)
    )
    assert many < 0.75 * nine


@pytest.mark.slow
def test_more_data_does_not_cure_naive_bayes():
    bayes = gnb_family([0, 100, 10_000], [0.03, 0.1, 0.3, 0.5, 1, 3])
    assert np.mean([best_post_hoc(bayes, make_separable(seed, 2000)).error.value for seed in range(10)]) > 0.05


@pytest.mark.slow
def test_post_hoc_optimism_is_small_and_the_pocket_matches_logistic_regression():
    choices = over_seeds(partial(compare_choices, FAMILIES))
    test, fresh = (choices.pivot(index="seed", columns=["model", "choice"], values=on) for on in ("test", "fresh"))
    gaps = (test - fresh).mean()
    assert gaps.idxmax() == test.mean().idxmax() == (PERCEPTRON, "post hoc") and 0.02 < gaps.max() < 0.03
    expected = {"post hoc": 0.835, "cross-validation": 0.726, "final weights": 0.671, "pocket": 0.833}
    assert fresh[PERCEPTRON].mean().to_dict() == pytest.approx(expected, abs=1e-3)
    pocket = fresh[PERCEPTRON, "pocket"]
    assert not sign_test(fresh[LOGREG, "cross-validation"], pocket).significant
    assert sign_test(pocket, fresh[GNB, "cross-validation"]).first_wins


@pytest.mark.slow
def test_a_good_moment_in_the_folds_is_only_a_rough_guide_to_the_refitted_run():
    curves = [
        [choose(FAMILIES[0], make_nonseparable(seed)).curve.accuracy[100:] for choose in (tune, best_post_hoc)]
        for seed in range(10)
    ]
    assert np.mean([in_folds.corr(refitted) for in_folds, refitted in curves]) == pytest.approx(0.47, abs=0.01)

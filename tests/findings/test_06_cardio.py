"""What chapter 6 says of the course's data, and its blocks of rows held against the real recordings."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from helpers import experiments as ex
from helpers import load_raw_cardio, logreg_train
from helpers.datasets.split import standardise, without_constant_features
from helpers.experiments.assumptions import drop_assumptions
from helpers.experiments.blocks import in_blocks
from helpers.experiments.shift import accuracy_with_test_priors, recalls

pytestmark = pytest.mark.slow

LAMS = [float(f"{lam:.3g}") for lam in np.logspace(-6, 4, 21)]


@pytest.fixture(scope="module")
def best(cardio):
    varying = without_constant_features(cardio)
    contests = {
        "perceptron": (ex.perceptron_family(range(1, 31)), cardio),
        "logistic": (ex.logreg_family(LAMS), cardio),
        "bayes": (ex.gnb_family([0, 1, 10, 100, 1000, 10_000], [0.03, 0.1, 0.3, 1, 3, 10]), cardio),
        "no bias": (ex.logreg_family(LAMS), varying),
        "free bias": (ex.logreg_family(LAMS, intercept=True), varying),
    }
    return {name: in_blocks(ex.best_post_hoc(*contest), size=25) for name, contest in contests.items()}


def test_the_default_run(best):
    assert [f"{result.accuracy:.1%}" for result in best.values()] == ["60.9%", "63.4%", "49.4%", "57.8%", "67.2%"]


def test_ds_is_a_bias_term_and_makes_the_hump(cardio, best):
    varying, column = without_constant_features(cardio), cardio.feature_names.index("DS")
    assert set(cardio.feature_names) - set(varying.feature_names) == {"DS"}
    assert cardio.X_train[0, column] == pytest.approx(-0.0575, abs=5e-5)
    assert np.ptp(best["no bias"].curve.query("lam <= 0.01").accuracy) < 0.005
    assert np.ptp(best["logistic"].curve.query("lam <= 0.01").accuracy) > 0.05


@pytest.mark.parametrize(("lam", "acts_as_free_bias"), [(1, False), (1e-6, True)])
def test_only_a_tiny_penalty_sets_the_hidden_bias_free(cardio, lam, acts_as_free_bias):
    def log_loss(split, intercept):
        return -ex.log_likelihoods(logreg_train(*split.train, lam, intercept), *split.train).sum()

    varying = without_constant_features(cardio)
    alike, unlike = log_loss(varying, acts_as_free_bias), log_loss(varying, not acts_as_free_bias)
    assert log_loss(cardio, intercept=False) == pytest.approx(alike, abs=1) and abs(alike - unlike) > 50


def test_the_class_mix_is_not_most_of_the_gap(cardio, best):
    model = best["logistic"].model
    assert accuracy_with_test_priors(model, cardio) == pytest.approx(0.69, abs=5e-3)
    assert recalls(model, cardio).loc["calm sleep"].tolist() == pytest.approx([0.88, 0.33], abs=5e-3)


def test_shuffling_closes_most_of_the_gap(course_file):
    course_file("Cardiotocography.mat")
    shuffled = ex.cross_validate(ex.logreg_family([0.1]), load_raw_cardio(), prepare=standardise)
    assert shuffled.curve.train.mean() - shuffled.accuracy.value < 0.06


@pytest.mark.parametrize("size", [25, 50])
def test_blocks_give_nearly_the_intervals_and_verdicts_of_whole_recordings(cardio, best, course_file, size):
    names = pd.read_excel(course_file("CTG.xls"), "Raw Data", engine="calamine")["FileName"].dropna()
    recordings, distinct = pd.factorize(names[len(cardio.y_train) :])
    assert (len(recordings), len(distinct)) == (850, 63)
    by_recording = {name: replace(result, blocks=recordings) for name, result in best.items()}
    assert by_recording["logistic"].accuracy.interval == pytest.approx((0.55, 0.71), abs=0.01)
    assert by_recording["free bias"].against(best["logistic"]).p == pytest.approx(0.26, abs=0.03)
    for name, result in best.items():
        blocked = replace(result, blocks=np.arange(850) // size)
        assert blocked.accuracy.interval == pytest.approx(by_recording[name].accuracy.interval, abs=0.02)
        for rival in best["logistic"], best["bayes"]:
            assert blocked.against(rival).significant == by_recording[name].against(rival).significant


def test_without_its_two_assumptions_naive_bayes_matches_logistic_regression(cardio):
    found = drop_assumptions(cardio)
    assert found.train.tolist() == pytest.approx([0.577, 0.652, 0.775], abs=1e-3)
    assert found.test.tolist() == pytest.approx([0.475, 0.573, 0.634], abs=1e-3)


def test_three_penalties_tune_as_well_as_the_whole_list(course_file):
    course_file("Cardiotocography.mat")
    few, many = (
        ex.tune(ex.logreg_family(lams), load_raw_cardio(), prepare=standardise, folds=3).accuracy.value
        for lams in ([0.001, 0.1, 10], LAMS)
    )
    assert few == pytest.approx(many, abs=0.01)

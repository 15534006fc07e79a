"""What chapter 6 says of the course's data, and its blocks of rows held against the real recordings."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from helpers import experiments as ex
from helpers import load_raw_cardio, load_yeast, logreg_train, perceptron_curves
from helpers.datasets.split import standardise, without_constant_features
from helpers.experiments.assumptions import drop_assumptions
from helpers.experiments.blocks import in_blocks
from tests.references import log_likelihoods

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


def test_some_training_rows_have_the_same_features_but_different_labels(cardio):
    _, distinct_row = np.unique(cardio.X_train, axis=0, return_inverse=True)
    assert (pd.Series(cardio.y_train).groupby(distinct_row).nunique() > 1).sum() == 3


def test_over_a_quarter_of_the_mistakes_name_the_class_with_no_test_rows(cardio, best):
    mistakes = best["logistic"].predicted[~best["logistic"].hits]
    assert (np.isin(mistakes, cardio.y_test, invert=True).sum(), len(mistakes)) == (84, 311)


def test_ds_is_a_bias_term_and_makes_the_hump(cardio, best):
    varying, column = without_constant_features(cardio), cardio.feature_names.index("DS")
    assert set(cardio.feature_names) - set(varying.feature_names) == {"DS"}
    assert cardio.X_train[0, column] == pytest.approx(-0.0575, abs=5e-5)
    assert np.ptp(best["no bias"].curve.query("lam <= 0.01").accuracy) < 0.005
    assert np.ptp(best["logistic"].curve.query("lam <= 0.01").accuracy) > 0.05


@pytest.mark.parametrize(("lam", "acts_as_free_bias"), [(1, False), (1e-6, True)])
def test_only_a_tiny_penalty_sets_the_hidden_bias_free(cardio, lam, acts_as_free_bias):
    def log_loss(split, intercept):
        return -log_likelihoods(logreg_train(*split.train, lam, intercept), *split.train).sum()

    varying = without_constant_features(cardio)
    alike, unlike = log_loss(varying, acts_as_free_bias), log_loss(varying, not acts_as_free_bias)
    assert log_loss(cardio, intercept=False) == pytest.approx(alike, abs=1) and abs(alike - unlike) > 50


def test_a_penalty_lighter_than_the_best_overfits(cardio, best):
    ordinary = cardio.X_test[:, cardio.feature_names.index("DS")] < 0  # the few others would swamp the test loss
    parts = cardio.train, (cardio.X_test[ordinary], cardio.y_test[ordinary])
    peak, lightest = (
        [-log_likelihoods(logreg_train(*cardio.train, lam), *part).mean() for part in parts]
        for lam in (best["logistic"].setting["lam"], min(LAMS))
    )
    assert lightest[0] < peak[0] and lightest[1] > peak[1]


@pytest.fixture(scope="module", params=["course", "stand-in"])
def either(request):
    prepared = request.getfixturevalue("cardio") if request.param == "course" else load_yeast()
    return ex.with_class_indices(ex.process_like_the_course(prepared))


def test_exactly_one_class_has_no_test_rows_and_the_mix_differs(either):
    assert len(set(either.y_train) - set(either.y_test)) == 1
    assert ex.audit(either).class_shift > 0.1


def test_the_perceptron_never_settles(either):
    train, _ = perceptron_curves(*either.train, *either.test, 30, len(either.y_train))
    assert train.max() < 0.9 and np.ptp(train[-5:]) > 0.01


def test_a_heavy_penalty_scores_as_the_class_sums_do_and_worse_on_the_test_rows(either):
    sums, model = either.X_train.T @ np.eye(10)[either.y_train], logreg_train(*either.train, 1e4)
    limit = [np.mean((X @ sums).argmax(axis=1) == y) for X, y in (either.train, either.test)]
    assert [np.mean(model.predict(X) == y) for X, y in (either.train, either.test)] == pytest.approx(limit, abs=0.02)
    assert limit[0] > limit[1] + 0.05
    assert np.mean(logreg_train(*either.train, 0.1).predict(either.X_train) == either.y_train) > limit[0] + 0.05


def test_naive_bayes_runs_from_the_nearest_mean_to_the_commonest_class(either):
    narrow, wide = (ex.gnb_family([0], [sigma]) for sigma in (0.03, 10))
    nearest = ex.best_post_hoc(ex.gnb_family([1e12], [1]), either)
    assert np.mean(ex.best_post_hoc(narrow, either).predicted == nearest.predicted) > 0.99
    assert np.mean(ex.best_post_hoc(wide, either).predicted == ex.majority_baseline(either).predicted) > 0.95


def ten_cuts(rows, lam=0.1):
    raw, scores = load_raw_cardio(), []
    for tenths in range(10):
        cut = standardise(raw.take(*np.split(np.roll(rows, -tenths * len(rows) // 10), [1276])))
        model = logreg_train(*cut.train, lam)
        scores.append([np.mean(model.predict(X) == y) for X, y in (cut.train, cut.test)])
    return np.transpose(scores)


@pytest.mark.parametrize("lam", [0.01, 0.1, 1])
def test_the_given_cut_is_on_the_hard_side_but_not_alone(course_file, lam):
    course_file("Cardiotocography.mat")
    _, (given, *others) = ten_cuts(np.arange(2126), lam)
    assert min(others) + 0.1 < given < np.mean(others) and np.sum(np.abs(others - given) < 0.03) >= 2


@pytest.mark.parametrize("seed", range(3))
def test_shuffling_blocks_closes_about_half_of_the_gap(cardio, course_file, seed):
    course_file("Cardiotocography.mat")
    blocks = np.split(np.arange(2126), range(25, 2126, 25))
    np.random.default_rng(seed).shuffle(blocks)
    rows = np.concatenate(blocks)
    in_order, shuffled = (np.subtract(*ten_cuts(order)).mean() for order in (np.arange(2126), rows))
    assert 0.35 < shuffled / in_order < 0.65
    data = ex.with_class_indices(cardio)
    given, mixed = (
        np.subtract(*perceptron_curves(*cut.train, *cut.test, 30, 1276))[-5:].mean()
        for cut in (data, data.take(rows[:1276], rows[1276:]))
    )
    assert mixed < 0.65 * given


def test_moving_the_origin_explains_most_of_why_the_given_cut_has_two_scores(cardio, course_file):
    course_file("Cardiotocography.mat")
    _, (given, *_) = ten_cuts(np.arange(2126))
    plain, centred = (
        np.mean(
            logreg_train(cardio.X_train - origin, cardio.y_train, 0.1).predict(cardio.X_test - origin) == cardio.y_test
        )
        for origin in (0, cardio.X_train.mean(axis=0))
    )
    assert centred - plain > (given - plain) / 2 > 0.025


def test_a_proper_bias_adds_nine_points_to_each_and_on_equal_terms_the_lead_could_be_chance(cardio, best):
    varying = without_constant_features(cardio)
    plain, biased = (
        in_blocks(ex.best_post_hoc(ex.perceptron_family(range(1, 31), intercept=wanted), varying), size=25)
        for wanted in (False, True)
    )
    for without, with_one in (plain, biased), (best["no bias"], best["free bias"]):
        assert with_one.accuracy.value - without.accuracy.value == pytest.approx(0.09, abs=0.01)
    for perceptron, logistic in (plain, best["no bias"]), (biased, best["free bias"]):
        assert perceptron.accuracy.value - logistic.accuracy.value == pytest.approx(0.03, abs=0.01)
        assert not perceptron.against(logistic).significant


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


def test_linear_discriminant_analysis_matches_logistic_regression(cardio):
    found = drop_assumptions(cardio)
    assert found.train.tolist() == pytest.approx([0.577, 0.652, 0.775], abs=1e-3)
    assert found.test.tolist() == pytest.approx([0.475, 0.573, 0.634], abs=1e-3)


@pytest.mark.parametrize("seed", range(6))
def test_a_spread_for_each_class_does_as_well_although_one_feature_is_a_copy(cardio, seed):
    family = ex.smoothed_gnb_family([1e-4, 3e-4, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3])
    assert 0.634 < ex.tune(family, cardio, seed=seed).accuracy.value < 0.66
    assert ex.audit(cardio).duplicate_features == [("LB", "LBE")]

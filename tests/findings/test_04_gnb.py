"""What chapter 4 says: its example, its default run, and what it calls typical."""

import numpy as np
import pytest
from scipy.special import log_softmax

from helpers import gnb_train, make_nonseparable, make_separable, true_weights
from tests.definitions import defined_in
from tests.references import sweep_gnb

ALPHAS, SIGMAS = [0, 1, 10, 100, 1000, 10_000], [0.03, 0.1, 0.3, 1, 3, 10]
CHAPTER = defined_in("04_*")


@pytest.mark.parametrize(("sigma", "posterior"), [(1, 0.60), (2, 0.33)])
def test_the_example_by_hand(sigma, posterior):
    model = gnb_train([[0, 0], [1, 2], [2, 1], [4, 1]], [0, 0, 0, 1], alpha=0, sigma=sigma)
    assert np.exp(model.predict_log_proba([[3, 1]]))[0, 1] == pytest.approx(posterior, abs=5e-3)


def test_the_default_run():
    clean, noisy = (sweep_gnb(make(), ALPHAS, SIGMAS) for make in (make_separable, make_nonseparable))
    assert [clean.train.max(), clean.test.max(), clean.test.min()] == [0.87, 0.96, 0.29]
    assert [noisy.train.max(), noisy.test.max(), noisy.test.min()] == [0.77, 0.85, 0.28]


@pytest.mark.parametrize(("alpha", "sigma"), [(0, 0.3), (10, 1), (1000, 10)])
def test_the_posterior_is_the_softmax_of_linear_scores(alpha, sigma):
    X, y = make_nonseparable().train
    model = gnb_train(X, y, alpha, sigma)
    bias = np.log(model.prior) - np.sum(model.means**2, axis=1) / (2 * sigma**2)
    assert model.predict_log_proba(X) == pytest.approx(log_softmax(X @ model.means.T / sigma**2 + bias, axis=1))


def test_luck_outweighs_the_lead_of_training_accuracy():
    runs = CHAPTER.sweep_many(map(make_separable, range(30)), [0.1])
    lead = runs.train - runs.test
    assert 0 < lead.mean() < lead.std() / 3 and (lead < 0).sum() == 11


@pytest.mark.parametrize("seeds", [range(30), range(100, 130)])
def test_more_data_mend_the_noise_in_the_means_but_not_the_tilt(seeds):
    rng = np.random.default_rng(seeds[0])
    quadrants = np.array([[1, -1, -1, 1], [1, 1, -1, -1]])
    equal, unequal = (
        [np.mean([CHAPTER.accuracy(W, size, rng) for W in rules]) for size in (100, 3000)]
        for rules in ([quadrants] * 30, [true_weights(seed) for seed in seeds])
    )
    assert unequal[0] < equal[0] < 0.95 and unequal[1] < 0.95 and equal[1] > 0.98


def test_more_data_do_not_mend_the_tilt():
    assert np.median([sweep_gnb(make_separable(seed, 3000), ALPHAS, SIGMAS).train.max() for seed in range(9)]) < 0.96


def test_settings_with_one_ratio_of_variance_to_alpha_behave_alike():
    X = np.random.default_rng(0).normal(scale=2, size=(2000, 2))
    one, other = (gnb_train(*make_nonseparable().train, *setting).predict(X) for setting in [(1e4, 10), (1e6, 100)])
    assert np.mean(one == other) > 0.99


def test_separable_data_are_typically_not_fitted():
    assert sum(sweep_gnb(make_separable(seed), ALPHAS, SIGMAS).train.max() < 1 for seed in range(30)) >= 27


@pytest.mark.parametrize("seeds", [range(30), range(100, 130)])
@pytest.mark.parametrize("make", [make_separable, make_nonseparable])
def test_training_accuracy_is_on_average_a_little_above_test_accuracy(make, seeds):
    mean = CHAPTER.sweep_many(map(make, seeds), SIGMAS).groupby("sigma").mean()
    assert (mean.train - mean.test).between(0, 0.04).all()


def test_the_boundary_tilts_only_between_unequal_wedges_and_sigma_never_turns_it():
    def tilt(above, below, sigma):
        w1, w2 = gnb_train(*CHAPTER.two_wedges(above, below), alpha=0, sigma=sigma).weights @ [1, -1]
        return np.degrees(np.arctan2(w1, w2))

    assert abs(tilt(70, 70, 0.1)) < 1 and tilt(35, 130, 0.1) > 20
    assert tilt(35, 130, 0.8) == pytest.approx(tilt(35, 130, 0.1))


def test_equal_wedges_are_fitted_although_they_are_not_round():
    X = np.random.default_rng(0).normal(size=(20_000, 2))
    quadrant = 2 * (X[:, 0] > 0) + (X[:, 1] > 0)
    assert np.mean(gnb_train(X, quadrant, alpha=0, sigma=0.03).predict(X) == quadrant) > 0.98

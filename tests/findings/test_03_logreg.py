"""What chapter 3 says: its example, its default run, and what it calls typical."""

import numpy as np
import pytest

from helpers import logreg_accuracies, logreg_nll, logreg_train, make_nonseparable, make_separable
from tests.definitions import after_cells, defined_in
from tests.references import log_likelihoods

LAMS = np.logspace(-3, 3, 13)
CHAPTER = defined_in("03_*")
SAMPLES = pytest.mark.parametrize("seeds", [range(30), range(100, 130)])


def test_the_example_by_hand():
    W, x = np.array([[2.0, 1, 0]]), np.ones((1, 1))
    loss, gradient = logreg_nll(W, x, np.array([0]), 0)
    assert -gradient[0] == pytest.approx([0.335, -0.245, -0.090], abs=5e-4)
    assert [loss, logreg_nll(W, x, np.array([2]), 0)[0]] == pytest.approx([0.41, 2.41], abs=5e-3)


@pytest.mark.parametrize(
    ("make", "ends"), [(make_separable, [1, 0.97, 0.99, 0.94]), (make_nonseparable, [0.84, 0.88, 0.88, 0.87])]
)
def test_the_default_run(make, ends):
    data = make()
    train, test = logreg_accuracies(*data.train, *data.test, LAMS)
    assert [train[0], train[-1], test[0], test[-1]] == ends


@SAMPLES
@pytest.mark.parametrize("make", [make_separable, make_nonseparable])
def test_a_light_penalty_is_typically_best_and_there_is_no_hump(make, seeds):
    mean = CHAPTER.sweep_many(map(make, seeds), LAMS[::2]).groupby("lam").mean()
    light, heavy = mean.iloc[0], mean.iloc[-1]
    assert light.train > heavy.train + 0.03 and light.test > heavy.test + 0.03
    assert mean.test.max() - light.test < 0.005
    assert (mean.train - mean.test).max() < 0.035
    assert abs(mean.test.iloc[-2] - heavy.test) < 0.01, "the curves level off"
    growth = light.length / mean.length.iloc[2]
    assert growth < 1.1 if make is make_nonseparable else growth > 4


def test_the_sweep_over_many_data_sets_agrees_with_the_task():
    data = make_nonseparable()
    runs = CHAPTER.sweep_many([data], LAMS)
    assert np.array_equal(runs[["train", "test"]].T, logreg_accuracies(*data.train, *data.test, runs.lam))


@pytest.mark.parametrize("make", [make_separable, make_nonseparable])
def test_warm_starts_save_steps(make):
    cold = warm = 0
    for data in map(make, range(5)):
        W = None
        for lam in LAMS:
            model = logreg_train(*data.train, lam, start=W)
            W = model.weights
            warm += len(model.history)
            cold += len(logreg_train(*data.train, lam).history)
    assert warm < 0.85 * cold


@pytest.mark.parametrize("seed", range(3))
def test_the_nearest_points_place_the_boundaries_and_wrong_labels_shorten_the_weights(seed):
    clean = make_separable(seed)
    model = logreg_train(*clean.train, 0.001)
    nearest = np.argsort(log_likelihoods(model, *clean.train))[:30]
    refitted = logreg_train(clean.X_train[nearest], clean.y_train[nearest], 0.001)
    assert np.mean(refitted.predict(clean.X_test) == model.predict(clean.X_test)) >= 0.98
    on_changed = logreg_train(*make_nonseparable(seed).train, 0.001)
    assert np.linalg.norm(on_changed.weights) < np.linalg.norm(model.weights) / 5


@SAMPLES
def test_noise_features_bring_a_low_hump(seeds):
    rng = np.random.default_rng([seeds[0], 3])
    padded = (CHAPTER.with_noise_features(make_nonseparable(seed), 20, rng) for seed in seeds)
    mean = CHAPTER.sweep_many(padded, LAMS[::2]).groupby("lam").mean()
    assert max(mean.test.iloc[0], mean.test.iloc[-1]) + 0.02 < mean.test.max() < 0.7
    assert mean.train.iloc[0] > mean.test.iloc[0] + 0.3


def test_a_point_far_from_every_boundary_counts_only_under_a_heavy_penalty():
    X, y = make_separable().train
    deepest = np.argmax(log_likelihoods(logreg_train(X, y, 0.001), X, y))
    more = np.r_[np.arange(100), [deepest] * 20]

    def moved(lam):
        before, after = logreg_train(X, y, lam).weights, logreg_train(X[more], y[more], lam).weights
        return np.linalg.norm(after - before) / np.linalg.norm(before)

    assert moved(0.001) < 0.001 and moved(1000) > 0.3


def test_part_of_a_heavy_penaltys_loss_is_the_luck_of_a_small_sample():
    def accuracy(size):
        data_sets = (make_separable(seed, size) for seed in range(20))
        return CHAPTER.sweep_many(data_sets, [1e8]).test.mean()

    assert accuracy(100) + 0.02 < accuracy(3000) < 0.98


def test_the_softmax_of_two_classes_is_the_sigmoid_of_the_lead():
    W, x = np.array([[0.3, -1.2], [2.0, 0.5]]), np.array([[1.0, -2.0]])
    lead = (x @ (W[:, 1] - W[:, 0])).item()
    assert np.exp(-logreg_nll(W, x, np.array([1]), 0)[0]) == pytest.approx(1 / (1 + np.exp(-lead)))


def test_gradient_descent_reaches_the_weights_of_our_optimiser():
    X, y = make_nonseparable().train
    path = CHAPTER.gradient_descent(lambda W: logreg_nll(W, X, y, 1)[0], np.zeros((2, 4)), 0.02, steps=200)
    assert path[-1] == pytest.approx(logreg_train(X, y, 1).weights, abs=1e-3)


def test_newtons_method_needs_one_step_on_a_parabola():
    path = CHAPTER.newtons_method(lambda w: (w[0] - 3) ** 2, np.zeros(1), steps=1)
    assert path[-1] == pytest.approx([3], abs=1e-4)


def test_in_the_pictured_bowl_short_steps_crawl_long_ones_bounce_and_newtons_arrive():
    made = after_cells("03_*", "bowl", "bowl-paths")
    short, long, newton = made.paths.values()
    assert np.linalg.norm(made.numeric_gradient(made.bowl, made.bottom)) < 1e-6
    assert (np.diff(short[:, 0]) > 0).all() and np.linalg.norm(short[-1] - made.bottom) > 0.3
    assert np.sum(np.diff(np.sign(long[:, 1] - made.bottom[1])) != 0) >= 6
    assert np.linalg.norm(newton[-1] - made.bottom) < 0.05


def test_a_heavy_penalty_lowers_confidence_but_leaves_accuracy_far_above_chance():
    for seed in range(30):
        clean = make_separable(seed)
        light, heavy = (logreg_train(*clean.train, lam) for lam in (0.01, 100))
        sure = [np.exp(model.predict_log_proba(clean.X_train)).max(axis=1).mean() for model in (light, heavy)]
        assert sure[0] > 0.9 and sure[1] < 0.5
        assert np.mean(logreg_train(*clean.train, 1e8).predict(clean.X_test) == clean.y_test) > 0.6

"""What chapter 6 says, held against other cuts, other settings, and the data with each supposed cause removed."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

import helpers
from helpers import Split, gnb_accuracies, gnb_train, logreg_accuracies, logreg_train, perceptron_curves
from helpers.experiments.names import GNB, LOGREG, PERCEPTRON
from helpers.theory import is_separable
from tests.definitions import run_chapter
from tests.references import log_likelihoods

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def book(cardio, course_file):
    course_file("Cardiotocography.mat")
    return run_chapter("06_cardio.ipynb")


@pytest.fixture(scope="module")
def stand_in():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("helpers.notebook.course_or_stand_in", lambda course, stand_in: (helpers.load_yeast(), False))
        return run_chapter("06_cardio.ipynb")


@pytest.fixture(params=["book", "stand_in"])
def either(request):
    """The chapter on each data set, for the sentences that both editions print."""
    return request.getfixturevalue(request.param)


def sets(split):
    return *split.train, *split.test


def test_standardising_uses_the_sample_alone_and_drops_what_is_constant_in_it(stand_in):
    split = Split(np.array([[0, 0.1], [2, 0.1]]), [0, 1], np.array([[5, 1.1]]), [0], ("a", "b"), "", "")
    scaled = stand_in.standardise(split, split.X_train)
    assert scaled.pooled[0].tolist() == [[-1], [1], [4]] and scaled.feature_names == ("a",)


def test_class_indices_count_a_class_that_has_no_test_row_and_keep_the_names(stand_in):
    X = np.zeros((3, 1))
    split = Split(X, np.array([7, 2, 5]), X, np.array([7, 7, 2]), ("x",), "", "", {5: "five"})
    split = stand_in.with_class_indices(split)
    assert (split.y_train.tolist(), split.y_test.tolist()) == ([2, 0, 1], [2, 2, 0])
    assert split.class_names == {0: "2", 1: "five", 2: "7"}


def test_the_default_run(book):
    assert book.rebuilt.feature_names == book.data.feature_names and book.data.X_train.shape == (1276, 22)
    assert [f"{score:.1%}" for score in book.board.Test] == ["60.9%", "63.4%", "49.4%", "27.3%"]
    assert [f"{score:.1%}" for score in book.scores.mean()] == ["66.7%", "68.2%", "55.3%"]


def test_the_first_cut_is_the_given_one_and_every_row_is_tested_about_four_times(book):
    assert np.array_equal(book.cuts[0].y_test, book.data.y_test)
    tested = np.bincount(np.concatenate([cut.y_test for cut in book.cuts]))
    assert tested / np.bincount(book.data.pooled[1]) == pytest.approx(4, abs=0.05)


def test_the_perceptron_never_settles(either):
    train, _ = either.by_epoch
    assert train.max() < 0.9 and np.ptp(train[-5:]) > 0.01


def test_rows_that_repeat_with_another_label_are_not_why(book):
    X, y = book.data.train
    _, distinct_row = np.unique(X, axis=0, return_inverse=True)
    kept = pd.Series(y).groupby(distinct_row).transform("nunique").to_numpy() == 1
    train, _ = perceptron_curves(X[kept], y[kept], *book.data.test, 30, kept.sum())
    assert np.sum(~kept) == 8 and train[-10:].mean() == pytest.approx(book.by_epoch[0][-10:].mean(), abs=0.01)
    sleep = kept & (y <= 1)
    assert not is_separable(X[sleep], y[sleep])


def test_it_settles_on_two_classes_that_can_be_separated(book):
    X, y = book.data.train
    rows = np.isin(y, [1, 9])
    pair = X[rows], (y[rows] == 9).astype(int)
    assert is_separable(*pair) and perceptron_curves(*pair, *pair, 30, rows.sum())[0][-1] == 1


def test_on_every_cut_a_heavy_penalty_underfits_and_scores_as_the_class_sums_do(either):
    for cut in either.cuts:
        sums = cut.X_train.T @ np.eye(len(cut.classes))[cut.y_train]
        limit = [np.mean((X @ sums).argmax(axis=1) == y) for X, y in (cut.train, cut.test)]
        heavy, light = np.transpose(logreg_accuracies(*sets(cut), [1e4, 0.1]))
        assert heavy == pytest.approx(limit, abs=0.025) and np.all(light > heavy + 0.02)


def test_the_crude_rule_does_worse_on_the_test_rows_only_if_they_come_from_elsewhere(either):
    train, test = either.by_lam
    mixed = either.ten_cuts(either.shuffled(1, np.random.default_rng(0)))
    assert train[-1] > test[-1] + 0.05 and abs(np.subtract(*either.train_and_test(mixed, 1e4))) < 0.02


@pytest.fixture(scope="module")
def without_ds(book):
    column = book.data.feature_names.index("DS")
    X_train, X_test = np.delete(book.data.X_train, column, 1), np.delete(book.data.X_test, column, 1)
    return replace(book.data, X_train=X_train, X_test=X_test)


def test_the_constant_feature_makes_the_peak(book, without_ds):
    assert np.array(book.data.feature_names)[np.ptp(book.data.X_train, axis=0) == 0].tolist() == ["DS"]
    light = np.array(book.lams) <= 0.01
    _, test = logreg_accuracies(*sets(without_ds), np.array(book.lams)[light])
    assert np.ptp(test) < 0.005 and np.ptp(book.by_lam[1][light]) > 0.05


def test_a_larger_constant_moves_the_peak_to_an_ordinary_penalty(book):
    assert [f"{score:.1%}" for score in (book.removed, book.enlarged)] == ["57.8%", "63.8%"]
    assert all(book.accuracy_with_ds(1, lam) < book.enlarged for lam in (3.16e-4, 0.01, 0.1, 10))


@pytest.mark.parametrize(("lam", "acts_as_free_bias"), [(1, False), (1e-6, True)])
def test_only_a_tiny_penalty_sets_the_hidden_bias_free(book, without_ds, lam, acts_as_free_bias):
    def log_loss(split, intercept):
        return -log_likelihoods(logreg_train(*split.train, lam, intercept), *split.train).sum()

    alike, unlike = log_loss(without_ds, acts_as_free_bias), log_loss(without_ds, not acts_as_free_bias)
    assert log_loss(book.data, intercept=False) == pytest.approx(alike, abs=1) and abs(alike - unlike) > 50


def test_naive_bayes_runs_from_the_nearest_mean_over_a_ridge_to_the_commonest_class(either):
    narrow, wide, nearest = (
        gnb_train(*either.data.train, *pair).predict(either.data.X_test) for pair in [(0, 0.03), (0, 10), (1e12, 1)]
    )
    assert np.mean(narrow == nearest) > 0.99 and np.mean(wide == either.results[-1].predicted) > 0.95
    for grid in either.by_pair:
        best_sigmas = np.take(either.sigmas, grid.argmax(axis=1))
        assert best_sigmas[:5].tolist() == [1, 1, 1, 1, 3] and best_sigmas[5] >= 3
    grids = [gnb_accuracies(*sets(cut), [0], [0.03, 1, 10])[1][0] for cut in either.cuts]
    assert np.mean(grids, axis=0).argmax() == 1


def test_all_three_do_worse_in_test(either):
    assert np.all(either.board.Train.iloc[:3] > either.board.Test.iloc[:3] + 0.02)


@pytest.fixture(scope="module")
def recordings(course_file):
    """The name of each row's recording."""
    return pd.read_excel(course_file("CTG.xls"), "Raw Data", engine="calamine")["FileName"].dropna().to_numpy()


def test_wilsons_interval_is_much_narrower_than_one_from_whole_recordings(book, recordings):
    logistic = book.results[1]
    right, size = pd.Series(logistic.hits).groupby(recordings[book.n :]).agg(["sum", "size"]).to_numpy().T
    drawn = np.random.default_rng(0).integers(len(size), size=(2000, len(size)))
    interval = np.quantile(right[drawn].sum(axis=1) / size[drawn].sum(axis=1), [0.025, 0.975])
    assert np.ptp(interval) > 2 * np.ptp(logistic.accuracy.interval)


def test_the_cut_matters_more_than_the_choice_between_the_two_leaders(book):
    scores = book.scores
    lead = scores[LOGREG] - scores[PERCEPTRON]
    assert np.all(scores.max() - scores.min() > 0.2) and scores.corr().min(axis=None) > 0.5
    assert set(scores.idxmin(axis=1)) == {GNB}
    assert (np.sum(lead > 0), np.sum(lead < 0)) == (6, 3) and 0 < lead.mean() < 0.02


def test_a_bias_adds_four_points_and_two_and_levels_only_the_best_scores(book):
    before, after = book.means.iloc[:2].to_numpy(), book.means.iloc[3:5].to_numpy()
    assert (after - before)[:, 0] == pytest.approx([0.04, 0.02], abs=0.005)
    best_lead, fixed_lead = after[1] - after[0]
    assert abs(best_lead) < 0.005 and 0.02 < fixed_lead < 0.03


def test_picking_flatters_the_perceptron_most_and_any_fixed_penalty_beats_its_final_weights(book):
    assert [f"{score:.1%}" for score in book.fixed] == ["62.6%", "66.9%", "54.2%"]
    luck = book.means.Best - book.means.Fixed
    assert luck[PERCEPTRON] > 2 * max(luck[LOGREG], luck[GNB])
    by_lam = np.array([logreg_accuracies(*sets(cut), [1, 0.1, 0.01])[1] for cut in book.cuts])
    assert np.all(np.sum(book.runs[PERCEPTRON].Fixed.to_numpy() < by_lam.T, axis=1) >= 8)
    assert np.all(by_lam.mean(axis=0) > book.means.Fixed["One tilted oval"] + 0.025)


def test_on_the_given_cut_centring_lifts_the_perceptron_and_rescaling_lifts_naive_bayes(book, without_ds):
    assert [f"{score:.1%}" for score in book.scores.iloc[0]] == ["67.2%", "62.8%", "58.5%"]
    X, X_test = without_ds.X_train, without_ds.X_test
    centred = replace(without_ds, X_train=X - X.mean(axis=0), X_test=X_test - X.mean(axis=0))
    rescaled = replace(without_ds, X_train=X / X.std(axis=0), X_test=X_test / X.std(axis=0))
    for scores, lifted, other in [(book.perceptron_scores, centred, rescaled), (book.bayes_scores, rescaled, centred)]:
        before = scores(without_ds)["Best"]
        assert scores(lifted)["Best"] > before + 0.06 and scores(other)["Best"] < before + 0.02


def test_a_free_bias_and_more_penalties_say_the_same(book):
    def best(cut, intercept):
        models = helpers.logreg_path(*cut.train, np.logspace(-3, 1, 9), intercept)
        return max(np.mean(model.predict(cut.X_test) == cut.y_test) for model in models)

    means = [np.mean([best(cut, intercept) for cut in book.cuts]) for intercept in (False, True)]
    assert means == pytest.approx([0.685, 0.708], abs=0.002)


def test_better_shapes_win_back_over_half_and_the_tilted_oval_matches_the_perceptrons_final_weights(book):
    fixed = book.means.Fixed
    ovals, tilted = (fixed.iloc[-2:] - fixed[GNB]) / (fixed[LOGREG] - fixed[GNB])
    assert 0.5 < ovals < tilted < 0.8
    assert fixed["One tilted oval"] == pytest.approx(fixed[PERCEPTRON], abs=0.015)


@pytest.mark.parametrize("extra", [0.001, 0.03, 0.1])
def test_neither_shape_reaches_logistic_regression_whatever_is_added_to_the_variances(book, extra):
    ovals, tilted = (np.mean([shape(cut, extra) for cut in book.cuts]) for shape in (book.ovals, book.tilted_oval))
    assert book.scores[GNB].mean() < ovals < tilted < book.means.Fixed[LOGREG] - 0.02


def test_the_tilted_oval_is_linear_discriminant_analysis(book):
    cut = book.cuts[2]
    expected = LinearDiscriminantAnalysis().fit(*cut.train).score(*cut.test)
    assert book.tilted_oval(cut, 1e-9) == pytest.approx(expected, abs=0.003)


def test_on_round_clouds_naive_bayes_is_not_behind(book):
    X, y = book.data.pooled
    means = np.array([X[y == k].mean(axis=0) for k in range(10)])
    X = means[y] + np.random.default_rng(0).normal(scale=np.std(X - means[y]), size=X.shape)
    cut = replace(book.data, X_train=X[: book.n], X_test=X[book.n :])
    bayes, *others = (
        scores(cut)["Best"] for scores in (book.bayes_scores, book.logistic_scores, book.perceptron_scores)
    )
    assert bayes > max(others)


@pytest.mark.parametrize("seed", range(4))
def test_the_gap_is_four_points_for_single_rows_and_widest_in_order(book, seed):
    rng = np.random.default_rng(seed)
    five_cuts = [book.ten_cuts(book.shuffled(size, rng))[::2] for size in (1, 100)]
    single, long = (np.subtract(*book.train_and_test(cuts)) for cuts in five_cuts)
    in_order = np.subtract(*book.gaps["Not at all"])
    assert single == pytest.approx(0.04, abs=0.01) and single + 0.03 < long < in_order and single < in_order / 3


def test_shared_recordings_make_about_four_points_of_the_gap_and_the_files_order_half(book, recordings):
    def shuffled_whole(seed):
        order = np.random.default_rng(seed).permutation(np.unique(recordings))
        return np.concatenate([np.flatnonzero(recordings == name) for name in order])

    whole = book.train_and_test([cut for seed in range(8) for cut in book.ten_cuts(shuffled_whole(seed))[::2]])
    single, in_order = book.gaps["Single rows"], book.gaps["Not at all"]
    assert np.subtract(*whole) - np.subtract(*single) == pytest.approx(0.04, abs=0.007)
    assert np.subtract(*whole) / np.subtract(*in_order) == pytest.approx(0.5, abs=0.07)
    assert abs(whole[1] - single.Test) < abs(whole[1] - in_order.Test)


def test_blocks_keep_nearly_every_recording_whole(recordings):
    blocks = pd.Series(np.arange(len(recordings)) // 100)
    assert np.mean(blocks.groupby(recordings).nunique() == 1) > 0.9


def test_shuffling_closes_most_of_the_gap_for_the_other_two_as_well(book):
    def gaps(cuts):
        perceptron = [np.subtract(*perceptron_curves(*sets(cut), 5, book.n))[-1] for cut in cuts]
        bayes = [np.subtract(*gnb_accuracies(*sets(cut), [0], [1])).item() for cut in cuts]
        return np.mean([perceptron, bayes], axis=1)

    assert np.all(gaps(book.ten_cuts(book.shuffled(1, np.random.default_rng(0)))) < gaps(book.cuts) / 3)

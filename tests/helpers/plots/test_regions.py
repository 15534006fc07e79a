import numpy as np
import pandas as pd
from numpy.testing import assert_allclose, assert_array_equal

from helpers import plots
from helpers.datasets.split import Split
from helpers.experiments import LOGREG
from helpers.models.base import LinearClassifier
from helpers.models.perceptron import perceptron_mistakes
from helpers.plots.live import LiveRegions
from helpers.plots.updates import live_updates, plot_updates

X, y = np.array([[1.0, 0], [-1, 0], [2, 1], [-2, 1]]), np.array([0, 1, 1, 1])
SPLIT = Split(X, y, X[:2], y[:2], ("x1", "x2"), "Four", "by hand")
RIGHT_IS_0 = LinearClassifier(np.arange(2), np.array([[1.0, -1], [0, 0]]), np.zeros(2))
LEFT_IS_0 = LinearClassifier(np.arange(2), -RIGHT_IS_0.weights, np.zeros(2))


def test_regions_cover_their_own_side_and_only_wrong_points_are_outlined():
    (axes,) = plots.plot_regions({"": (RIGHT_IS_0, X, y)}).axes
    assert [patch.get_path().contains_point((0.01, 1)) for patch in axes.patches] == [True, False]
    assert_array_equal(np.vstack([line.get_xydata() for line in axes.lines if line.get_markeredgewidth()]), [[2, 1]])


def test_a_live_picture_gives_both_accuracies_and_keeps_nothing_of_the_last():
    view = LiveRegions(SPLIT)
    first = view.draw(RIGHT_IS_0)
    assert view.axes.get_title().endswith("training accuracy 75%, test 100%")
    assert view.draw(LEFT_IS_0) != first
    assert view.draw(RIGHT_IS_0) == first


def test_an_update_shows_the_weight_vectors_and_the_point_that_caused_it():
    updates = list(perceptron_mistakes(X, y, epochs=10))
    (axes,) = plot_updates(SPLIT, updates[:2]).axes
    (arrows,) = axes.collections
    assert axes.get_title() == "Class 1, taken for class 0"
    assert_array_equal([arrows.U, arrows.V], [[1, -1], [0, 0]])
    assert_array_equal(axes.lines[-1].get_xydata(), [[-1, 0]])
    draw = live_updates(SPLIT, updates)
    assert draw(1) != draw(2) and draw(1) == live_updates(SPLIT, updates)(1)


def test_dashes_follow_the_true_edges():
    figure = plots.plot_regions({"": (RIGHT_IS_0, X, y)}, truth=RIGHT_IS_0.weights)
    *_, up, down = (line.get_xydata() for line in figure.axes[0].lines)
    assert_allclose([up[1], down[1]], [[0, 5], [0, -5]], atol=0.02)


def test_a_sweep_draws_the_mean_of_repeated_runs_and_every_panel_labels_its_own_range():
    ours = pd.DataFrame({"lam": [1, 10], "train": [0.9, 0.8], "test": [0.7, 0.6]})
    many = pd.DataFrame({"lam": [0.01, 0.01, 1000], "train": [1, 0.8, 0.5], "test": [0.8, 0.6, 0.4]})
    figure = plots.plot_sweeps({"a": ours, "b": ours, "c": many, "d": many}, over="lam", model=LOGREG)
    train, test = figure.axes[2].lines
    assert_allclose([train.get_ydata(), test.get_ydata()], [[0.9, 0.5], [0.7, 0.4]])
    assert all(axes.get_xticklabels() for axes in figure.axes)

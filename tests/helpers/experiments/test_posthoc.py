import pandas as pd

from helpers import gnb_accuracies, logreg_accuracies, make_nonseparable, perceptron_curves
from helpers.experiments import results_at
from helpers.experiments.names import GNB, LOGREG, PERCEPTRON
from helpers.plots import plot_curves, plot_cuts


def test_each_result_has_the_score_that_the_loops_gave_its_setting():
    data = make_nonseparable(1)
    sets = *data.train, *data.test
    expected = [
        perceptron_curves(*sets, 2, 1)[1][128],
        logreg_accuracies(*sets, [30])[1].item(),
        gnb_accuracies(*sets, [10], [3])[1].item(),
    ]
    assert [result.accuracy.value for result in results_at(data, 1.29, 30, 10, 3)] == expected


def test_the_curves_count_epochs_from_one_and_put_the_penalties_in_order():
    left, right = plot_curves(([0.5, 0.6], [0.3, 0.4]), [10, 1], ([0.7, 0.9], [0.6, 0.8])).axes
    assert [line.get_xydata().tolist() for line in left.lines] == [[[1, 0.5], [2, 0.6]], [[1, 0.3], [2, 0.4]]]
    assert [line.get_xydata().tolist() for line in right.lines] == [[[1, 0.9], [10, 0.7]], [[1, 0.8], [10, 0.6]]]


def test_the_cuts_count_from_one_and_the_legend_gives_each_mean():
    (axes,) = plot_cuts(pd.DataFrame({PERCEPTRON: [0.5, 0.6], LOGREG: [0.1, 0.2], GNB: [0, 1]})).axes
    assert axes.lines[0].get_xydata().tolist() == [[1, 0.5], [2, 0.6]]
    assert [line.get_label() for line in axes.lines[:2]] == [f"{PERCEPTRON}: mean 55.0%", f"{LOGREG}: mean 15.0%"]

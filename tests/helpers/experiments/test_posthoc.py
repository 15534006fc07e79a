import numpy as np

from helpers import Split, gnb_accuracies, logreg_accuracies, make_nonseparable, perceptron_curves
from helpers.experiments import results_at, with_class_indices
from helpers.plots import plot_curves


def test_class_indices_count_a_class_that_has_no_test_row_and_keep_the_names():
    X = np.zeros((3, 1))
    split = with_class_indices(Split(X, np.array([7, 2, 5]), X, np.array([7, 7, 2]), ("x",), "", "", {5: "five"}))
    assert (split.y_train.tolist(), split.y_test.tolist()) == ([2, 0, 1], [2, 2, 0])
    assert split.class_names == {0: "2", 1: "five", 2: "7"}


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

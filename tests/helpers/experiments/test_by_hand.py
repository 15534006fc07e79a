"""Experiments on data so small that every number can be counted by hand."""

import numpy as np

from helpers import Split, gnb_train
from helpers import experiments as ex


def on_a_line(x_train, y_train, x_test, y_test):
    columns = (np.array(x, dtype=float)[:, None] for x in (x_train, x_test))
    return Split(next(columns), np.array(y_train), next(columns), np.array(y_test), ("x",), "line", "")


# The class means are 3 and 11, so the nearest mean cuts at 7. It errs on 8 in training, and on 6, 5 and 9 in testing.
LINE = on_a_line([0, 1, 8, 10, 12], [0, 0, 0, 1, 1], [6, 5, 9, 20], [1, 1, 0, 1])
MODEL = gnb_train(*LINE.train, alpha=0, sigma=0.01)
RESULT = ex.Result("Nearest mean", LINE.y_test, MODEL.predict(LINE.X_test), MODEL)


def test_the_scoreboard_scores_each_part_on_its_own_rows():
    row = ex.scoreboard([RESULT], LINE).loc["Nearest mean"]
    assert (row["Train"], row["Test"].count, row["Test"].total) == (4 / 5, 1, 4)


def test_error_counts_the_misses_and_accuracy_the_hits():
    assert (RESULT.error.count, RESULT.accuracy.count, RESULT.error.total) == (3, 1, 4)


def test_the_baseline_answers_the_commonest_training_class():
    assert ex.majority_baseline(LINE).predicted.tolist() == [0] * 4

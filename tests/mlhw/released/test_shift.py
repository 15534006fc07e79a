from dataclasses import replace

import numpy as np
import pytest

from helpers import gnb_train
from helpers.datasets.split import Split
from mlhw.released.scores import accuracy_with_test_priors, recalls

# The means are 0 and 2. With priors of 3 to 1 the boundary is at 1.55, and with 1 to 3 it is at 0.45.
SPLIT = Split(
    *(np.array([[-2.0], [0], [2], [2]]), np.array([0, 0, 0, 1])),
    *(np.array([[0.0], [0.4], [0.8], [3]]), np.array([0, 1, 1, 1])),
    *(("x",), "", ""),
)
MODEL = gnb_train(*SPLIT.train, alpha=0, sigma=1)


def test_recall_is_counted_by_class_and_part():
    assert recalls(MODEL, SPLIT).to_numpy() == pytest.approx(np.array([[2 / 3, 1], [1, 1 / 3]]))


def test_the_test_priors_move_the_boundary_past_one_row():
    assert np.mean(MODEL.predict(SPLIT.X_test) == SPLIT.y_test) == 0.5
    assert accuracy_with_test_priors(MODEL, SPLIT) == 0.75


def test_the_corrected_model_is_scored_on_the_test_rows():
    # With priors of 1 to 4 the boundary is at 1 − (log 4) / 2 = 0.31, which misses only 0.2.
    split = replace(SPLIT, X_test=np.array([[0.0], [0.2], [0.4], [0.8], [3]]), y_test=np.array([0, 1, 1, 1, 1]))
    assert accuracy_with_test_priors(MODEL, split) == 4 / 5

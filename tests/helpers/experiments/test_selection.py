import numpy as np
import pytest

from helpers import Split, make_nonseparable
from helpers import experiments as ex
from helpers.experiments.selection import choose_setting
from mlhw.study.families import knn_family

NOISY = make_nonseparable()


def held_out_sets(choose, split, **options):
    """The test rows of each split that is prepared along the way."""
    parts = []
    choose(ex.gnb_family([0], [1]), split, prepare=lambda part: parts.append(part) or part, **options)
    return [part.X_test[:, 0].tolist() for part in parts]


def test_a_setting_is_scored_on_the_held_out_fold():
    # The folds are 0, 1 | 9, 10 and 8, 20 | 21, 23. The nearest row of the other fold is wrong for 9, 10, 8 and 20.
    X, y = np.array([[0], [1], [8], [20], [9], [10], [21], [23]]), np.repeat([0, 1], 4)
    _, curve = choose_setting(knn_family([1]), Split(X, y, X[:1], y[:1], ("x",), "", ""), folds=2, seed=None)
    assert curve.accuracy.tolist() == [4 / 8]


@pytest.mark.parametrize("choose", [choose_setting, ex.tune])
def test_the_seed_decides_the_folds_and_the_default_is_five_folds_from_seed_0(choose):
    default = held_out_sets(choose, NOISY)
    assert default == held_out_sets(choose, NOISY, folds=5, seed=0) != held_out_sets(choose, NOISY, seed=1)

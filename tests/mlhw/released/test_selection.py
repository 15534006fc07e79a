import numpy as np

from helpers import experiments as ex
from helpers import make_nonseparable
from helpers.datasets.split import stratified_folds
from helpers.experiments.selection import choose_setting
from mlhw.released.selection import cross_validate

NOISY = make_nonseparable()


def held_out_sets(choose, split, **options):
    """The test rows of each split that is prepared along the way."""
    parts = []
    choose(ex.gnb_family([0], [1]), split, prepare=lambda part: parts.append(part) or part, **options)
    return [part.X_test[:, 0].tolist() for part in parts]


def test_both_the_outer_and_the_inner_folds_follow_the_seed():
    *inner, outer = held_out_sets(cross_validate, NOISY, seed=1)[:4]
    held_out = np.isin(NOISY.pooled[0][:, 0], outer)
    assert np.array_equal(held_out, stratified_folds(NOISY.pooled[1], 5, seed=1) == 0)
    first_fold = NOISY.take(np.flatnonzero(~held_out), np.flatnonzero(held_out))
    assert inner == held_out_sets(choose_setting, first_fold, folds=3, seed=1)

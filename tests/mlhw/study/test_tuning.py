from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import GroupKFold

from helpers import Split, logreg_train, make_nonseparable
from mlhw.study.families import knn_family
from mlhw.study.tuning import choose_setting, stratified_folds

NOISY = make_nonseparable()


def choose(ks, split, folds=5, seed=0):
    return choose_setting(knn_family(ks), split, lambda part: part, folds, seed)


def on_a_line(x, y):
    return Split(np.c_[x], y, np.c_[x], y, ("x",), "", "")


def test_a_setting_is_scored_on_the_held_out_fold():
    # The folds are 0, 1 | 9, 10 and 8, 20 | 21, 23. The nearest row of the other fold is wrong for 9, 10, 8 and 20.
    _, curve = choose([1], on_a_line([0, 1, 8, 20, 9, 10, 21, 23], np.repeat([0, 1], 4)), folds=2, seed=None)
    assert curve.accuracy.tolist() == [4 / 8]


def test_of_tied_settings_the_earliest_is_chosen():
    setting, curve = choose([1, 3], on_a_line([*range(5), *range(20, 25)], np.repeat([0, 1], 5)))
    assert curve.accuracy.tolist() == [1, 1] and setting == {"k": 3}


def test_the_seed_decides_the_folds_and_the_test_labels_play_no_part():
    ks, relabelled = [1, 5, 25, 75], replace(NOISY, y_test=np.full(100, 3))
    _, curve = choose(ks, NOISY)
    assert curve.equals(choose(ks, relabelled)[1]) and not curve.equals(choose(ks, NOISY, seed=1)[1])


@pytest.mark.parametrize("seed", [0, None])
def test_folds_share_out_every_class(seed):
    y = np.repeat([0, 1, 2], [23, 11, 2])
    folds = stratified_folds(y, 5, seed)
    assert all(np.ptp(np.bincount(folds[rows], minlength=5)) <= 1 for rows in (y == 0, y == 1, y == 2, y >= 0))
    assert (np.diff(folds[y == 0]) >= 0).all() == (seed is None)


def test_folds_of_whole_recordings_score_between_blocks_and_shuffled(cardio, course_file):
    X, y = cardio.pooled
    recordings = pd.read_excel(course_file("CTG.xls"), "Raw Data", engine="calamine")["FileName"].dropna()

    def accuracy(held_out_sets):
        fits = ((logreg_train(np.delete(X, rows, 0), np.delete(y, rows), 0.01), rows) for rows in held_out_sets)
        return sum(np.sum(model.predict(X[rows]) == y[rows]) for model, rows in fits) / len(y)

    blocks, shuffled = ([np.flatnonzero(stratified_folds(y, 5, seed) == k) for k in range(5)] for seed in (None, 0))
    assert accuracy(blocks) < accuracy(rows for _, rows in GroupKFold(5).split(X, y, recordings)) < accuracy(shuffled)

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

from helpers import bernoulli_nb_train
from helpers.datasets.split import Split
from helpers.statistics import Rate
from mlhw.released.mail import by_k, knn_on_test, performance, shuffle_within_classes, word_counts

TOY = Split(
    X_train=np.array([[1, 1, 0], [1, 0, 0], [0, 0, 1], [1, 0, 1], [0, 1, 1]], dtype=float),
    y_train=np.array([1, 1, 0, 0, 0]),
    X_test=np.array([[0, 1, 0], [1, 1, 1], [0, 0, 1], [0, 0, 0]], dtype=float),
    y_test=np.array([0, 1, 0, 0]),
    feature_names=("free", "offer", "meeting"),
    name="toy",
    source="by hand",
    class_names={0: "ham", 1: "spam"},
)


def test_words_are_counted_in_the_training_set_by_label():
    assert word_counts(TOY, ["meeting", "free"]).to_dict("list") == {"meeting": [3, 0], "free": [1, 2]}


def test_each_column_of_votes_is_scored_under_its_own_k():
    results = by_k(pd.DataFrame({1: [0, 1, 0, 0], 3: [1, 1, 1, 0]}), TOY.y_test)
    assert {k: result.error for k, result in results.items()} == {1: Rate(0, 4), 3: Rate(2, 4)}


def test_test_predictions_follow_k_and_the_seed():
    draws = [knn_on_test(TOY, [5, 1], seed) for seed in range(30)]
    assert all(draw[5].error == Rate(1, 4) and draw[1].predicted[2] == 0 for draw in draws)
    assert {draw[1].predicted[1] for draw in draws} == {0, 1}


def test_performance_scores_each_set_on_its_own_rows():
    scores = performance(bernoulli_nb_train(*TOY.train), TOY)
    assert list(scores["Errors"]) == [0, 3] and list(scores["Error rate"]) == [Rate(0, 5), Rate(3, 4)]
    assert scores["Mean on spam"].Test == pytest.approx(np.log((1 / 24) / (1 / 24 + 16 / 225)))


def test_shuffling_keeps_each_class_its_counts_and_parts_twin_columns():
    y = np.repeat([0, 1], 50)
    twins = np.tile(np.r_[np.arange(50) < 25, np.arange(50) < 10][:, None], 2)
    shuffled = shuffle_within_classes(twins, y, seed=0)
    assert_array_equal([shuffled[y == k].sum(axis=0) for k in (0, 1)], [[25, 25], [10, 10]])
    assert (shuffled[:, 0] != shuffled[:, 1]).any() and (twins[:, 0] == twins[:, 1]).all()


def test_a_seed_repeats_its_tie_breaks_and_its_shuffle():
    first, again = ([knn_on_test(TOY, [1], seed)[1].predicted for seed in range(20)] for _ in range(2))
    assert_array_equal(first, again)
    assert_array_equal(*(shuffle_within_classes(np.eye(20), np.zeros(20), seed=3) for _ in range(2)))

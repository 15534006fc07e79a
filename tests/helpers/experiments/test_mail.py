import numpy as np
import pandas as pd
from numpy.testing import assert_allclose

from helpers.datasets.split import Split
from helpers.experiments import Result, mail
from helpers.notebook.words import side_by_side
from helpers.statistics import Rate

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


def test_the_two_kinds_of_mistake_are_kept_apart():
    result = Result("filter", truth=np.array([0, 0, 0, 1, 1]), predicted=np.array([1, 1, 0, 0, 1]))
    row = mail.mistakes({"mine": result}).loc["mine"]
    assert row.to_dict() == {"Test error": Rate(3, 5), "Ham flagged": 2, "Spam missed": 1}


def test_scaling_gives_length_one_and_spares_an_empty_mail():
    scaled = mail.unit_length(TOY)
    assert_allclose(np.linalg.norm(scaled.X_train, axis=1), 1)
    assert_allclose(np.linalg.norm(scaled.X_test, axis=1), [1, 1, 1, 0])


def test_the_word_lists_stand_largest_first():
    shown = side_by_side(pd.Series({"meeting": 3.0}), pd.Series({"free": -2.0}))
    assert list(shown.columns) == ["Largest", "Value", "Smallest", "Value"]
    assert shown.to_numpy().tolist() == [["`meeting`", 3.0, "`free`", -2.0]]


def test_spam_that_is_caught_is_not_missed():
    result = Result("filter", truth=np.array([0, 1, 1, 1]), predicted=np.array([0, 1, 1, 0]))
    assert mail.mistakes({"mine": result}).loc["mine", "Spam missed"] == 1

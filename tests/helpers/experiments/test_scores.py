import numpy as np
import pytest

from helpers import Split, bernoulli_nb_train
from helpers import experiments as ex
from helpers.experiments.scores import describe_setting
from helpers.statistics import Rate

# Naive Bayes has the priors 5/8 and 3/8, and η = 1/5 and 2/3. So p(ham | 0) = 4/5 and p(ham | 1) = 1/3.
MAIL = Split(
    *(np.array([[0], [0], [0], [1]]), np.array([0, 0, 0, 1])),
    *(np.array([[0], [1], [1], [1], [1]]), np.array([0, 0, 0, 1, 1])),
    *(("free",), "", "", {0: "ham", 1: "spam"}),
)


@pytest.fixture
def result():
    model = bernoulli_nb_train(*MAIL.train)
    return ex.Result("Bayes", MAIL.y_test, model.predict(MAIL.X_test), model)


def test_the_scoreboard_shows_only_the_columns_asked_for(result):
    assert list(ex.scoreboard([result])) == ["Setting", "Test"]
    board = ex.scoreboard([result, ex.majority_baseline(MAIL)], MAIL, balanced=True)
    assert board.Train.tolist() == pytest.approx([1, np.nan], nan_ok=True)
    assert board.Test.tolist() == [Rate(3, 5), Rate(3, 5)]
    assert board.Balanced.tolist() == pytest.approx([(1 / 3 + 2 / 2) / 2, (3 / 3 + 0 / 2) / 2])


def test_balanced_accuracy_averages_each_class_on_its_own():
    result = ex.Result("", truth=np.array([0, 0, 0, 1, 2]), predicted=np.array([0, 0, 1, 0, 0]))
    assert result.balanced_accuracy == pytest.approx((2 / 3 + 0 + 0) / 3)


@pytest.mark.parametrize(
    ("setting", "text"),
    [
        ({}, "–"),
        ({"epochs": 1}, "1 epoch"),
        ({"epochs": 2.5}, "2.5 epochs"),
        ({"tied": True}, "shared variances"),
        ({"tied": False}, "variances by class"),
        ({"alpha": 10.0, "sigma": 0.0012345}, r"$\alpha = 10$, $\sigma = 0.00123$"),
    ],
)
def test_a_setting_is_described_to_three_digits(setting, text):
    assert describe_setting(setting) == text

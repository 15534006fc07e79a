import numpy as np
import pytest
from numpy.testing import assert_allclose

from helpers import Split, bernoulli_nb_train
from helpers import experiments as ex
from mlhw.released.scores import extreme_features, log_likelihood_by_class

# Naive Bayes has the priors 5/8 and 3/8, and η = 1/5 and 2/3. So p(ham | 0) = 4/5 and p(ham | 1) = 1/3.
MAIL = Split(
    *(np.array([[0], [0], [0], [1]]), np.array([0, 0, 0, 1])),
    *(np.array([[0], [1], [1], [1], [1]]), np.array([0, 0, 0, 1, 1])),
    *(("free",), "", "", {0: "ham", 1: "spam"}),
)


@pytest.fixture
def result():
    return ex.evaluate("Bayes", bernoulli_nb_train(*MAIL.train), *MAIL.test)


def test_log_likelihoods_are_averaged_by_class_and_part(result):
    means = log_likelihood_by_class(result.model, MAIL)
    assert_allclose(means.Train, np.log([4 / 5, 2 / 3]))
    assert_allclose(means.Test, [np.log(4 / 5 * 1 / 3 * 1 / 3) / 3, np.log(2 / 3)])


def test_five_features_are_listed_at_each_extreme():
    largest, smallest = extreme_features(np.arange(7), "abcdefg")
    assert ("".join(largest.index), "".join(smallest.index)) == ("gfedc", "abcde")

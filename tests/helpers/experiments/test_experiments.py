import pytest
from scipy.stats import norm

from helpers import bayes_error_gaussian, make_nonseparable
from helpers import experiments as ex

NOISY = make_nonseparable()


def test_histogram_errors_at_their_known_limits():
    errors = ex.histogram_errors((0, 1, 2, 1), bins=[1, 300], sizes=[10**8], repeats=5).set_index("bins")
    assert errors.test[1] == pytest.approx(0.5)
    assert errors.loc[300, ["train", "test"]].tolist() == pytest.approx([norm.cdf(-1)] * 2, abs=2e-4)
    assert errors.test[300] >= bayes_error_gaussian(0, 1, 2, 1)

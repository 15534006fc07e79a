import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import norm

from helpers import bayes_error_gaussian, bayes_error_uniform
from helpers.theory import gaussian_thresholds, is_separable
from tests.references import margin, mistake_bound


@pytest.mark.parametrize(
    ("ends", "error"),
    [((0, 2, 1, 4), 1 / 6), ((1, 4, 0, 2), 1 / 6), ((0, 2, 1, 3), 1 / 4), ((0, 1, 2, 3), 0), ((0, 4, 1, 2), 1 / 8)],
)
def test_uniform_errors_worked_by_hand(ends, error):
    assert bayes_error_uniform(*ends) == pytest.approx(error)


@given(mu=st.floats(-5, 5), sigma0=st.floats(0.3, 3), sigma1=st.floats(0.3, 3))
def test_gaussian_error_is_the_area_under_the_lower_density(mu, sigma0, sigma1):
    x = np.linspace(-25, 25, 100_001)
    area = np.trapezoid(np.minimum(norm.pdf(x, 1, sigma0), norm.pdf(x, mu, sigma1)), x) / 2
    assert bayes_error_gaussian(1, sigma0, mu, sigma1) == pytest.approx(area, abs=1e-7)


def test_gaussian_edge_cases():
    assert bayes_error_gaussian(3, 2, 3, 2) == 0.5
    assert bayes_error_gaussian(0, 1, 2, 1 + 1e-14) == pytest.approx(norm.cdf(-1), rel=1e-12)
    assert bayes_error_gaussian(0, 1, 40, 1) == pytest.approx(norm.cdf(-20), rel=1e-9, abs=0)
    assert bayes_error_gaussian(1e12, 1, 1e12 + 2, 2) == pytest.approx(bayes_error_gaussian(0, 1, 2, 2))


@pytest.mark.parametrize(
    ("error", "arguments", "cause"),
    [
        (bayes_error_uniform, (1, 1, 0, 2), "u0 - l0"),
        (bayes_error_gaussian, (0, 1, 0, -1), "sigma1"),
        (bayes_error_gaussian, (0, 1, np.nan, 1), "means must be finite"),
    ],
)
def test_impossible_densities_are_refused(error, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        error(*arguments)


def test_separability_follows_the_tie_rule():
    assert is_separable([[0], [1]], [0, 1]) and not is_separable([[1], [0]], [0, 1])
    assert not is_separable([[1, 1], [-1, -1], [1, -1], [-1, 1]], [0, 0, 1, 1])


def test_margin_worked_by_hand():
    X, y = [[1], [3], [-2]], [0, 0, 1]  # the best W is (1, -1) / sqrt(2)
    assert margin(X, y) == pytest.approx(np.sqrt(2)) and mistake_bound(X, y) == pytest.approx(9)
    with pytest.raises(ValueError, match="not separable"):
        margin([[1], [2]], [0, 1])


def test_margin_of_three_classes_worked_by_hand():
    # Each row of the best W is an ordering of (2, −1, −1) / √18, so every lead is 3 / √18. R is 1.
    assert margin(np.eye(3), [0, 1, 2]) == pytest.approx(3 / np.sqrt(18))
    assert mistake_bound(np.eye(3), [0, 1, 2]) == pytest.approx(4)


def test_thresholds_worked_by_hand():
    assert gaussian_thresholds(1, 2, 5, 2) == [3] and gaussian_thresholds(1, 2, 1, 2) == []
    # With one mean and σ = 1 and 2, they cross where x² / 2 = x² / 8 + log 2.
    assert gaussian_thresholds(0, 1, 0, 2) == pytest.approx(np.array([-1, 1]) * np.sqrt(8 * np.log(2) / 3))


@pytest.mark.parametrize("gaussians", [(1, 2, 7, 6), (7, 6, 1, 2), (1, 2, 7, 2 + 1e-12)])
def test_the_densities_are_equal_at_both_thresholds(gaussians):
    low, high = x = gaussian_thresholds(*gaussians)
    assert low < high and norm.logpdf(x, *gaussians[:2]) == pytest.approx(norm.logpdf(x, *gaussians[2:]), rel=1e-9)


@pytest.mark.parametrize("mu1", [0.7, 3.3, 5.9])
def test_nearly_equal_deviations_put_a_threshold_at_the_midpoint(mu1):
    assert gaussian_thresholds(0, 1, mu1, 1 + 1e-14)[1] == pytest.approx(mu1 / 2, rel=1e-9)

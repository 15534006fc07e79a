"""Simulated errors, held against what they must average. Each tolerance is at least four standard errors."""

import numpy as np
import pytest
from scipy.stats import norm

from helpers.experiments import histogram_errors


def test_one_bin_with_two_cases_errs_on_one_of_them_half_the_time():
    found = histogram_errors((0, 1, 2, 1), bins=[1], sizes=[2], repeats=10_000)
    assert (found.train[0], found.test[0]) == pytest.approx((1 / 4, 1 / 2), abs=0.01)
    assert found.equals(histogram_errors((0, 1, 2, 1), bins=[1], sizes=[2], repeats=10_000))


@pytest.mark.parametrize(("bins", "cuts", "width"), [(2, [-5], 24), (3, [-5, 7], 12)])
def test_the_cuts_slide_evenly_over_three_deviations_around_both_means(bins, cuts, width):
    # N(1, 2²) and N(14.5, 1.5²) reach from 1 − 6 to 14.5 + 4.5. With endless data each bin loses its rarer class.
    edges = np.add.outer(np.linspace(0, width, 2001), [-np.inf, *cuts, np.inf])
    expected = np.minimum(np.diff(norm.cdf(edges, 1, 2)), np.diff(norm.cdf(edges, 14.5, 1.5))).sum(axis=1).mean() / 2
    found = histogram_errors((1, 2, 14.5, 1.5), [bins], sizes=[10**8], repeats=20_000)
    assert found.test[0] == pytest.approx(expected, abs=0.006)


def test_the_default_is_200_repeats_from_seed_0():
    assert histogram_errors((0, 1, 2, 1), [4], [9]).equals(histogram_errors((0, 1, 2, 1), [4], [9], 200, 0))

"""Simulated errors, held against what they must average. Each tolerance is at least four standard errors."""

import pytest
from scipy.stats import uniform

from mlhw.released.statistics import simulate_bayes_rule


def test_the_bayes_rule_errs_on_the_wider_class_in_the_overlap():
    # On [0, 2] and [1, 5], a quarter of class 1 is lost: 1/8 of all cases. Three are all right in (7/8)³ of sets.
    pair = uniform(0, 2), uniform(1, 4)
    found = simulate_bayes_rule(pair, size=3, sets=10_000, seed=0)
    assert found == pytest.approx({"Simulated error": 1 / 8, "Sets with no error": (7 / 8) ** 3}, abs=0.02)
    assert found == simulate_bayes_rule(pair, size=3, sets=10_000, seed=0)

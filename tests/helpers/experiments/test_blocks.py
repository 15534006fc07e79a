import numpy as np
import pytest

from helpers.experiments import Result
from helpers.experiments.blocks import in_blocks, resampled_means


def result(hits):
    return Result("", np.ones(len(hits), dtype=int), np.array(hits, dtype=int))


def test_blocks_are_drawn_whole_and_weighted_by_their_size():
    means = resampled_means(np.array([1, 1, 1, 0]), np.array([0, 0, 0, 1]))
    values, counts = np.unique(means, return_counts=True)
    assert values.tolist() == [0, 0.75, 1] and counts / len(means) == pytest.approx([0.25, 0.5, 0.25], abs=0.02)


def test_copies_of_a_row_add_no_evidence():
    cases = np.arange(40) < 30
    copies = in_blocks(result(np.repeat(cases, 10)), size=10).accuracy
    assert copies.interval == in_blocks(result(cases), size=1).accuracy.interval
    assert copies.interval == pytest.approx((0.6, 0.875), abs=0.03) and (copies.count, copies.total) == (300, 400)


def test_a_lead_in_one_block_of_two_vanishes_in_a_quarter_of_the_draws():
    first, second = result([1] * 20), result([0] * 10 + [1] * 10)
    test = in_blocks(first, size=10).against(second)
    assert (test.only_first, test.only_second) == (10, 0) and test.p == pytest.approx(0.5, abs=0.03)
    assert first.against(second).significant and not test.significant
    assert in_blocks(second, size=10).against(first).p == test.p
    assert in_blocks(first, size=10).against(first).p == 1


def test_the_interval_cuts_two_and_a_half_percent_from_each_end():
    # Of 400 fair coins, the share of heads has a deviation of 0.025, and 95% of draws lie within 1.96 of those.
    assert in_blocks(result([0, 1] * 200), size=1).accuracy.interval == pytest.approx((0.451, 0.549), abs=0.003)


def test_the_seed_decides_the_draws():
    hits = np.random.default_rng(0).random((2, 997)) < 0.5
    default, first, other = (in_blocks(result(hits[0]), 30, *seed) for seed in ([], [0], [1]))
    assert default.accuracy == first.accuracy != other.accuracy
    assert default.against(result(hits[1])) == first.against(result(hits[1])) != other.against(result(hits[1]))

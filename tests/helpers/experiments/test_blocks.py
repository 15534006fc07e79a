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

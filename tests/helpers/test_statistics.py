import pytest
from scipy.stats import binomtest

from helpers.statistics import PairedTest, Rate, mcnemar


def test_wilson_interval_matches_its_formula():
    p, n, z = 0.08, 100, 1.959963984540054
    centre, half = p + z**2 / (2 * n), z * (p * (1 - p) / n + z**2 / (4 * n**2)) ** 0.5
    assert Rate(8, 100).interval == pytest.approx([(centre + sign * half) / (1 + z**2 / n) for sign in (-1, 1)])
    assert str(Rate(8, 100)) == "8.0% (4.1–15.0)"


def test_mcnemar_counts_only_disagreements():
    test = mcnemar([1] * 6 + [1, 0], [0] * 6 + [1, 0])
    assert test == PairedTest(6, 0) and test.p == pytest.approx(2 / 2**6) and test.first_wins
    assert not PairedTest(0, 6).first_wins and not PairedTest(5, 0).significant and PairedTest(0, 0).p == 1
    with pytest.raises(ValueError, match="same cases"):
        mcnemar([1], [1, 0])


@pytest.mark.parametrize("total", [1, 2, 7, 100, 4000])
def test_closed_forms_agree_with_scipy(total):
    for count in {0, 1, total // 3, total // 2, total - 1, total}:
        reference = binomtest(count, total)
        assert Rate(count, total).interval == pytest.approx(tuple(reference.proportion_ci(method="wilson")), abs=1e-12)
        assert PairedTest(count, total - count).p == pytest.approx(reference.pvalue, rel=1e-9)


def test_a_formatted_rate_is_its_value_alone():
    rate = Rate(8, 100)
    assert f"{rate:.0%} {rate:.2f} {rate}" == "8% 0.08 8.0% (4.1–15.0)"


def test_a_p_value_prints_with_more_digits_when_it_is_small():
    # p = 2 / 2¹¹, 2 / 2¹⁰, 2 / 2⁶, and 2 (1 + 6) / 2⁶.
    printed = [str(PairedTest(*counts)) for counts in [(11, 0), (10, 0), (6, 0), (5, 1)]]
    assert printed == ["$p < 0.001$", "$p = 0.002$", "$p = 0.031$", "$p = 0.22$"]


def test_rounding_never_carries_an_interval_past_0_or_1():
    assert {(Rate(0, total).interval[0], Rate(total, total).interval[1]) for total in range(1, 100)} == {(0, 1)}


def test_hits_may_be_given_as_floats():
    assert mcnemar([1.0, 1.0, 0.0, 1.0], [0.0, 0.0, 1.0, 1.0]) == PairedTest(2, 1)

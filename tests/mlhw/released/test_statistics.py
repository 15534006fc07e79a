from helpers.statistics import PairedTest
from mlhw.released.statistics import sign_test


def test_the_sign_test_ignores_draws():
    assert sign_test([0.9, 0.8, 0.5, 0.1], [0.1, 0.7, 0.5, 0.2]) == PairedTest(2, 1)

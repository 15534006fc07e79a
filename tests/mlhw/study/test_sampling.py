import numpy as np

from helpers import make_nonseparable
from mlhw.study.sampling import stratified_sample

NOISY = make_nonseparable()


def test_a_stratified_sample_keeps_the_shares_and_every_class():
    y = np.repeat([0, 1, 2], [600, 399, 1])
    assert np.bincount(y[stratified_sample(y, 101)]).tolist() == [60, 40, 1]


def test_the_seed_decides_a_stratified_sample():
    first, again, other = (stratified_sample(NOISY.y_train, 20, seed).tolist() for seed in (0, 0, 1))
    assert first == again == stratified_sample(NOISY.y_train, 20).tolist() != other

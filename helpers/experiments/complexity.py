"""Training and true error of a histogram classifier, on a problem whose Bayes error is known."""

from collections.abc import Iterable
from itertools import product

import numpy as np
import pandas as pd
from scipy.special import ndtr


def histogram_errors(
    gaussians: tuple[float, float, float, float],
    bins: Iterable[int],
    sizes: Iterable[int],
    repeats: int = 200,
    seed: int = 0,
) -> pd.DataFrame:
    """Mean `train` and `test` error for each number of `bins` and training-set `size`.

    The classes are equally likely normals, `gaussians` = (μ0, σ0, μ1, σ1). The line is cut into equal bins at a
    random offset, with the outer two unbounded. Each bin votes by majority, and tosses a coin on a tie.
    The test error is exact, as on an infinite test set, because each bin's probability is known.
    """
    mus, sigmas = np.reshape(gaussians, (2, 2)).T[:, :, None, None]
    low, high = (mus - 3 * sigmas).min(), (mus + 3 * sigmas).max()
    rng, rows = np.random.default_rng(seed), []
    for count, size in product(bins, sizes):
        edges = low + (high - low) * (np.arange(count - 1) + rng.random((repeats, 1))) / max(count - 1, 1)
        mass = np.diff(ndtr((edges - mus) / sigmas), prepend=0, append=1) / 2  # class, repeat, bin
        cases0, cases1 = np.hsplit(rng.multinomial(size, np.hstack(mass)), 2)
        says_1 = (np.sign(cases1 - cases0) + 1) / 2
        train = np.minimum(cases0, cases1).sum(axis=1) / size
        test = np.sum(says_1 * mass[0] + (1 - says_1) * mass[1], axis=1)
        rows.append({"bins": count, "size": size, "train": train.mean(), "test": test.mean()})
    return pd.DataFrame(rows)

"""Intervals and tests for rows that resemble their neighbours: the bootstrap, over whole blocks of rows."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from ..statistics import SIGNIFICANCE, PairedTest, Rate, mcnemar
from .scores import Result

DRAWS = 10_000


def resampled_means(values: Array, blocks: Array, seed: int = 0) -> Array:
    """The mean of `values` in each of many samples of whole blocks, drawn with replacement. Blocks count from 0."""
    sums, sizes = np.bincount(blocks, weights=values), np.bincount(blocks)
    drawn = np.random.default_rng(seed).integers(len(sizes), size=(DRAWS, len(sizes)))
    return sums[drawn].sum(axis=1) / sizes[drawn].sum(axis=1)


@dataclass(frozen=True)
class ResampledRate(Rate):
    bounds: tuple[float, float]

    @property
    def interval(self) -> tuple[float, float]:
        return self.bounds


@dataclass(frozen=True)
class ResampledTest(PairedTest):
    chance: float

    @property
    def p(self) -> float:
        return self.chance


@dataclass(frozen=True, eq=False, kw_only=True)
class BlockedResult(Result):
    """A result whose `accuracy` and `against` resample `blocks`, which holds each row's block number."""

    blocks: Array
    seed: int = 0

    @property
    def accuracy(self) -> Rate:
        means = resampled_means(self.hits, self.blocks, self.seed)
        low, high = np.quantile(means, [SIGNIFICANCE / 2, 1 - SIGNIFICANCE / 2])
        return ResampledRate(int(self.hits.sum()), len(self.hits), (float(low), float(high)))

    def against(self, other: Result) -> PairedTest:
        """p is twice the share of samples in which the lead vanishes or changes sides."""
        counts = mcnemar(self.hits, other.hits)
        leads = resampled_means(self.hits.astype(int) - other.hits, self.blocks, self.seed)
        one_tail = min(np.mean(leads <= 0), np.mean(leads >= 0))
        return ResampledTest(counts.only_first, counts.only_second, min(2 * float(one_tail), 1.0))


def in_blocks(result: Result, size: int, seed: int = 0) -> BlockedResult:
    """The same result, with each run of `size` neighbouring rows as one block."""
    blocks = np.arange(len(result.truth)) // size
    return BlockedResult(**vars(result), blocks=blocks, seed=seed)

"""The little statistics that batches need, at 95%. The tests hold them against SciPy, which is too heavy to require."""

import math
from collections.abc import Sequence
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

__all__ = ["SIGNIFICANT", "Shift", "paired_shift", "sign_test", "wilson_interval"]

SIGNIFICANT = 0.05
_Z = NormalDist().inv_cdf(1 - SIGNIFICANT / 2)
_MOST_EXACT_PAIRS, _DRAWS = 14, 20_000


def wilson_interval(successes: int, trials: int) -> tuple[float, float]:
    middle = (successes + _Z**2 / 2) / (trials + _Z**2)
    reach = _Z * math.sqrt(successes * (trials - successes) / trials + _Z**2 / 4) / (trials + _Z**2)
    return max(middle - reach, 0.0), min(middle + reach, 1.0)


def sign_test(ones: int, others: int) -> float:
    """The two-sided chance that fair coins split at least so unevenly. On pairs that disagree, it is McNemar's test."""
    tosses = ones + others
    tail: float = sum(math.comb(tosses, count) for count in range(min(ones, others) + 1)) / 2**tosses
    return min(2 * tail, 1.0)


class Shift(NamedTuple):
    mean: float
    interval: tuple[float, float] | None
    """None with fewer than six pairs, which can show nothing."""
    p_value: float


def paired_shift(differences: Sequence[float]) -> Shift:
    """A permutation test that flips the signs of differences. It assumes no shape, and run times have long tails.

    Flipping a subset lowers the sum exactly if that subset's mean is positive. So the subsets' means give both the
    p-value and the interval, and the two always agree.
    """
    values, count = np.array(differences, dtype=float), len(differences)
    if count <= _MOST_EXACT_PAIRS:
        subsets = iter(np.arange(1, 2**count)[:, None] >> np.arange(count) & 1)
    else:
        dice = np.random.default_rng(0)
        subsets = (dice.integers(2, size=count) for _ in range(_DRAWS))
    means = sorted(float(values @ subset) / size for subset in subsets if (size := int(subset.sum())))
    tail = min(sum(mean <= 0 for mean in means), sum(mean >= 0 for mean in means))
    beyond = math.ceil(SIGNIFICANT / 2 * (len(means) + 1)) - 1
    interval = (means[beyond - 1], means[-beyond]) if beyond else None
    return Shift(float(values.mean()), interval, min(2 * (tail + 1) / (len(means) + 1), 1.0))

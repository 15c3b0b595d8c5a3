"""The statistics that batches need. Intervals and tests are at 95% confidence."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.stats import binomtest, permutation_test, sem

__all__ = ["SIGNIFICANT", "MeanDifference", "is_clear_gain", "paired_difference", "sign_test", "wilson_interval"]

SIGNIFICANT = 0.05
_RESAMPLES = 20_000
"""Enough to try every permutation of up to 14 pairs."""
_RESAMPLES_AT_ONCE = 200


def wilson_interval(successes: int, trials: int) -> tuple[float, float]:
    low, high = binomtest(successes, trials).proportion_ci(1 - SIGNIFICANT, method="wilson")
    return float(low), float(high)


def sign_test(ones: int, others: int) -> float:
    """The two-sided chance that fair coins split at least so unevenly. On pairs that disagree, it is McNemar's test."""
    return float(binomtest(ones, ones + others).pvalue) if ones or others else 1.0


def is_clear_gain(gains: Sequence[float]) -> bool:
    """Whether their mean is over its standard error. Luck passes one time in six, and a lone gain does not."""
    error = float(sem(gains)) if len(gains) > 1 else 0.0
    return float(np.mean(gains)) > error * (1 + 1e-9)  # a lone gain makes the two equal, but for rounding


class MeanDifference(NamedTuple):
    mean: float
    interval: tuple[float, float] | None
    """None with fewer than six pairs, which can show nothing."""
    p_value: float


def paired_difference(differences: Sequence[float]) -> MeanDifference:
    """A permutation test that flips the signs of differences. It assumes no shape, and run times have long tails."""
    if len(differences) == 1:
        return MeanDifference(differences[0], None, 1.0)
    test = _flip_signs(differences)
    # SciPy gives no interval for this test, and a bootstrap's could contradict the p-value. The test's own interval
    # is the middle 95% of the means of the flipped values, and the same flips on a row of ones count those values.
    flipped_sums = (test.statistic - test.null_distribution) / 2
    flipped_counts = (len(differences) - _flip_signs([1] * len(differences)).null_distribution) / 2
    means = np.sort(flipped_sums[flipped_counts > 0] / flipped_counts[flipped_counts > 0])
    tail = math.ceil(SIGNIFICANT / 2 * (len(means) + 1)) - 1
    interval = (float(means[tail - 1]), float(means[-tail])) if tail else None
    return MeanDifference(float(np.mean(differences)), interval, float(test.pvalue))


def _flip_signs(values: Sequence[float]) -> Any:
    """Seeded, so that the same runs always get the same verdict."""
    samples = [np.array(values, dtype=float)]
    return permutation_test(
        samples, np.sum, permutation_type="samples", n_resamples=_RESAMPLES, batch=_RESAMPLES_AT_ONCE, rng=0
    )

"""The statistics, held against SciPy, and what `compare` concludes from them."""

import random

import pytest

from ledgehop.lab.comparison import Comparison
from ledgehop.lab.jobs import Result
from ledgehop.lab.stats import paired_shift, sign_test, wilson_interval
from ledgehop.lab.tally import Tally


@pytest.fixture
def scipy():
    return pytest.importorskip("scipy.stats", reason="needs the tune extra")


@pytest.mark.parametrize(("successes", "trials"), [(0, 1), (30, 30), (28, 30), (1, 9), (480, 1000)])
def test_counts_agree_with_scipy(scipy, successes, trials):
    theirs = scipy.binomtest(successes, trials)
    assert wilson_interval(successes, trials) == pytest.approx(tuple(theirs.proportion_ci(method="wilson")))
    assert sign_test(successes, trials - successes) == pytest.approx(theirs.pvalue)


@pytest.mark.parametrize("pairs", [2, 6, 7, 11, 16])
def test_the_permutation_test_agrees_with_scipy_and_with_its_interval(scipy, pairs):
    dice = random.Random(pairs)
    for _ in range(4):
        differences = [dice.gauss(0.6, 1) for _ in range(pairs)]
        theirs = scipy.permutation_test(
            [differences], lambda x, axis: x.mean(axis), permutation_type="samples", n_resamples=2**pairs
        )
        ours = paired_shift(differences)
        assert ours.p_value == pytest.approx(theirs.pvalue, abs=1e-9 if pairs < 16 else 0.02)
        assert (ours.p_value < 0.05) == bool(ours.interval and ours.interval[0] * ours.interval[1] > 0)


def side(times):
    """None is a failure."""
    runs = [Result(seed=seed, outcome="done" if time else "failed", frames=time) for seed, time in enumerate(times)]
    return Tally.of(["play"], runs)


SPREAD = [1000 * seed for seed in range(1, 13)]


@pytest.mark.parametrize(
    ("b", "better", "words"),
    [
        (SPREAD, None, "within noise"),
        ([time + (-1) ** at * 50 for at, time in enumerate(SPREAD)], None, "within noise"),
        ([time - 5 for time in SPREAD], "B", "quicker"),  # only pairing shows this
        ([time + 5 for time in SPREAD], "A", "quicker"),
        ([None] * 6 + [1] * 6, "A", "finishes more often"),
        ([None] * 2 + [1] * 10, None, "failed more often"),
        ([None] * 12, "A", "finishes more often"),
    ],
)
def test_a_failure_is_never_a_time(b, better, words):
    comparison = Comparison.of(side(SPREAD), side(b))
    assert (comparison.better, comparison.pairs) == (better, sum(map(bool, b)))
    assert words in list(comparison.table())[-1]


def test_five_seeds_decide_nothing():
    assert Comparison.of(side([9] * 5), side([1] * 5)).verdict.startswith("No verdict")

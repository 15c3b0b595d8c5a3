"""Two batches on the same seeds: is the difference more than noise?"""

from collections.abc import Iterator
from typing import Literal, Self

from pydantic import BaseModel

from ledgehop.core.clock import FRAMES_PER_SECOND, game_time
from ledgehop.lab.stats import SIGNIFICANT, MeanDifference, paired_difference, sign_test
from ledgehop.lab.tally import Tally, columns

__all__ = ["Comparison"]

Side = Literal["A", "B"]


class Comparison(BaseModel):
    """Failures are compared first, and times only on the seeds that both sides finished."""

    version: Literal[1] = 1
    better: Side | None
    verdict: str
    only_a_finished: int
    only_b_finished: int
    failures_p_value: float
    pairs: int
    mean_difference_frames: float | None
    """B less A, so it is negative where B is quicker."""
    difference_interval_frames: tuple[float, float] | None
    time_p_value: float | None
    a: Tally
    b: Tally

    @classmethod
    def of(cls, a: Tally, b: Tally) -> Self:
        paired = list(zip(a.runs, b.runs, strict=True))
        only_a, only_b = sum(x.done and not y.done for x, y in paired), sum(y.done and not x.done for x, y in paired)
        differences = [y.frames - x.frames for x, y in paired if x.frames is not None and y.frames is not None]
        difference = paired_difference(differences) if differences else None
        better, verdict = _judge(only_a, only_b, difference)
        return cls(
            better=better,
            verdict=verdict,
            only_a_finished=only_a,
            only_b_finished=only_b,
            failures_p_value=sign_test(only_a, only_b),
            pairs=len(differences),
            mean_difference_frames=difference.mean if difference else None,
            difference_interval_frames=difference.interval if difference else None,
            time_p_value=difference.p_value if difference else None,
            a=a,
            b=b,
        )

    def table(self) -> Iterator[str]:
        a, b = sides = self.a, self.b
        rows = [
            ["", "A", "B"],
            ["Finished", *(f"{side.finished} of {side.total}" for side in sides)],
            ["With no reload", *(str(side.finished_without_reload) for side in sides)],
            ["Median time", *(_time(side.median_frames) for side in sides)],
        ]
        for name in a.median_splits | b.median_splits:
            rows.append([f"  {name}", *(_time(side.median_splits.get(name)) for side in sides)])
        for name in a.median_metrics | b.median_metrics:
            values = (side.median_metrics.get(name) for side in sides)
            rows.append([f"Median {name}", *("-" if value is None else f"{value:,.10g}" for value in values)])
        yield from columns(rows)
        for name, side in zip("AB", sides, strict=True):
            if side.failures:
                yield from ("", f"Failures of {name}", *side.failure_lines())
        yield ""
        if self.only_a_finished or self.only_b_finished:
            counts = f"A {self.only_a_finished}, B {self.only_b_finished}"
            yield f"Seeds that only one side finished: {counts} (p = {self.failures_p_value:.2g})"
        if self.mean_difference_frames is not None:
            interval = self.difference_interval_frames
            spread = f"95% interval {_seconds(interval[0])} to {_seconds(interval[1])}; " if interval else ""
            mean = _seconds(self.mean_difference_frames)
            yield f"B less A, where both finished (n = {self.pairs}): {mean} ({spread}p = {self.time_p_value:.2g})"
        yield self.verdict


def _judge(only_a: int, only_b: int, difference: MeanDifference | None) -> tuple[Side | None, str]:
    finishes_more: Side | None = None if only_a == only_b else "A" if only_a > only_b else "B"
    if sign_test(only_a, only_b) < SIGNIFICANT:
        return finishes_more, f"{finishes_more} is better: it finishes more often, by more than noise."
    if difference is None or difference.interval is None:
        return None, "No verdict: it takes at least six seeds that both sides finish."
    if difference.p_value >= SIGNIFICANT:
        return None, "The difference is within noise."
    quicker: Side = "B" if difference.mean < 0 else "A"
    if finishes_more not in (None, quicker):
        return None, f"No verdict: {quicker} is quicker when it finishes, but failed more often. Try more seeds."
    return quicker, f"{quicker} is better: it is quicker, by more than noise."


def _time(frames: float | None) -> str:
    return "-" if frames is None else game_time(round(frames))


def _seconds(frames: float) -> str:
    return f"{frames / FRAMES_PER_SECOND:+.1f} s"

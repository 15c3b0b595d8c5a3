"""What a search found: as a model for JSON, and as tables."""

from collections.abc import Iterator
from typing import Literal

from pydantic import BaseModel

from ledgehop.core.clock import FRAMES_PER_SECOND
from ledgehop.lab.comparison import Comparison
from ledgehop.lab.tally import columns

__all__ = ["StageResult", "Trial", "TuningResult", "closing_lines", "gain_in_words"]


class Trial(BaseModel):
    number: int
    setting: dict[str, str]
    seeds: int
    failures: int
    cost_frames: float
    """The mean over its seeds."""
    pruned: bool


class StageResult(BaseModel):
    name: str
    trials: list[Trial]
    """The first has the defaults."""
    winner: int
    recheck_gain_frames: float | None
    """The winner's mean gain on other seeds than those that picked it, if it was played on any."""
    kept: bool

    @property
    def verdict(self) -> str:
        if not self.winner:
            return "None beat the defaults"
        gain = self.trials[0].cost_frames - self.trials[self.winner].cost_frames
        found = f"Trial {self.winner} {gain_in_words(gain)} on the seeds that picked it"
        if self.recheck_gain_frames is None:
            return found
        end = "it is kept" if self.kept else "that is no clear gain, so it is dropped"
        return f"{found}, and {gain_in_words(self.recheck_gain_frames)} on others; {end}"

    def table(self) -> Iterator[str]:
        defaults, winner, pruned = self.trials[0], self.trials[self.winner], sum(each.pruned for each in self.trials)
        yield f"{self.name}: {len(self.trials) - 1} trials besides the defaults, {pruned} of them pruned"
        if self.winner:
            rows = [[f"  {name}", value, winner.setting[name]] for name, value in defaults.setting.items()]
            yield from columns([["", "Defaults", f"Trial {self.winner}"], *rows])
        yield self.verdict


class TuningResult(BaseModel):
    version: Literal[2] = 2
    stages: list[StageResult]
    confirmation: Comparison | None
    """The defaults as A and the winner as B, from power-on on seeds that no stage met. None if nothing was kept."""
    adopted: bool
    """False if the defaults stand: nothing was kept, or they cost less in the confirmation."""

    def table(self, output: object) -> Iterator[str]:
        for stage in self.stages:
            yield from (*stage.table(), "")
        yield from closing_lines(self.confirmation, "defaults", output, adopted=self.adopted)


def closing_lines(confirmation: Comparison | None, untuned: str, output: object, *, adopted: bool) -> Iterator[str]:
    if confirmation is None:
        yield f"No change was kept, so the {untuned} are written to {output}"
        return
    yield f"The {untuned} (A) and the winner (B), from power-on, on seeds that the search did not see:"
    yield from (*confirmation.table(), "")
    if not adopted:
        yield f"The winner's lead did not hold, so it is not recommended. The {untuned} are written to {output}"
    elif confirmation.better == "B":
        yield f"The winner is confirmed, and written to {output}"
    else:
        yield f"The winner is written to {output}. It costs less on these seeds too, but that is not confirmed."


def gain_in_words(gain_frames: float) -> str:
    return f"{'loses' if gain_frames < 0 else 'gains'} {abs(gain_frames) / FRAMES_PER_SECOND:.1f} s"

"""What was proposed and what came of it: as a model for JSON, and in words."""

from collections.abc import Iterator
from typing import Literal

from pydantic import BaseModel

from ledgehop.lab.comparison import Comparison
from ledgehop.lab.tuning_results import closing_lines, gain_in_words

__all__ = ["Fate", "MissionRevision", "Proposal", "RevisionResult"]

Fate = Literal["refused", "lost", "incomplete", "unconfirmed", "kept"]


class Proposal(BaseModel):
    edit: str = ""
    """Empty if the last answer could not be read."""
    reason: str = ""
    """In the proposer's words."""
    complaints: list[str] = []
    """About each answer that was given back to be corrected."""
    tokens: int = 0
    fate: Fate = "refused"
    seeds: int = 0
    failures: int = 0
    gain_frames: float | None = None
    """The mean over the seeds that it raced on, against the best mission so far."""
    recheck_gain_frames: float | None = None
    missed: list[str] = []
    """The aims that did not hold at its end."""

    @property
    def verdict(self) -> str:
        if self.gain_frames is None:
            return f"refused, since {self.complaints[-1]}"
        raced = f"{gain_in_words(self.gain_frames)} on {self.seeds} seeds"
        raced += f" ({self.failures} failed)" * bool(self.failures)
        if self.recheck_gain_frames is not None:
            raced += f", and {gain_in_words(self.recheck_gain_frames)} on others"
        ends = {
            "incomplete": f"dropped, since {', '.join(self.missed)} is left out, or no longer holds at the end",
            "unconfirmed": "dropped, as no clear gain",
            "kept": "kept",
        }
        return f"{raced}; {ends.get(self.fate, 'dropped')}"

    def __str__(self) -> str:
        return f"{self.edit or 'no edit'}: {self.verdict}"


class MissionRevision(BaseModel):
    name: str
    aims: list[str]
    proposals: list[Proposal]

    @property
    def kept(self) -> int:
        return sum(each.fate == "kept" for each in self.proposals)


class RevisionResult(BaseModel):
    version: Literal[1] = 1
    kind: Literal["proposals"] = "proposals"
    missions: list[MissionRevision]
    confirmation: Comparison | None
    """The original as A and the winner as B, from power-on on seeds that nothing else met. None if nothing was kept."""
    adopted: bool

    def table(self, output: object) -> Iterator[str]:
        for mission in self.missions:
            yield f"{mission.name}: {len(mission.proposals)} proposals, {mission.kept} of them kept"
            yield from (f"{number:3}. {each}" for number, each in enumerate(mission.proposals, 1))
            yield ""
        yield from closing_lines(self.confirmation, "original goals", output, adopted=self.adopted)

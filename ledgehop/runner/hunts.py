"""A run's hunts, as its `hunt` and `found` events tell them: for the terminal, the page, the summary and the report."""

import re

from pydantic import BaseModel, Field, NonNegativeInt, ValidationError

from ledgehop.core.clock import MINUTE
from ledgehop.tools.dialogue.context import Event, MissionContext

__all__ = ["HuntScore", "HuntTally", "found_in_words"]


class HuntScore(BaseModel):
    target: str
    encounters: NonNegativeInt
    odds: float | None = Field(None, ge=1, allow_inf_nan=False)
    """One in so many passes the filter. None if that is not known."""
    first_frame: int
    last_frame: int
    found: list[str] = []

    @property
    def an_hour(self) -> float | None:
        """Encounters in an hour of game time."""
        frames = self.last_frame - self.first_frame
        return self.encounters * 60 * MINUTE / frames if self.encounters and frames > 0 else None

    @property
    def chance_by_now(self) -> float | None:
        """That so many encounters have one that passes."""
        return None if self.odds is None else 1 - (1 - 1 / self.odds) ** self.encounters

    def figures(self) -> str:
        """As in "120 encounters, 160 a game hour; odds 1 in 256, 37% by now"."""
        words = f"{self.encounters:,} encounter{'s' * (self.encounters != 1)}"
        if (rate := self.an_hour) is not None:
            words += f", {rate:,.0f} a game hour"
        if self.odds is not None:
            words += f"; odds 1 in {self.odds:,.{0 if self.odds >= 10 else 1}f}"
            words += f", {self.chance_by_now:.0%} by now" * (self.encounters > 0)
        return words


class HuntTally:
    """Holds one value for each hunt, however long that takes."""

    LINES = re.compile(rb'"event":"(hunt|found|resumed|reload)"')
    """Finds the lines of a trace that it takes note of."""

    def __init__(self) -> None:
        self.hunts: list[HuntScore] = []
        self._finds: list[tuple[int, HuntScore]] = []

    def note(self, event: Event) -> None:
        """A goal may log anything, so an event of another shape is passed over."""
        match event:
            case {"event": "hunt", "frame": int(frame)}:
                try:
                    self._count(
                        HuntScore.model_validate({**event, "first_frame": frame, "last_frame": frame, "found": []})
                    )
                except ValidationError:
                    return
            case {"event": "found", "frame": int(frame), "encounters": int(count)} if self.hunts and count >= 0:
                hunt = self.hunts[-1]
                hunt.encounters, hunt.last_frame = count, frame
                hunt.found.append(found_in_words(event))
                self._finds.append((frame, hunt))
            case {"event": "resumed" | "reload", "frame": int(frame)}:
                self._go_back(frame)

    def up_to_now(self, ctx: MissionContext) -> list[HuntScore]:
        """One that is under way has the count that it has reached since its last event."""
        if (count := ctx.progress.encounters) is None or not self.hunts:
            return list(self.hunts)
        now = {"encounters": count, "last_frame": ctx.game.clock.frame}
        return [*self.hunts[:-1], self.hunts[-1].model_copy(update=now)]

    def _count(self, now: HuntScore) -> None:
        last = self.hunts[-1] if self.hunts else None
        if last is None or last.target != now.target or (last.found and not now.encounters):
            self.hunts.append(now)
        else:
            last.encounters, last.odds, last.last_frame = now.encounters, now.odds, now.last_frame

    def _go_back(self, frame: int) -> None:
        while self._finds and self._finds[-1][0] > frame:
            self._finds.pop()[1].found.pop()
        self.hunts = [hunt for hunt in self.hunts if hunt.first_frame <= frame]


def found_in_words(found: Event) -> str:
    """As in "shiny Machop L15 (Adamant, Guts, IVs 31/4/20/11/9/30)"."""
    ivs = found.get("ivs")
    listed = f"IVs {'/'.join(map(str, ivs))}" if isinstance(ivs, list) and ivs else None
    traits = ", ".join(str(each) for each in (found.get("nature"), found.get("ability"), listed) if each)
    name = f"{'shiny ' * bool(found.get('shiny'))}{found.get('species')} L{found.get('level')}"
    return f"{name} ({traits})" if traits else name

"""What all hunts have in common: the count of encounters, its limit, and the checkpoints that keep it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from ledgehop.core.clock import MINUTE
from ledgehop.core.dex import Species
from ledgehop.core.errors import Impossible
from ledgehop.core.filters import Filter
from ledgehop.tools.dialogue.context import FIND, MissionContext
from ledgehop.tools.dialogue.hunt_events import note_hunt
from ledgehop.tools.gamedata.meetings import Meeting
from ledgehop.tools.gamedata.odds import chance_to_pass, has_known_odds
from ledgehop.tools.menus.party import owned

__all__ = ["ANY_WILL_DO", "Hunt", "Wish"]

_CHECKPOINT_FRAMES = 10 * MINUTE
_ENCOUNTER_FRAMES = 120 * MINUTE
"""With the way back to the hunting ground, and the catch."""
_ASSUMED_ODDS = 1000
"""Of a filter that has a function in it."""


class Wish(NamedTuple):
    """What a goal asks of a Pokémon, besides its species."""

    where: Filter | None = None
    nickname: str | None = None


ANY_WILL_DO = Wish()


class Hunt:
    """Its count is in the run's notes, so a retry, an errand and a resume all carry on with it."""

    def __init__(self, ctx: MissionContext, species: Species, where: Filter) -> None:
        self._ctx, self.species, self.where = ctx, species, where
        self.target = f"{species.name} ({where})"
        self.chance = 0.0
        """That one encounter passes. Whoever hunts works it out, with `chance_at`."""
        self._key = f"encounters of {ctx.progress.mission}/{ctx.progress.goal}: {self.target}"
        self._kept_at = ctx.game.clock.frame

    def chance_at(self, meeting: Meeting) -> float:
        return chance_to_pass(self.where, self._ctx.game.rules.variety, self.species.abilities, meeting)

    @property
    def odds(self) -> float | None:
        return 1 / self.chance if self.chance and has_known_odds(self.where) else None

    @property
    def rarity(self) -> float:
        """How many encounters a find is worth."""
        return self.odds or _ASSUMED_ODDS

    @property
    def encounters(self) -> int:
        return self._ctx.progress.remembered.get(self._key, [0])[0]

    def held(self) -> int:
        """How many of the player's Pokémon pass."""
        return sum(each.species is self.species and self.where.passes(each) for each in owned(self._ctx.game))

    @contextmanager
    def under_way(self) -> Iterator[None]:
        """To be left without an error only with the find in hand."""
        progress = self._ctx.progress
        progress.encounters = self.encounters
        self._tell()
        try:
            yield
            self._tell()
        finally:
            progress.encounters = None
        progress.remembered.pop(self._key, None)
        progress.remembered.pop(FIND, None)

    @contextmanager
    def encounter(self) -> Iterator[None]:
        """Counts one. The game has to be where a resumed run could begin, with nothing at stake."""
        ctx, clock, count = self._ctx, self._ctx.game.clock, self.encounters
        ctx.progress.remembered.pop(FIND, None)
        spent = ctx.max_encounters is not None and count >= ctx.max_encounters
        if spent or clock.frame - self._kept_at >= _CHECKPOINT_FRAMES:
            self.keep()
        if spent:
            odds = f", at odds of 1 in {self.odds:,.0f}" if self.odds else ""
            raise Impossible(
                f"no {self.target} was found in {count:,} encounter{'s' * (count != 1)}{odds}; "
                "a higher --max-encounters carries on with the hunt"
            )
        ctx.progress.remembered[self._key] = [count + 1]
        ctx.progress.encounters = count + 1
        with clock.budget(_ENCOUNTER_FRAMES, "one encounter of the hunt"), ctx.intending(quiet=True):
            yield

    def keep(self) -> None:
        """Take a checkpoint."""
        self._tell()
        self._kept_at = self._ctx.game.clock.frame
        if self._ctx.checkpoints is not None:
            self._ctx.checkpoints.checkpoint(self._ctx)

    def require_chance_at(self, level: int) -> None:
        """For a Pokémon that has only one level, once that has been seen."""
        self.chance = self.chance_at(Meeting("gift", "", level, level))
        if not self.chance:
            raise Impossible(f"{self.target} cannot be found: it is met only at level {level}")

    def spoilt_by_a_shiny(self) -> Impossible:
        return Impossible(
            f"this {self.species.name} is shiny, so it was kept and not reset away, although it is not {self.where}"
        )

    def _tell(self) -> None:
        note_hunt(self._ctx, self.target, self.encounters, self.odds)

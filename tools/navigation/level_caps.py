"""The level caps that the run has still to meet."""

from functools import cached_property, lru_cache

from ledgehop.core.maps import Role, Thing
from ledgehop.core.state import Pokemon
from ledgehop.tools.challenges.rulebook import Rulebook
from ledgehop.tools.dialogue.context import MissionContext

__all__ = ["CapsAhead", "above_cap"]


class CapsAhead:
    """One look at the unbeaten trainers. In whatever order they are met, the lowest cap is the first to bind."""

    def __init__(self, ctx: MissionContext) -> None:
        game = ctx.game
        caps = _caps(ctx.rulebook, game.badges()) if ctx.rulebook.challenges else {}
        self.caps = {t: cap for t, cap in caps.items() if t.beaten is not None and not t.beaten.holds(game)}
        self._highest = game.limits.level

    def __bool__(self) -> bool:
        return bool(self.caps)

    @cached_property
    def next_trainer(self) -> Thing | None:
        return min(self.caps, key=self.caps.__getitem__, default=None)

    @cached_property
    def lowest(self) -> int:
        return min(self.caps.values(), default=self._highest)

    def ceiling(self, level: int) -> int:
        """How far one of this level can grow without being shut out of another fight."""
        return min((cap for cap in self.caps.values() if cap >= level), default=self._highest)

    def has_room(self, pokemon: Pokemon, exp: float) -> bool:
        """Whether so much experience leaves it within its ceiling."""
        ceiling = self.ceiling(pokemon.level)
        return ceiling >= self._highest or pokemon.exp + exp < pokemon.species.growth[ceiling + 1]


def above_cap(ctx: MissionContext, trainer: Thing) -> list[int]:
    """The slots of those with whom the party may not face a trainer."""
    if (cap := ctx.rulebook.level_cap(trainer)) is None:
        return []
    return [slot for slot, pokemon in enumerate(ctx.game.party()) if pokemon.playable and pokemon.level > cap]


@lru_cache(maxsize=1)
def _caps(rulebook: Rulebook, _badges: tuple[str, ...]) -> dict[Thing, int]:
    """There are hundreds of trainers to ask about, so that is done once for each badge."""
    caps = ((each, rulebook.level_cap(each)) for each in rulebook.game.atlas.things(Role.LEADER, Role.TRAINER))
    return {trainer: cap for trainer, cap in caps if cap is not None}

"""Seeing to it that no standing Pokémon is lost without leave, whatever goal is playing."""

from collections import Counter

from ledgehop.core.maps import Role, Thing
from ledgehop.tools import MissionContext
from ledgehop.tools.menus.party import owned

__all__ = ["SingleChances"]


class SingleChances:
    """The standing Pokémon that are still there when it is made."""

    def __init__(self, ctx: MissionContext) -> None:
        self._game = game = ctx.game
        watched = game.started() and not ctx.permissions.one_time_encounters
        self._standing: list[Thing] = list(filter(game.present, game.atlas.things(Role.POKEMON))) if watched else []
        self._owned = self._count() if self._standing else Counter()

    def _count(self) -> Counter[object]:
        return Counter(pokemon.species for pokemon in owned(self._game))

    def loss(self) -> str | None:
        """What has been lost since, if one of them is gone and was not caught."""
        gone = [thing for thing in self._standing if self._game.started() and not self._game.present(thing)]
        lost = next((thing for thing in gone if self._count()[thing.species] <= self._owned[thing.species]), None)
        return None if lost is None else f"that would end the only chance at {lost}, which takes --allow one-time"

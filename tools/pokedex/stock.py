"""What one game still has to give: its offers, its items and the places within reach."""

import math
from collections.abc import Hashable
from dataclasses import dataclass
from functools import cache, cached_property

from ledgehop.core.conditions import Condition, ItemCondition
from ledgehop.core.dex import Item, Species
from ledgehop.core.maps import Role, Thing
from ledgehop.core.names import title
from ledgehop.core.state import Pokemon
from ledgehop.core.story import GiftItem
from ledgehop.tools.activities.errands import can_be_arranged
from ledgehop.tools.dialogue.context import MissionContext
from ledgehop.tools.knowledge import Knowledge
from ledgehop.tools.menus.party import owned
from ledgehop.tools.pathfinding.destinations import Destination
from ledgehop.tools.pathfinding.router import NoRoute

__all__ = ["Stock", "Supply"]

_VOYAGE_FRAMES = 40_000
"""For the part of the story that has to be played before the way back."""


@dataclass(frozen=True)
class Supply:
    """How an item is to be had."""

    count: float
    """Held, lying about or offered. It is infinite if a shop sells it."""
    place: Destination | None = None
    """Where the next one is, unless the bag or the PC holds it."""
    gift: GiftItem | None = None
    """The offer that the next one comes from."""


class Stock:
    """One look at the game. Before it has begun, everything is still on offer and counts as within reach."""

    def __init__(self, ctx: MissionContext) -> None:
        self._ctx, self.game, self.knowledge = ctx, ctx.game, Knowledge.of(ctx.game)
        self._begun = ctx.game.started()
        self.held: list[Pokemon] = [each for each in owned(self.game) if each.playable] if self._begun else []
        self.supply, self._survey = cache(self._supply), cache(ctx.router.survey)
        self._frames: dict[Hashable, int | None] = {}
        self._refusals: dict[frozenset[str], NoRoute] = {}

    def owns(self, species: Species) -> bool:
        return self._begun and self.game.owns(species)

    def holds(self, condition: Condition) -> bool:
        return self._begun and condition.holds(self.game)

    def lacks(self, needs: Condition) -> bool:
        """What the PC holds can be fetched, and a trainer can be beaten on the spot."""
        if not self._begun or needs.holds(self.game):
            return False
        stored = isinstance(needs, ItemCondition) and self.game.dex.items[needs.item] in self.game.stored_items()
        return not stored and self.trainer_for(needs) is None

    def trainer_for(self, needs: Condition) -> Thing | None:
        """The one whose defeat it is."""
        return next((each for each in self.game.atlas.things(Role.TRAINER) if each.beaten == needs), None)

    def stands(self, thing: Thing) -> bool:
        return thing.place.map in self.knowledge.connected_maps and (not self._begun or self.game.present(thing))

    def frames_to(self, place: Destination | None) -> int | None:
        """None if it is out of reach."""
        if place is None or not self._begun:
            return 0
        key = place.things or place.maps or id(place)  # the many stances of a hunting ground are slow to hash
        if key not in self._frames:
            frames = self._survey(voyages=False)(place)
            if frames is None and self._has_voyages and (far := self._survey(voyages=True)(place)) is not None:
                frames = far + _VOYAGE_FRAMES
            self._frames[key] = frames
        return self._frames[key]

    def why_not(self, place: Destination) -> NoRoute:
        """For a place that is out of reach. The search is slow, so one serves all that lies on the same maps."""
        if (maps := frozenset(place.on_maps)) not in self._refusals:
            self._refusals[maps] = self._ctx.router.explain(place)
        return self._refusals[maps]

    def unplayed(self, place: Destination | None) -> str | None:
        """Why a place stays out of reach, if the way in is not played. A save's owner may have taken or opened it."""
        ways = self.game.atlas.unplayed_ways
        if not ways or place is None or not (maps := sorted(place.on_maps)) or not all(name in ways for name in maps):
            return None
        if self._begun and (
            self.frames_to(place) is not None or can_be_arranged(self._ctx, self.why_not(place).missing)
        ):
            return None
        return f"the way into {title(maps[0])} takes {ways[maps[0]]}, which ledgehop does not play"

    @cached_property
    def _has_voyages(self) -> bool:
        return any(exit.moves_story_on for area in self.game.atlas.areas for exit in area.exits)

    def _supply(self, item: Item) -> Supply:
        game = self.game
        held = game.bag().get(item, 0) + game.stored_items().get(item, 0) if self._begun else 0
        if sellers := [clerk for clerk in self._ctx.locations.clerks() if item in clerk.stock]:
            return Supply(math.inf, None if held else Destination.nearest(f"a shop that sells {item.name}", sellers))
        lying = [each for each in self._finds if each.item is item and self.stands(each)]
        offered = (each for each in game.atlas.gift_items if game.dex.items[each.item] is item)
        gift = next((each for each in offered if not self.holds(each.given)), None)
        count = held + len(lying) + (gift is not None)
        if held or not count:
            return Supply(count)
        if gift is None:
            return Supply(count, Destination.nearest(f"a {item.name}", lying))
        return Supply(count, Destination.thing(game.atlas.thing(*gift.giver)), gift)

    @cached_property
    def _finds(self) -> list[Thing]:
        return self.game.atlas.things(Role.ITEM, Role.HIDDEN_ITEM)

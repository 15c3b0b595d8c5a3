"""What the bag holds."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from ledgehop.core.dex import Item
from ledgehop.core.errors import BadInput, GoalFailed, Impossible
from ledgehop.core.maps import Thing
from ledgehop.core.names import Name, title
from ledgehop.goals.base import Goal, Lookup, Origin, require_count
from ledgehop.goals.objective import Objective
from ledgehop.tools import Destination, MissionContext, go, make_room, sell, settle, talk_to
from ledgehop.tools.activities.gifts import receive_item
from ledgehop.tools.activities.givers import gift_of
from ledgehop.tools.activities.shopping import affordable, earn_and_buy, go_to_clerk, is_near, stock_up
from ledgehop.tools.activities.storage import bring_what_is_wanted, store_items
from ledgehop.tools.gamedata.catalog import Catalog

__all__ = ["BuyGoal", "GiftGoal", "PickUpGoal", "SellGoal", "StoreGoal", "SuppliesGoal"]

_MOST_OF_AN_ITEM = 99


@dataclass
class BuyGoal(Goal):
    """The bag holds at least `quantity`. A player who is short sells treasures, then earns prize money."""

    item: Name | None = None
    quantity: int = 1
    city: Name | None = None
    item_id: int | None = field(default=None, kw_only=True)

    preparatory = guides_agents = True

    def _name(self) -> Name:
        match self.item, self.item_id:
            case (str() | int() as name, None) | (None, int() as name):
                return name
        raise BadInput("give either item or item_id")

    def is_met(self, ctx: MissionContext) -> bool:
        return ctx.game.bag().get(ctx.game.dex.items[self._name()], 0) >= self.quantity

    def objective(self, ctx: MissionContext) -> Objective:
        return Objective.shop(ctx, {ctx.game.dex.items[self._name()]: self.quantity}, self.city)

    def run(self, ctx: MissionContext) -> None:
        earn_and_buy(ctx, ctx.game.dex.items[self._name()], self.quantity, self.city)

    def is_at_hand(self, ctx: MissionContext) -> bool:
        return is_near(ctx, self.city)

    def lookups(self) -> Iterator[Lookup]:
        yield from (("item", self.item), ("item", self.item_id), ("mart", self.city))

    def validate(self, catalog: Catalog) -> None:
        require_count("quantity", self.quantity, 1, _MOST_OF_AN_ITEM)
        catalog.require_sold(self._name(), self.city)


@dataclass
class SuppliesGoal(Goal):
    """The bag holds these quantities, or as many as the money buys, the first named first."""

    items: Mapping[Name, int]
    city: Name | None = None

    preparatory = guides_agents = True

    def _wanted(self, ctx: MissionContext) -> dict[Item, int]:
        listed = {ctx.game.dex.items[name]: quantity for name, quantity in self.items.items()}
        return {item: n for item, n in listed.items() if self.origin is Origin.USER or ctx.rulebook.has_use_for(item)}

    def is_met(self, ctx: MissionContext) -> bool:
        return not affordable(ctx, self._wanted(ctx))

    def objective(self, ctx: MissionContext) -> Objective:
        return Objective.shop(ctx, self._wanted(ctx), self.city)

    def run(self, ctx: MissionContext) -> None:
        stock_up(ctx, self._wanted(ctx), self.city)

    def is_at_hand(self, ctx: MissionContext) -> bool:
        return is_near(ctx, self.city)

    def lookups(self) -> Iterator[Lookup]:
        yield "mart", self.city
        yield from (("item", name) for name in self.items)

    def validate(self, catalog: Catalog) -> None:
        for name, quantity in self.items.items():
            require_count(f"the quantity of {name}", quantity, 1, _MOST_OF_AN_ITEM)
            catalog.require_sold(name, self.city)


@dataclass
class SellGoal(Goal):
    """The bag holds at most `keep` of an item, and the rest is sold."""

    item: Name
    keep: int = 0
    city: Name | None = None

    preparatory = True

    def _spare(self, ctx: MissionContext) -> int:
        return ctx.game.bag().get(ctx.game.dex.items[self.item], 0) - self.keep

    def is_met(self, ctx: MissionContext) -> bool:
        return self._spare(ctx) <= 0

    def run(self, ctx: MissionContext) -> None:
        item = ctx.game.dex.items[self.item]
        lacking = ctx.permissions.lacking_to_spend(item) or (None if ctx.permissions.toss else "toss")
        if lacking and self.origin is Origin.STORYLINE:
            raise Impossible(f"selling {item.name} is not allowed without --allow {lacking}")
        if not item.essential:
            go_to_clerk(ctx, self.city)  # first, since some may be used on the way
        if not self.is_met(ctx):
            sell(ctx, {item: self._spare(ctx)}, self.city)

    def is_at_hand(self, ctx: MissionContext) -> bool:
        return False  # what has been found since was not meant

    def lookups(self) -> Iterator[Lookup]:
        yield from (("item", self.item), ("mart", self.city))

    def validate(self, catalog: Catalog) -> None:
        require_count("keep", self.keep, 0, _MOST_OF_AN_ITEM)


@dataclass
class StoreGoal(Goal):
    """None of some items is in the bag; they go to the PC. Key items that have done their job cannot be sold."""

    items: Sequence[Name]

    preparatory = True

    def _held(self, ctx: MissionContext) -> list[Item]:
        wanted = {ctx.game.dex.items[name] for name in self.items}
        return [item for item in ctx.game.bag() if item in wanted]

    def is_met(self, ctx: MissionContext) -> bool:
        return not self._held(ctx)

    def run(self, ctx: MissionContext) -> None:
        store_items(ctx, self._held(ctx))

    def lookups(self) -> Iterator[Lookup]:
        yield from (("item", name) for name in self.items)


@dataclass
class PickUpGoal(Goal):
    """Every such item that lies on a map is picked up, hidden ones too."""

    item: Name
    target_map: Name

    def _lying(self, ctx: MissionContext) -> list[Thing]:
        game = ctx.game
        item = game.dex.items[self.item]
        return [
            thing for thing in game.atlas.areas[self.target_map].things if thing.item is item and thing.species is None
        ]

    def is_met(self, ctx: MissionContext) -> bool:
        game = ctx.game
        # Some are not there yet: somebody has to drop them.
        return not any(game.present(t) or (t.needs is not None and not t.needs.holds(game)) for t in self._lying(ctx))

    def is_pointless(self, ctx: MissionContext) -> bool:
        return not ctx.rulebook.has_use_for(ctx.game.dex.items[self.item])

    def objective(self, ctx: MissionContext) -> Objective:
        item, area = ctx.game.dex.items[self.item], ctx.game.atlas.areas[self.target_map]
        lying = Destination.nearest(item.name, filter(ctx.game.present, self._lying(ctx)))
        return Objective(f"pick up the {item.name} in {title(area.name)}", lying)

    def run(self, ctx: MissionContext) -> None:
        game = ctx.game
        for _ in self._lying(ctx):
            if left := list(filter(game.present, self._lying(ctx))):
                thing = go(ctx, Destination.nearest(str(left[0]), left))
                if thing is not None and game.present(thing):
                    make_room(ctx, int(thing.item not in game.bag()))
                    game.interact()
                    settle(ctx)
        for thing in self._lying(ctx):
            if thing.needs is not None and not thing.needs.holds(game):
                raise GoalFailed(f"{thing} needs {thing.needs}")

    def lookups(self) -> Iterator[Lookup]:
        yield from (("item", self.item), ("map", self.target_map))

    def validate(self, catalog: Catalog) -> None:
        item = catalog.find("item", self.item)
        if f"Hidden {item}" not in catalog.things[catalog.find("map", self.target_map)]:
            catalog.find_thing(self.target_map, item)


@dataclass
class GiftGoal(Goal):
    """The bag or the PC holds an item that someone gives away."""

    item: Name
    giver: str
    target_map: Name

    def _given(self, ctx: MissionContext) -> bool:
        item = ctx.game.dex.items[self.item]
        story = gift_of(ctx.game, item) or ctx.game.atlas.story_items.get(item.name)
        return story is not None and story.given is not None and story.given.holds(ctx.game)

    def is_met(self, ctx: MissionContext) -> bool:
        held = ctx.game.dex.items[self.item] in {*ctx.game.bag(), *ctx.game.stored_items()}
        return held or (self.origin is not Origin.USER and self._given(ctx))  # the story has moved on, in any case

    def objective(self, ctx: MissionContext) -> Objective:
        return Objective.visit(ctx, f"get the {self.item} from", ctx.game.atlas.thing(self.target_map, self.giver))

    def run(self, ctx: MissionContext) -> None:
        giver = ctx.game.atlas.thing(self.target_map, self.giver)
        gift = gift_of(ctx.game, ctx.game.dex.items[self.item])
        if gift is not None and ctx.game.atlas.thing(*gift.giver) is giver:
            receive_item(ctx, gift, asked_for=self.origin is Origin.USER)
            return
        if self._given(ctx):
            raise Impossible(f"{giver} gives {self.item} only once, and has done so")
        bring_what_is_wanted(ctx, giver)
        go(ctx, Destination.thing(giver))
        make_room(ctx)
        talk_to(ctx, giver)

    def lookups(self) -> Iterator[Lookup]:
        yield from (("item", self.item), ("map", self.target_map))

    def validate(self, catalog: Catalog) -> None:
        catalog.find_thing(self.target_map, self.giver)

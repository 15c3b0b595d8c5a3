"""The storage boxes."""

from collections.abc import Sequence

from ledgehop.core.dex import Item, ItemKind, Species
from ledgehop.core.errors import GoalFailed
from ledgehop.core.maps import Role
from ledgehop.tools.bag import make_room, usefulness
from ledgehop.tools.context import MissionContext
from ledgehop.tools.destinations import Destination
from ledgehop.tools.interruptions import settle
from ledgehop.tools.journeys import go, heal

__all__ = ["deposit", "fetch_item", "make_box_room", "make_party_room", "store_items", "store_spare_items", "withdraw"]


def _face_computer(ctx: MissionContext) -> None:
    beside_healers = {healer.place.map for healer in ctx.locations.healers()}
    computers = (thing for thing in ctx.game.atlas.things(Role.COMPUTER) if thing.place.map in beside_healers)
    go(ctx, Destination.nearest("a PC", computers))


def store_items(ctx: MissionContext, items: Sequence[Item]) -> None:
    _face_computer(ctx)
    ctx.note("store", items=[item.name for item in items])
    ctx.game.store_items([item for item in items if item in ctx.game.bag()])
    settle(ctx)


def fetch_item(ctx: MissionContext, item: Item) -> None:
    make_room(ctx)
    _face_computer(ctx)
    ctx.note("fetch", item=item.name)
    ctx.game.fetch_item(item)
    settle(ctx)


def store_spare_items(ctx: MissionContext, slots: int) -> None:
    """Make room in the bag and lose nothing: what is least useful goes to the PC."""
    spare = [item for item in ctx.game.bag() if not item.pocket and item not in _keys(ctx)]
    spare.sort(key=lambda item: usefulness(ctx, item))
    store_items(ctx, spare[: slots - ctx.game.bag_room()])


def _keys(ctx: MissionContext) -> set[Item]:
    """The items that get the player about."""
    return {item for item in ctx.game.bag() if item.essential and item.kind is not ItemKind.OTHER}


def _next_box(ctx: MissionContext) -> None:
    _face_computer(ctx)
    ctx.game.change_box((ctx.game.box_number() + 1) % ctx.game.limits.boxes)
    settle(ctx)


def make_box_room(ctx: MissionContext) -> None:
    for _ in range(ctx.game.limits.boxes):
        if len(ctx.game.box()) < ctx.game.limits.box:
            return
        _next_box(ctx)
    raise GoalFailed("every storage box is full")


def make_party_room(ctx: MissionContext) -> None:
    """Store the weakest member, sparing those who know HM moves."""
    party = ctx.game.party()
    if len(party) >= ctx.game.limits.party:
        worth = [(any(move.permanent for move, _ in pokemon.moves), pokemon.level) for pokemon in party]
        deposit(ctx, worth.index(min(worth)))


def deposit(ctx: MissionContext, slot: int) -> None:
    if len(ctx.game.party()) == 1:
        raise GoalFailed("the last Pokémon of the party cannot be deposited")
    if not any(pokemon.hp for other, pokemon in enumerate(ctx.game.party()) if other != slot):
        heal(ctx)  # or the next step is a blackout
    make_box_room(ctx)
    _face_computer(ctx)
    ctx.note("deposit", species=ctx.game.party()[slot].species.name)
    ctx.game.deposit(slot)
    settle(ctx)


def withdraw(ctx: MissionContext, species: Species) -> None:
    game = ctx.game
    if species in game.stored_pokemon():
        make_party_room(ctx)
        for _ in range(game.limits.boxes):
            if species in game.box():
                _face_computer(ctx)
                ctx.note("withdraw", species=species.name)
                game.withdraw(game.box().index(species))
                settle(ctx)
                return
            _next_box(ctx)
    raise GoalFailed(f"no storage box holds a {species.name}")

"""The PC: its items and its boxes."""

from collections.abc import Collection, Sequence
from enum import IntEnum, auto

from ledgehop.core.dex import Item, ItemKind, Species
from ledgehop.core.errors import Impossible
from ledgehop.core.maps import Role, Thing
from ledgehop.core.state import Pokemon
from ledgehop.tools.autobattle.catching import strongest_hold
from ledgehop.tools.dialogue.context import MissionContext
from ledgehop.tools.dialogue.loop import settle
from ledgehop.tools.menus.bag import make_room, usefulness
from ledgehop.tools.menus.party import is_only_carrier, main_fighter, missing_evolutions
from ledgehop.tools.navigation.safe_travel import go, heal
from ledgehop.tools.pathfinding.destinations import Destination

__all__ = [
    "bring_what_is_wanted",
    "deposit",
    "fetch_item",
    "make_box_room",
    "make_party_room",
    "store_items",
    "store_spare_items",
    "take_out",
    "withdraw",
]


class _Need(IntEnum):
    """How much an item is wanted in the bag."""

    SPENT = auto()
    """A key item that opens nothing more, or an HM whose move the party knows."""
    ORDINARY = auto()
    NAMED = auto()
    """A goal of the mission names it."""
    KEY = auto()
    """It gets the player about, or the story will ask for it."""


def _face_computer(ctx: MissionContext) -> None:
    beside_healers = {healer.place.map for healer in ctx.locations.healers()}
    computers = (thing for thing in ctx.game.atlas.things(Role.COMPUTER) if thing.place.map in beside_healers)
    go(ctx, Destination.nearest("a PC", computers))


def store_items(ctx: MissionContext, items: Sequence[Item]) -> None:
    game = ctx.game
    if apart := next((item for item in items if item.pocket and item in game.bag()), None):
        raise Impossible(f"{apart.name} has a pocket of its own, and only the main pocket's items are put in the PC")
    _face_computer(ctx)
    held = [item for item in items if item in game.bag()]
    if too_many := next((item for item in held if game.stored_room(item) < game.bag()[item]), None):
        raise Impossible(f"the PC has no room for {too_many.name}{_damage(ctx)}")
    ctx.note("store", items=[item.name for item in held])
    game.store_items(held)
    settle(ctx)


def fetch_item(ctx: MissionContext, item: Item, quantity: int = 1) -> None:
    if item not in ctx.game.bag() and not item.pocket:
        make_room(ctx)
    _face_computer(ctx)
    ctx.note("fetch", item=item.name)
    ctx.game.fetch_item(item, quantity)
    settle(ctx)


def take_out(ctx: MissionContext, item: Item) -> None:
    """Fetch one from the PC, if the bag has none and the PC has."""
    if item not in ctx.game.bag() and item in ctx.game.stored_items():
        fetch_item(ctx, item)


def bring_what_is_wanted(ctx: MissionContext, person: Thing) -> None:
    """Have in the bag the key items that somebody may ask for."""
    for name, story in ctx.game.atlas.story_items.items():
        if story.wanted_on == person.place.map:
            take_out(ctx, ctx.game.dex.items[name])


def store_spare_items(ctx: MissionContext, slots: int, keep: Collection[Item] = ()) -> None:
    """Make room in the bag and lose nothing: what matters least goes to the PC."""
    game = ctx.game
    while game.bag_room() < slots:
        movable = [item for item in game.bag() if not item.pocket and item not in keep]
        if not (fitting := [item for item in movable if game.stored_room(item) >= game.bag()[item]]):
            cause = f"the bag is full, and the PC has no room{_damage(ctx)}"
            raise Impossible(cause + "; --allow toss lets items be thrown away" * (not ctx.permissions.toss))
        store_items(ctx, [min(fitting, key=lambda item: (_need_for(ctx, item), usefulness(ctx, item)))])


def _need_for(ctx: MissionContext, item: Item) -> _Need:
    game = ctx.game
    if not item.essential:
        return _Need.NAMED if item in ctx.named else _Need.ORDINARY
    if item.move is not None:
        spent = any(pokemon.knows(item.move) for pokemon in game.party())
    elif (story := game.atlas.story_items.get(item.name)) is not None:
        spent = story.spent is not None and story.spent.holds(game)
    else:
        spent = item.kind is ItemKind.OTHER
    return _Need.SPENT if spent else _Need.KEY


def _damage(ctx: MissionContext) -> str:
    return "".join(f" (the list of {name} is damaged)" for name in ctx.game.damaged())


def _change_box(ctx: MissionContext, number: int) -> None:
    _face_computer(ctx)
    if number != ctx.game.box_number():
        ctx.game.change_box(number)
        settle(ctx)


def make_box_room(ctx: MissionContext, places: int = 1) -> None:
    """Change to a box with so many free places, or else with as many as any has."""
    game = ctx.game
    boxes, current = game.boxes(), game.box_number()
    numbers = [*range(current, len(boxes)), *range(current)]
    roomy = max(numbers, key=lambda number: min(game.limits.box - len(boxes[number]), places), default=None)
    if roomy is None or len(boxes[roomy]) >= game.limits.box:
        raise Impossible(f"every storage box is full{_damage(ctx)}")
    if roomy != current:
        _change_box(ctx, roomy)


def make_party_room(ctx: MissionContext) -> None:
    """Store the weakest member, sparing those whom the mission names, HM carriers, the fighters and a catcher."""
    party = ctx.game.party()

    def worth(slot: int) -> tuple[int, ...]:
        pokemon = party[slot]
        needed = pokemon.species in ctx.named, is_only_carrier(party, slot), slot in ctx.fighters()
        carrier = any(move.permanent for move, _ in pokemon.moves)
        catcher = ctx.intent.collecting and strongest_hold(pokemon) > 0
        trainee = ctx.intent.collecting and any(missing_evolutions(ctx.game, pokemon.species))
        sulks = any(gift.earned_by == pokemon.species.name for gift in ctx.game.atlas.gift_pokemon)  # in a box
        return *needed, sulks, carrier, catcher, trainee, pokemon.level

    if len(party) >= ctx.game.limits.party:
        slots = [slot for slot, pokemon in enumerate(party) if pokemon.playable]
        if len(slots) < 2:
            raise Impossible("the party is full of eggs or glitch Pokémon, which are left where they are")
        slots.remove(main_fighter(ctx))
        deposit(ctx, min(slots, key=worth))


def deposit(ctx: MissionContext, slot: int) -> None:
    others = [pokemon for other, pokemon in enumerate(ctx.game.party()) if other != slot and pokemon.playable]
    if not others:
        raise Impossible("the last Pokémon of the party cannot be deposited")
    make_box_room(ctx)
    if not any(pokemon.hp for pokemon in others):
        heal(ctx)  # or the next step is a blackout
    _face_computer(ctx)
    ctx.note("deposit", species=ctx.game.party()[slot].species.name)
    ctx.game.deposit(slot)
    settle(ctx)


def withdraw(ctx: MissionContext, wanted: Species | Pokemon) -> None:
    """Fetch one Pokémon from its box, or the first of a species. It comes last in the party."""
    game = ctx.game
    name = (wanted if isinstance(wanted, Species) else wanted.species).name

    def find() -> tuple[int, int]:
        boxes = game.boxes()
        for number in (game.box_number(), *range(len(boxes))):
            for index, pokemon in enumerate(boxes[number]):
                if wanted in (pokemon, pokemon.species):
                    return number, index
        raise Impossible(f"no storage box holds a {name}")

    find()
    make_party_room(ctx)
    _change_box(ctx, find()[0])
    ctx.note("withdraw", species=name)
    game.withdraw(find()[1])
    settle(ctx)

"""All that the player can do at the present prompt, as values."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from functools import lru_cache, partial

import networkx as nx

from ledgehop.agents import actions
from ledgehop.core.battle import BattleKind, BattleState, Fight, Order, Run, Switch, Throw, UseItem
from ledgehop.core.dex import Item, ItemKind, Move
from ledgehop.core.maps import Area, Cell, Direction, Exit, Habitat, Role, Thing
from ledgehop.core.names import title
from ledgehop.core.prompts import BattleTurn, Choice, Evolving, Free, LearnMove, SendOut, Shop, Topic, Unknown
from ledgehop.core.state import Pokemon
from ledgehop.goals import NewGameGoal
from ledgehop.tools import MissionContext, swap, teach, use_item
from ledgehop.tools.activities.catching import hunting_grounds
from ledgehop.tools.autobattle.safari import SAFARI_BALL
from ledgehop.tools.dialogue.battle import under_the_rules
from ledgehop.tools.dialogue.spending import is_ordinary_ball
from ledgehop.tools.menus.party import has_room_for
from ledgehop.tools.navigation.survival import next_to_box
from ledgehop.tools.pathfinding.grid import UNREACHED

__all__ = ["Offer", "OfferKind", "list_offers"]

_LOTS = (1, 5)
_NOT_OFFERED = (Role.HIDDEN_ITEM, Role.BOULDER, Role.COMPUTER)
"""A player cannot see the first, a walk moves the second, and the third can release a Pokémon."""
_VERBS = {Role.ITEM: "take", Role.STARTER: "take", Role.FIXTURE: "look at", Role.VENDING_MACHINE: "look at"}
_ROLE_WORDS = {Role.HEALER: "heals the party", Role.CLERK: "sells items", Role.STARTER: "a first Pokémon"}


class OfferKind(StrEnum):
    ADVANCE = auto()
    CHOOSE = auto()
    CANCEL = auto()
    EXIT = auto()
    TALK = auto()
    SEARCH = auto()
    HEAL = auto()
    MEDICINE = auto()
    ITEM = auto()
    LEAD = auto()
    MOVE = auto()
    SWITCH = auto()
    RUN = auto()
    BUY = auto()
    SELL = auto()


@dataclass(frozen=True)
class Offer:
    kind: OfferKind
    key: str
    """What a model answers to pick it: "go to Route 1". No two offers of one moment share it."""
    play: Callable[[], object] = field(repr=False, compare=False)
    target: object = None
    """The exits, the `Thing`, the `HuntingGround`, the `Order`, the option or slot, or the item with its count."""
    detail: str = ""

    def __str__(self) -> str:
        return f"{self.key} [{self.detail}]" if self.detail else self.key


def list_offers(ctx: MissionContext) -> list[Offer]:
    """Lets no time pass. Empty where the game waits for something that ledgehop does not know."""
    seen: Counter[str] = Counter()
    offers = []
    for offer in _offers(ctx):
        seen[offer.key] += 1
        offers.append(offer if seen[offer.key] == 1 else replace(offer, key=f"{offer.key} #{seen[offer.key]}"))
    return offers


def _offers(ctx: MissionContext) -> Iterator[Offer]:
    game = ctx.game
    if not game.started():
        yield Offer(OfferKind.ADVANCE, "start a new game", partial(NewGameGoal().run, ctx))
        return
    match prompt := game.prompt():
        case Free() if (fallen := next_to_box(ctx)) is not None:
            yield Offer(OfferKind.HEAL, f"take {fallen.species.name} to the PC", partial(actions.go_to_the_pc, ctx))
        case Free():
            yield from _on_the_map(ctx)
            yield from _from_the_menu(ctx)
        case BattleTurn() if (battle := game.battle()) is not None:
            yield from _orders(ctx, under_the_rules(ctx, battle, battle.foe.species))
        case SendOut():
            standing = {slot: pokemon for slot, pokemon in enumerate(game.party()) if pokemon.hp}
            for slot in sorted(standing.keys() - ctx.rulebook.barred_slots(game.party())) or standing:
                key = f"send out {standing[slot].species.name}"
                yield Offer(OfferKind.SWITCH, key, partial(game.send_out, slot), slot, str(standing[slot]))
        case LearnMove(slot, new):
            for at, (move, _) in enumerate(game.party()[slot].moves if ctx.permissions.forget else ()):
                if not move.permanent:
                    yield Offer(OfferKind.CHOOSE, f"forget {move.name}", partial(game.learn, at), at, _about(move))
            yield Offer(OfferKind.CANCEL, f"do not learn {new.name}", partial(actions.decline, ctx), None, _about(new))
        case Evolving(slot):
            if ctx.permissions.evolve or ctx.permissions.is_asked_to_evolve(game.party()[slot]):
                yield Offer(OfferKind.CHOOSE, "let it evolve", partial(actions.let_evolve, ctx))
            yield Offer(OfferKind.CANCEL, "stop the evolution", partial(actions.decline, ctx))
        case Shop(stock):
            yield from _wares(ctx, stock)
        case Choice() if actions.is_open(prompt):
            for at, option in enumerate(prompt.options):
                yield Offer(OfferKind.CHOOSE, f"choose {option}", partial(game.choose, at), at)
            if prompt.topic is Topic.MENU:
                yield Offer(OfferKind.CANCEL, "close the menu", game.cancel)
        case Unknown():
            return
        case _:
            yield Offer(OfferKind.ADVANCE, "advance the text", partial(actions.read_on, ctx))


@lru_cache(maxsize=512)
def _doorways(area: Area) -> list[list[Exit]]:
    """Exits that lie side by side, and end side by side, are one way out."""
    exits = [exit for exit in area.exits if not exit.pulls_lever]
    at = {(exit.cell, exit.to.map): exit for exit in exits}
    joined = nx.utils.UnionFind(exits)
    for exit in exits:
        for cell in (exit.cell, *(way.of(exit.cell) for way in Direction)):
            other = at.get((cell, exit.to.map))
            if other is not None and actions.beside(other.to, exit.to):
                joined.union(exit, other)
    groups: dict[Exit, list[Exit]] = {}
    for exit in exits:
        groups.setdefault(joined[exit], []).append(exit)
    return list(groups.values())


def _on_the_map(ctx: MissionContext) -> Iterator[Offer]:
    game, router = ctx.game, ctx.router
    here, obstacles = game.position(), router.obstacles()
    area = game.atlas.areas[here.map]
    frames, grid = router.frames_from(area, obstacles.here(area), here.cell), router.grid(area)

    def reachable(cell: Cell) -> bool:
        return area.contains(cell) and frames[grid.index(cell)] < UNREACHED

    doorways = [
        usable
        for exits in _doorways(area)
        if (usable := tuple(exit for exit in exits if reachable(exit.cell) and obstacles.has(exit.needs)))
    ]
    ways_to = Counter(exits[0].to.map for exits in doorways)
    for exits in doorways:
        name = title(exits[0].to.map) + (f" by {exits[0].cell}" if ways_to[exits[0].to.map] > 1 else "")
        yield Offer(OfferKind.EXIT, f"go to {name}", partial(actions.leave_by, ctx, name, exits), exits)
    actors = game.actors()
    for thing in area.things:
        only_chance = thing.role is Role.POKEMON and not ctx.permissions.one_time_encounters
        if thing.role not in _NOT_OFFERED and game.present(thing) and not only_chance:
            stances = area.stances_for(thing, actors.get(thing))
            if any(reachable(stance.place.cell) for stance in stances):
                key = f"{_VERBS.get(thing.role, 'talk to')} {thing.name}"
                yield Offer(OfferKind.TALK, key, partial(actions.talk, ctx, thing), thing, _who(ctx, thing))
    for ground in hunting_grounds(ctx, [area]) if game.party() else ():
        cells = ground.cells if ground.rod is None else (stance.place.cell for stance in ground.destination().stances)
        if any(map(reachable, cells)):
            place = "water" if ground.habitat is Habitat.WATER else "grass" if area.outdoors else "area"
            key = f"search the {place}" if ground.rod is None else f"fish with the {ground.rod.name}"
            yield Offer(OfferKind.SEARCH, key, partial(actions.search, ctx, ground), ground, "meet a wild Pokémon")


def _who(ctx: MissionContext, thing: Thing) -> str:
    if thing.beaten is None:
        return _ROLE_WORDS.get(thing.role, "")
    return "beaten" if thing.beaten.holds(ctx.game) else "gym leader" if thing.badge else "trainer"


def _from_the_menu(ctx: MissionContext) -> Iterator[Offer]:
    party, bag, may = ctx.game.party(), ctx.game.bag(), ctx.permissions
    if not all(pokemon.rested for pokemon in party):
        yield Offer(OfferKind.HEAL, "heal", partial(actions.rest, ctx), None, "walk to the nearest Pokémon Center")
    for slot, pokemon in enumerate(party):
        name = pokemon.species.name
        for item in bag if pokemon.playable and ctx.rulebook.allows_member(pokemon) else ():
            changes = (item.kind is ItemKind.CANDY and may.toss) or (may.evolve and _evolves(item, pokemon))
            if (medicine := _helps(item, pokemon)) or changes:
                kind = OfferKind.MEDICINE if medicine else OfferKind.ITEM
                yield Offer(kind, f"use {item.name} on {name}", partial(use_item, ctx, item, slot), UseItem(item, slot))
            elif item.move is not None and _teaches(ctx, item, pokemon):
                lesson = partial(teach, ctx, slot, item.move)
                yield Offer(OfferKind.ITEM, f"teach {item.move.name} to {name}", lesson, UseItem(item, slot))
        if slot and pokemon.hp and pokemon.playable and ctx.rulebook.allows_fighter(pokemon):
            yield Offer(OfferKind.LEAD, f"lead with {name}", partial(swap, ctx, 0, slot), slot)


def _helps(item: Item, pokemon: Pokemon) -> bool:
    if not pokemon.hp:
        return item.kind is ItemKind.REVIVE
    cures = pokemon.status in item.cures and item.kind is not ItemKind.FLUTE
    return cures or (item.kind is ItemKind.POTION and pokemon.hp < pokemon.max_hp)


def _teaches(ctx: MissionContext, machine: Item, pokemon: Pokemon) -> bool:
    move, allowed = machine.move, not ctx.permissions.lacking_to_spend(machine)
    return allowed and move is not None and has_room_for(ctx, pokemon, move) and not pokemon.knows(move)


def _evolves(item: Item, pokemon: Pokemon) -> bool:
    return any(way.item == item.name for way in pokemon.species.evolutions)


def _orders(ctx: MissionContext, battle: BattleState) -> Iterator[Offer]:
    def offer(kind: OfferKind, key: str, order: Order, detail: str = "") -> Offer:
        return Offer(kind, key, partial(actions.read_on, ctx, order), order, detail)

    if battle.kind is BattleKind.SAFARI:
        if battle.can_catch:
            yield offer(OfferKind.ITEM, f"throw {SAFARI_BALL.name}", UseItem(SAFARI_BALL))
            yield from (offer(OfferKind.ITEM, f"throw {lure}", Throw(lure)) for lure in battle.rules.lures)
        yield offer(OfferKind.RUN, "run", Run())
        return
    if battle.slot in battle.barred_slots:
        yield Offer(OfferKind.ADVANCE, "keep it out of the fight", partial(actions.read_on, ctx, Fight(0)))
        return
    for slot in battle.me.usable:
        move, pp = battle.me.moves[slot]
        yield offer(OfferKind.MOVE, f"use {move.name}", Fight(slot), f"{_about(move)}, {pp} PP")
        for target, other in enumerate(battle.foes[1:], 1):
            yield offer(OfferKind.MOVE, f"use {move.name} on the other {other.species.name}", Fight(slot, target))
    if not battle.me.usable:
        yield offer(OfferKind.MOVE, f"use {battle.rules.struggle.name}", Fight(0))
    for slot in battle.bench:
        pokemon = battle.party[slot]
        yield offer(OfferKind.SWITCH, f"switch to {pokemon.species.name}", Switch(slot), str(pokemon))
    for item in battle.bag:
        spared = not is_ordinary_ball(ctx, item) if item.price else ctx.permissions.lacking_to_spend(item)
        if item.kind is ItemKind.BALL and battle.can_catch and not spared:
            yield offer(OfferKind.ITEM, f"throw {item.name}", UseItem(item))
        elif item.kind is ItemKind.BOOST:
            yield offer(OfferKind.ITEM, f"use {item.name}", UseItem(item))
        for slot, pokemon in enumerate(battle.party):
            if _helps(item, pokemon) and (pokemon.hp or slot not in battle.barred_slots):
                yield offer(OfferKind.MEDICINE, f"use {item.name} on {pokemon.species.name}", UseItem(item, slot))
    if battle.kind is not BattleKind.TRAINER and not battle.me.cornered:
        yield offer(OfferKind.RUN, "run", Run())


def _about(move: Move) -> str:
    return f"{move.type}, power {move.power}" if move.power else f"{move.type}, no damage"


def _wares(ctx: MissionContext, stock: Sequence[Item]) -> Iterator[Offer]:
    game = ctx.game
    bag, money = game.bag(), game.money()
    for item in stock:
        for count in _LOTS if item in bag or game.bag_room() else ():
            if (price := count * item.price) <= money and bag.get(item, 0) + count <= game.limits.stack:
                key = f"buy {count} {item.name}"
                yield Offer(OfferKind.BUY, key, partial(game.buy, item, count), (item, count), f"¥{price}")
    for item, count in bag.items():
        if item.kind is ItemKind.TREASURE and ctx.permissions.toss:
            yield Offer(OfferKind.SELL, f"sell {item.name}", partial(game.sell, item, count), (item, count))
    yield Offer(OfferKind.CANCEL, "leave the shop", game.cancel)

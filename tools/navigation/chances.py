"""The estimated chance of beating a trainer."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import prod

from ledgehop.core.battle import Fighter
from ledgehop.core.dex import REFILLS, ItemKind, Stat, Stats, Status
from ledgehop.core.game import Readings
from ledgehop.core.maps import Thing
from ledgehop.core.state import Bag, KnownMove, Pokemon
from ledgehop.tools.autobattle import win_chance
from ledgehop.tools.autobattle.forecast import contenders, outlook
from ledgehop.tools.autobattle.prospects import chance_against_pair, chance_in_a_row
from ledgehop.tools.autobattle.rehearsal import Opponent, survival_chance
from ledgehop.tools.dialogue.context import MissionContext
from ledgehop.tools.dialogue.spending import spendable
from ledgehop.tools.pathfinding.destinations import Destination

__all__ = [
    "SAFE_CHANCE",
    "between_battles",
    "chance_against",
    "chance_against_all",
    "chance_on_the_way",
    "chance_once_grown",
    "fighters_chance",
    "is_carefree",
    "is_likely_to_need_a_potion",
    "may_be_cornered",
    "safe_chance",
    "turns_lost_to_pp",
    "wanted_chance",
]

SAFE_CHANCE = 0.95
_SAFE_FROM_DEATH, _READY_FOR_ONE, _READY_FOR_MANY = 0.99, 0.995, 0.96
"""Where faints are final. Training goes beyond what is safe, so that the next trainer does not call for more."""
_LIKELY_POTION, _HEAVY_SHARE = 0.5, 0.45
"""The potions to expect, and the share of its HP. Bad luck easily doubles the damage."""


def safe_chance(ctx: MissionContext) -> float:
    """From which a trainer is fought without a second thought."""
    return _SAFE_FROM_DEATH if ctx.rulebook.faints_are_final else SAFE_CHANCE


def is_carefree(ctx: MissionContext) -> bool:
    """Whether a lost fight would cost nothing but time."""
    return ctx.permissions.own_game and not ctx.rulebook.faints_are_final


def may_be_cornered(ctx: MissionContext) -> bool:
    """Whether a defeat would leave somebody out who may not fight, and who may not pass a turn with an item either."""
    wasted = (item for item in ctx.game.dex.items if item.kind in (ItemKind.BALL, ItemKind.FLUTE))
    return bool(ctx.rulebook.barred_slots(ctx.game.party())) and not any(map(ctx.rulebook.allows_item, wasted))


def wanted_chance(ctx: MissionContext, trainers: Sequence[Thing], asked: float) -> float:
    """What to train for, if a goal asks for this chance."""
    if not ctx.permissions.reloads and may_be_cornered(ctx):
        asked = max(asked, SAFE_CHANCE)
    least = _READY_FOR_MANY if len(trainers) > 1 else _READY_FOR_ONE
    return max(asked, least) if ctx.rulebook.faints_are_final else asked


def between_battles(ctx: MissionContext) -> Bag:
    """The medicine that can be counted on there. A policy that prescribes its own gets no ether from the bot."""
    own_medicine = ctx.policy_for("medicine").overrides("medicine")
    return {item: count for item, count in spendable(ctx).items() if not (own_medicine and item.kind in REFILLS)}


def chance_against(
    game: Readings, trainer: Thing, *, rested: bool = False, slots: Sequence[int] | None = None, bag: Bag | None = None
) -> float:
    """As the party is, or after a rest, and with its own bag or another. Without `slots`, its strongest count."""
    party = [
        _rested(game, pokemon, fighter) if rested else fighter
        for slot, (pokemon, fighter) in enumerate(zip(game.party(), game.fighters(), strict=True))
        if pokemon.playable and (slots is None or slot in slots)
    ]
    trainer_class = trainer.trainer[0] if trainer.trainer else None
    counted = None if slots is None else range(len(party))
    bag = game.bag() if bag is None else bag
    chance = win_chance(game.rules, party, game.team(trainer), bag, trainer_class, slots=counted)
    strong = [party[at] for at in counted or contenders(party) if party[at].hp]
    if trainer.double and len(strong) == 1:
        return min(chance, chance_against_pair(game.rules, strong[0], game.team(trainer), bag, trainer_class))
    return chance


def fighters_chance(ctx: MissionContext, trainer: Thing, *, rested: bool = False, bag: Bag | None = None) -> float:
    """With those whom the run's policy wants to fight, and as far as its challenges allow them and the bag's items.

    Where faints are final, this and the chances below are those of winning with no faint.
    """
    usable = ctx.battle_bag() if bag is None else ctx.rulebook.usable(bag)
    if ctx.rulebook.faints_are_final:
        return _without_a_faint(ctx, ctx.game.party(), [trainer], usable, rested=rested)
    return chance_against(ctx.game, trainer, rested=rested, slots=ctx.chosen_fighters(), bag=usable)


def is_likely_to_need_a_potion(ctx: MissionContext, trainer: Thing) -> bool:
    """Whether the main fighter, as it is, would take one during the battle, or come close to that."""
    game, fighter = ctx.game, ctx.game.fighters()[ctx.fighters()[0]]
    if not fighter.hp or fighter.hp == fighter.max_hp or not (team := game.team(trainer)):
        return False
    ahead = outlook(game.rules, fighter, team, ctx.battle_bag(), trainer.trainer and trainer.trainer[0])
    least = min(
        (min(item.power, fighter.max_hp) for item in ctx.battle_bag() if item.kind is ItemKind.POTION), default=0
    )
    fills_up = 2 * (fighter.max_hp - fighter.hp) >= least  # or most of a potion would be wasted
    return fills_up and (ahead.potions > _LIKELY_POTION or ahead.damage > _HEAVY_SHARE * fighter.hp)


def turns_lost_to_pp(ctx: MissionContext, trainer: Thing) -> float:
    """By how many the battle is expected to be longer than if the main fighter had all its PP."""
    game, bag, fighter = ctx.game, ctx.battle_bag(), ctx.game.fighters()[ctx.fighters()[0]]
    if not fighter.hp or not (team := game.team(trainer)):
        return 0.0

    def turns(me: Fighter) -> float:
        """A one-hit move counts only after an X Accuracy, which takes a turn."""
        starts = [(0, me), *((1, game.rules.after_item(me, item)) for item in bag if item.stat is Stat.ACCURACY)]
        trainer_class = trainer.trainer and trainer.trainer[0]
        return min(delay + outlook(game.rules, each, team, bag, trainer_class).turns for delay, each in starts)

    return turns(fighter) - turns(fighter._replace(moves=_refilled(fighter.moves)))


def chance_against_all(ctx: MissionContext, trainers: Iterable[Thing], bag: Bag | None = None) -> float:
    """Of beating every one, each after a rest. The league gives none, so there the wear adds up."""
    usable = ctx.battle_bag() if bag is None else ctx.rulebook.usable(bag)
    if ctx.rulebook.faints_are_final:
        return _without_a_faint(ctx, ctx.game.party(), list(trainers), usable)
    league, others = _league_and_others(ctx.game, list(trainers))
    chance = prod(fighters_chance(ctx, trainer, rested=True, bag=bag) for trainer in others)
    if not league:
        return chance
    game, entering = ctx.game, ctx.game.fighters()
    party = [_rested(game, game.party()[slot], entering[slot]) for slot in ctx.fighters()]
    return chance * chance_in_a_row(game.rules, party, _opponents(game, league), usable, bag or game.bag())


def chance_once_grown(ctx: MissionContext, trainers: Iterable[Thing], slot: int, levels: int) -> float:
    """Of beating every one, if a member had so many more levels."""
    game, party, bag = ctx.game, list(ctx.game.party()), ctx.battle_bag()
    share = 1 + levels / party[slot].level
    stats = Stats(*(int(stat * share) for stat in party[slot].stats))
    party[slot] = replace(party[slot], level=party[slot].level + levels, stats=stats)
    if ctx.rulebook.faints_are_final:
        return _without_a_faint(ctx, party, list(trainers), bag)
    members = zip(party, game.fighters(), strict=True)
    able = [_rested(game, *pair) for pair in members if pair[0].playable and ctx.rulebook.allows_fighter(pair[0])]
    return prod(
        win_chance(game.rules, able, game.team(each), bag, each.trainer and each.trainer[0]) for each in trainers
    )


def chance_on_the_way(ctx: MissionContext, destination: Destination) -> float:
    """Of beating every trainer who stands before a destination, each after a rest."""
    before = (trainer for trainer in ctx.router.challengers(destination) if trainer not in destination.things)
    return chance_against_all(ctx, before)


def _without_a_faint(
    ctx: MissionContext, party: Sequence[Pokemon], trainers: Sequence[Thing], bag: Bag, *, rested: bool = True
) -> float:
    """The league gives no rest between its members, so they are played as one."""
    game, entering = ctx.game, ctx.game.fighters()
    fighters = [_rested(game, party[at], entering[at]) if rested else entering[at] for at in ctx.fighters(party)]
    league, others = _league_and_others(game, trainers)
    opponents = (_opponents(game, run) for run in (league, *([trainer] for trainer in others)) if run)
    return prod(survival_chance(game.rules, fighters, each, bag, {**between_battles(ctx), **bag}) for each in opponents)


def _league_and_others(game: Readings, trainers: Sequence[Thing]) -> tuple[list[Thing], list[Thing]]:
    rooms = {room for room, _ in game.atlas.league}
    league = [trainer for trainer in trainers if trainer.place.map in rooms]
    return league, [trainer for trainer in trainers if trainer not in league]


def _opponents(game: Readings, trainers: Iterable[Thing]) -> list[Opponent]:
    return [Opponent(game.team(trainer), trainer.trainer and trainer.trainer[0]) for trainer in trainers]


def _refilled(moves: Iterable[KnownMove]) -> tuple[KnownMove, ...]:
    return tuple(KnownMove(move, max(pp, move.pp)) for move, pp in moves)


def _rested(game: Readings, pokemon: Pokemon, fighter: Fighter) -> Fighter:
    moves = _refilled(pokemon.moves)
    return game.rules.enter(replace(pokemon, hp=pokemon.max_hp, status=Status.OK, moves=moves), fighter.badged)

"""What a Pokémon could become, and how several would do together against a trainer."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from ledgehop.core.battle import Fighter, Rules
from ledgehop.core.dex import Dex, Item, Move, Stats, Status
from ledgehop.core.state import KnownMove, Pokemon
from ledgehop.tools.autobattle.forecast import outlook
from ledgehop.tools.autobattle.movesets import best_lesson, with_move
from ledgehop.tools.autobattle.prospects import win_chance

__all__ = ["Opposition", "grown", "rested", "taught", "team_chance"]

_BACKUP_WEIGHTS = (1.0, 0.5)
"""The second and the third best find the potions ever more used up. The rest are not counted on."""
_RELAY_SHARE = 0.2
"""What a further member takes off the risk if it could beat each of the foes singly, though not all in a row."""


class Opposition(NamedTuple):
    """A trainer's battle, with the items that may be used in it."""

    foes: tuple[Pokemon, ...]
    trainer_class: int | None
    bag: tuple[tuple[Item, int], ...]


def rested(pokemon: Pokemon) -> Pokemon:
    moves = tuple(KnownMove(move, max(pp, move.pp)) for move, pp in pokemon.moves)
    return replace(pokemon, hp=pokemon.max_hp, status=Status.OK, moves=moves)


@lru_cache(maxsize=4096)
def _a_level_later(rules: Rules, pokemon: Pokemon, forgets: bool) -> Pokemon:
    pokemon = replace(pokemon, level=pokemon.level + 1)
    for level, move in pokemon.species.learnset:
        if level == pokemon.level:
            pokemon = with_move(rules, pokemon, move, forgets=forgets)
    return pokemon


def grown(rules: Rules, dex: Dex, pokemon: Pokemon, level: int, *, evolves: bool, forgets: bool) -> Pokemon:
    """Rested, at a higher level, with the moves and the evolutions that come on the way."""
    later = pokemon = rested(pokemon)
    while later.level < level:
        later = _a_level_later(rules, later, forgets)
        due = (way for way in later.species.evolutions if way.level and way.level <= later.level and not way.needs)
        if evolves and (way := next(due, None)) is not None:
            later = replace(later, species=dex.species[way.into])
    # It stays as far ahead of an ordinary one as it is now.
    before, after = (rules.typical(each.species, each.level).stats for each in (pokemon, later))
    stats = Stats(*(own * new // old for own, old, new in zip(pokemon.stats, before, after, strict=True)))
    return replace(later, stats=stats, hp=stats.hp)


@lru_cache(maxsize=1024)
def taught(rules: Rules, pokemon: Pokemon, machines: frozenset[Move], *, forgets: bool) -> Pokemon:
    """With those of the machines' moves that are worth teaching it."""
    left = sorted(machines & pokemon.species.machines, key=lambda move: move.id)
    while (lesson := best_lesson(rules, [(0, pokemon, move) for move in left])) is not None:
        pokemon = with_move(rules, pokemon, lesson[1], forgets=forgets)
        left.remove(lesson[1])
    return pokemon


def team_chance(rules: Rules, team: Iterable[Fighter], fights: Sequence[Opposition]) -> float:
    """Of winning every fight, each after a rest. A member who can beat none of the foes adds nothing."""
    team = list(team)
    return math.prod(1 - _risk([_showing(rules, member, fight) for member in team]) for fight in fights)


class _Showing(NamedTuple):
    risk: float
    """Alone against all of the foes."""
    reach: float
    """The share of them that it would beat singly, with no item."""


@lru_cache(maxsize=4096)
def _showing(rules: Rules, member: Fighter, fight: Opposition) -> _Showing:
    risk = 1 - win_chance(rules, [member], fight.foes, dict(fight.bag), fight.trainer_class)
    wins = [1 - outlook(rules, member, [foe], {}, fight.trainer_class).risk for foe in fight.foes]
    return _Showing(risk, sum(wins) / max(len(wins), 1))


def _risk(showings: list[_Showing]) -> float:
    if not showings:
        return 1.0
    best, *others = sorted(showings, key=lambda each: (each.risk, -each.reach))
    helps = sorted(math.sqrt(each.risk) * (1 - _RELAY_SHARE * each.reach) for each in others)
    return best.risk * math.prod(math.pow(help_, weight) for help_, weight in zip(helps, _BACKUP_WEIGHTS, strict=False))

"""Which moves are worth knowing."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

from ledgehop.core.battle import Rules
from ledgehop.core.dex import Effect, Move, Species, Stat, Status
from ledgehop.core.state import KnownMove, Pokemon, Traits

__all__ = ["best_lesson", "gain_from", "least_useful", "moveset_worth", "slot_to_forget", "wants_refill", "with_move"]

_DRAWBACKS = {
    Effect.CHARGE: 0.4,
    Effect.VANISH: 0.7,
    Effect.RECHARGE: 0.6,
    Effect.RECOIL: 0.8,
    Effect.LOCK_IN: 0.85,
    Effect.EXPLODE: 0.0,
    Effect.RAGE: 0.0,
    Effect.DREAM_EATER: 0.0,
    Effect.ONE_HIT_KO: 0.0,
}
_AMPLE_PP = 15
_SLOTS = 4
_WORTH_A_MACHINE, _WORTH_AN_HM = 0.03, 0.09
"""An HM move stays for good, so it has to gain much more."""
_UNDERSTUDY = 0.6
"""What an attack counts for beside a stronger one of its type."""


@lru_cache(maxsize=512)
def _punch(rules: Rules, species: Species, move: Move) -> tuple[float, ...]:
    """Its damage against each type, at a middling level."""
    user = rules.enter(rules.typical(species, 50))
    target = user._replace(raw=user.raw._replace(defense=80, special_attack=80, special_defense=80), traits=Traits())
    target = target._replace(stats=target.raw)
    drawback = _DRAWBACKS.get(move.effect, 1.0) * min(move.pp / _AMPLE_PP, 1.0) ** 0.35
    return tuple(drawback * rules.hit(user, target._replace(types=(kind,)), move).mean for kind in rules.types)


def moveset_worth(rules: Rules, species: Species, moves: Sequence[Move]) -> float:
    """The best hit on each type, some of the second best (PP runs out), and a little for useful status moves."""
    worth, punches = 0.0, {move: _punch(rules, species, move) for move in moves}
    for move in sorted(moves, key=lambda move: sum(punches[move])):
        if any(other.type == move.type and sum(punches[other]) > sum(punches[move]) for other in moves):
            punches[move] = tuple([_UNDERSTUDY * damage for damage in punches[move]])
    for hits in zip(*punches.values(), strict=True):
        best, second, *rest = sorted((*hits, 0.0), reverse=True)
        worth += best**0.7 + 0.3 * second**0.7 + 0.05 * sum(rest) ** 0.7
    for move in moves:
        if not move.power:
            boosts = move.stages > 0 and move.stat in (Stat.ATTACK, Stat.SPECIAL)
            worth *= 1.03 if move.inflicts is Status.ASLEEP else 1.015 if boosts or move.effect is Effect.SEED else 1.0
            worth *= 1.005 if move.stages > 0 and move.stat is Stat.SPEED else 1.0
    return worth


def least_useful(rules: Rules, pokemon: Pokemon, new: Move) -> int | None:
    """The slot that is best given up for a new move. None if all are permanent."""
    moves = [known.move for known in pokemon.moves]
    slots = [slot for slot, move in enumerate(moves) if not move.permanent]
    return max(
        slots, key=lambda s: moveset_worth(rules, pokemon.species, [*moves[:s], new, *moves[s + 1 :]]), default=None
    )


def gain_from(rules: Rules, pokemon: Pokemon, new: Move) -> float:
    """By what share a new move would raise the worth of a Pokémon's moves."""
    moves = [known.move for known in pokemon.moves]
    slot = len(moves) if len(moves) < _SLOTS else least_useful(rules, pokemon, new)
    if slot is None or new in moves:
        return 0.0
    changed = [*moves[:slot], new, *moves[slot + 1 :]]
    return moveset_worth(rules, pokemon.species, changed) / max(moveset_worth(rules, pokemon.species, moves), 1) - 1


def slot_to_forget(rules: Rules, pokemon: Pokemon, new: Move) -> int | None:
    """As `least_useful`, but None too if the Pokémon is better off without the new move."""
    return least_useful(rules, pokemon, new) if gain_from(rules, pokemon, new) > 0 else None


def with_move(rules: Rules, pokemon: Pokemon, new: Move, *, forgets: bool) -> Pokemon:
    """As it would be once it has been offered a move."""
    moves, learnt = pokemon.moves, KnownMove(new, new.pp)
    if len(moves) < _SLOTS:
        return pokemon if pokemon.knows(new) else replace(pokemon, moves=(*moves, learnt))
    if not forgets or (slot := slot_to_forget(rules, pokemon, new)) is None:
        return pokemon
    return replace(pokemon, moves=(*moves[:slot], learnt, *moves[slot + 1 :]))


def wants_refill(move: Move, pp: int, moves: Sequence[Move], *, sure_hits: bool = False) -> bool:
    """Whether it is one of the strongest attacks, and half spent. A one-hit move counts if it can be made sure."""
    strong = 3 * move.power >= 2 * max(each.power for each in moves) > 0
    return 2 * pp < move.pp and (sure_hits if move.effect is Effect.ONE_HIT_KO else strong)


def best_lesson(rules: Rules, lessons: Iterable[tuple[int, Pokemon, Move]]) -> tuple[int, Move] | None:
    """Of some pupils, each with its slot and a machine's move: the one that gains most, if that is worth a machine."""
    gains = {
        (slot, move): gain_from(rules, pupil, move) - (_WORTH_AN_HM if move.permanent else _WORTH_A_MACHINE)
        for slot, pupil, move in lessons
    }
    return max((lesson for lesson in gains if gains[lesson] > 0), key=gains.__getitem__, default=None)

"""Whether an area's one encounter is worth the balls."""

from collections.abc import Callable

from ledgehop.core.battle import BattleKind, BattleState
from ledgehop.core.dex import Species
from ledgehop.tools.autobattle.catching import throwable
from ledgehop.tools.dialogue.context import MissionContext
from ledgehop.tools.dialogue.spending import is_ordinary_ball

__all__ = ["is_of_use", "is_worth_its_chance"]

_FIELD_MOVES = ("Cut", "Fly", "Surf", "Strength")
_CARRIERS = 2
"""For each move: one, and one to take its place."""
_SMALLEST_TEAM = 3
_RESERVE_SHARE = 0.6
"""Of the strongest member's level. One so far along needs little training to be of help."""
_FAIR_THROW = 0.1


def is_worth_its_chance(ctx: MissionContext, state: BattleState, met: Species) -> bool:
    """Whether a wild Pokémon is the only one to be had here, and could serve the team or carry an HM."""
    game = ctx.game
    if not met.playable or not ctx.rulebook.is_only_chance(met, game.atlas.areas[game.position().map]):
        return False
    if state.kind is BattleKind.SAFARI:  # the balls are free
        return state.can_catch
    balls = (ball for ball in throwable(state, None) if is_ordinary_ball(ctx, ball))
    if not any(state.rules.catch_chance(state.foe, ball) >= _FAIR_THROW for ball in balls):
        return False
    return state.foe.level >= _RESERVE_SHARE * max(member.level for member in state.party) or is_of_use(ctx)(met)


def is_of_use(ctx: MissionContext) -> Callable[[Species], bool]:
    """A test of whether the player is short of such a one: of a carrier, or of any Pokémon at all."""
    game, dex = ctx.game, ctx.game.dex
    everyone = (*game.party(), *(pokemon for box in game.boxes() for pokemon in box))
    living = [each.species for each in everyone if each.playable and ctx.rulebook.allows_member(each)]
    moves = [move for move in dex.moves if move.name in _FIELD_MOVES]
    scarce = {move for move in moves if sum(move in species.machines for species in living) < _CARRIERS}

    def grown(species: Species) -> list[Species]:
        return [species, *dex.descendants(species, lambda way: way.level)]

    lacking = {move for move in scarce if not any(move in later.machines for each in living for later in grown(each))}
    return lambda species: (
        len(living) < _SMALLEST_TEAM
        or not scarce.isdisjoint(species.machines)
        or any(not lacking.isdisjoint(later.machines) for later in grown(species))
    )

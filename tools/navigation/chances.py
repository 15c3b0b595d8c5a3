"""The estimated chance of beating a trainer."""

from collections.abc import Sequence
from dataclasses import replace

from ledgehop.core.battle import Fighter
from ledgehop.core.dex import Status
from ledgehop.core.game import Readings
from ledgehop.core.maps import Thing
from ledgehop.core.state import KnownMove, Pokemon
from ledgehop.tools.autobattle import win_chance
from ledgehop.tools.dialogue.context import MissionContext

__all__ = ["chance_against", "fighters_chance"]


def chance_against(
    game: Readings, trainer: Thing, *, rested: bool = False, slots: Sequence[int] | None = None
) -> float:
    """As the party is, or after a rest. Without `slots`, its strongest members are counted on."""
    party = [
        _rested(game, pokemon, fighter) if rested else fighter
        for slot, (pokemon, fighter) in enumerate(zip(game.party(), game.fighters(), strict=True))
        if pokemon.playable and (slots is None or slot in slots)
    ]
    trainer_class = trainer.trainer[0] if trainer.trainer else None
    counted = None if slots is None else range(len(party))
    return win_chance(game.rules, party, game.team(trainer), game.bag(), trainer_class, slots=counted)


def fighters_chance(ctx: MissionContext, trainer: Thing, *, rested: bool = False) -> float:
    """With those whom the run's policy wants to fight."""
    chosen = ctx.policy_for("fighters").overrides("fighters")
    return chance_against(ctx.game, trainer, rested=rested, slots=ctx.fighters() if chosen else None)


def _rested(game: Readings, pokemon: Pokemon, fighter: Fighter) -> Fighter:
    moves = tuple(KnownMove(move, max(pp, move.pp)) for move, pp in pokemon.moves)
    return game.rules.enter(replace(pokemon, hp=pokemon.max_hp, status=Status.OK, moves=moves), fighter.badged)

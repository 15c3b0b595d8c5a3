"""Teaching the bag's TMs and HMs to those who gain most by them."""

from collections.abc import Collection

from ledgehop.core.dex import Move
from ledgehop.core.state import Pokemon
from ledgehop.tools.autobattle.movesets import best_lesson
from ledgehop.tools.dialogue.context import MissionContext
from ledgehop.tools.menus.party import has_room_for, teach
from ledgehop.tools.menus.visits import one_visit

__all__ = ["machine_moves", "next_lesson", "teach_best_moves"]


def machine_moves(ctx: MissionContext) -> list[Move]:
    """Of the bag's machines that the run may spend."""
    return [item.move for item in ctx.game.bag() if item.move and not ctx.permissions.lacking_to_spend(item)]


def next_lesson(ctx: MissionContext, slots: Collection[int]) -> tuple[int, Move] | None:
    party, moves = ctx.game.party(), machine_moves(ctx)
    lessons = (
        (slot, party[slot], move)
        for slot in sorted(slots)
        for move in moves
        if has_room_for(ctx, party[slot], move) and _is_welcome(ctx, party[slot], move)
    )
    return best_lesson(ctx.game.rules, lessons)


def teach_best_moves(ctx: MissionContext, slots: Collection[int]) -> None:
    with one_visit(ctx):
        while (lesson := next_lesson(ctx, slots)) is not None:
            teach(ctx, *lesson)


def _is_welcome(ctx: MissionContext, pokemon: Pokemon, move: Move) -> bool:
    has_a_say = (
        ctx.policy_for("move_to_forget").overrides("move_to_forget") and len(pokemon.moves) == ctx.game.limits.moves
    )
    return not has_a_say or ctx.ask("move_to_forget", ctx.game.rules, pokemon, move) is not None

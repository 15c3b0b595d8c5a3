"""Using the bag's medicine on the Pokémon who do the fighting."""

from collections.abc import Sequence

from ledgehop.core.dex import Effect, Item, ItemKind, Move, Stat
from ledgehop.core.state import KnownMove, Pokemon
from ledgehop.tools.dialogue.context import MissionContext
from ledgehop.tools.dialogue.spending import spendable
from ledgehop.tools.menus.bag import of_kind
from ledgehop.tools.menus.party import use_item
from ledgehop.tools.menus.visits import one_visit

__all__ = ["attacks_left", "cure", "low_on_pp", "patch_up", "refills", "restore_pp"]


def attacks_left(pokemon: Pokemon, *, rested: bool = False) -> int:
    """The PP of its moves that do damage."""
    return sum(move.pp if rested else pp for move, pp in pokemon.moves if move.power)


def low_on_pp(pokemon: Pokemon, uses: int) -> bool:
    """Whether it has at most so many attacks left, and a rest would give it more."""
    return attacks_left(pokemon) <= uses and any(move.power and pp < move.pp for move, pp in pokemon.moves)


def _to_spend(ctx: MissionContext, kind: ItemKind) -> list[Item]:
    allowed = spendable(ctx)
    return [item for item in of_kind(ctx, kind) if item in allowed]


def patch_up(ctx: MissionContext, health: float) -> None:
    """Give the fighters what the policy prescribes, to cure them and bring them to so much health."""
    game = ctx.game
    with one_visit(ctx):
        for slot in sorted(ctx.fighters()):
            for _ in range(game.limits.stack if game.party()[slot].playable else 0):
                pokemon, bag = game.party()[slot], spendable(ctx)
                if (item := ctx.ask("medicine", pokemon, bag, health)) is not None and item in bag:
                    use_item(ctx, item, slot)
                if game.party()[slot] == pokemon:
                    break


def cure(ctx: MissionContext) -> None:
    """Only cure their ailments."""
    patch_up(ctx, 0.0)


def refills(ctx: MissionContext) -> list[Item]:
    """One entry for each ether and elixir that may be used, in the order of use."""
    kinds = [*_to_spend(ctx, ItemKind.ETHER), *_to_spend(ctx, ItemKind.ELIXIR)]
    return [item for item in kinds for _ in range(ctx.game.bag()[item])]


def _is_mainstay(ctx: MissionContext, move: Move, moves: Sequence[KnownMove]) -> bool:
    if move.effect is Effect.ONE_HIT_KO:
        return any(item.stat is Stat.ACCURACY for item in ctx.battle_bag())
    return 3 * move.power >= 2 * max(known.move.power for known in moves) > 0


def restore_pp(ctx: MissionContext) -> None:
    """Refill their strongest attacks where these are half spent, the main fighter's first, as far as the bag allows."""
    if ctx.policy_for("medicine").overrides("medicine"):  # it has had its say on every item
        return
    with one_visit(ctx):
        for slot in (slot for slot in ctx.fighters() if ctx.game.party()[slot].playable):
            for move_slot in range(len(ctx.game.party()[slot].moves)):
                moves = ctx.game.party()[slot].moves
                move, pp = moves[move_slot]
                if 2 * pp < move.pp and _is_mainstay(ctx, move, moves) and (left := refills(ctx)):
                    use_item(ctx, left[0], slot, move_slot if left[0].kind is ItemKind.ETHER else None)

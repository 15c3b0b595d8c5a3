"""Using the bag's medicine on the Pokémon who do the fighting."""

from ledgehop.core.dex import REFILLS, Item, ItemKind, Stat
from ledgehop.core.state import Pokemon
from ledgehop.tools.autobattle.movesets import wants_refill
from ledgehop.tools.dialogue.context import MissionContext
from ledgehop.tools.dialogue.spending import spendable
from ledgehop.tools.menus.bag import of_kind
from ledgehop.tools.menus.party import use_item
from ledgehop.tools.menus.visits import one_visit

__all__ = ["attacks_left", "cure", "has_refills", "low_on_pp", "patch_up", "restore_pp"]


def attacks_left(pokemon: Pokemon, *, rested: bool = False) -> int:
    """The PP of its moves that do damage."""
    return sum(move.pp if rested else pp for move, pp in pokemon.moves if move.power)


def low_on_pp(pokemon: Pokemon, uses: int) -> bool:
    """Whether it has at most so many attacks left, and a rest would give it more."""
    return attacks_left(pokemon) <= uses and any(move.power and pp < move.pp for move, pp in pokemon.moves)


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


def _refills(ctx: MissionContext) -> list[Item]:
    """One entry for each ether and elixir that may be used, in the order of use."""
    allowed = spendable(ctx)
    return [item for kind in REFILLS for item in of_kind(ctx, kind) for _ in range(allowed.get(item, 0))]


def has_refills(ctx: MissionContext, beyond: int) -> bool:
    return len(_refills(ctx)) > beyond


def restore_pp(ctx: MissionContext, keep: int = 0) -> None:
    """Refill their strongest attacks where these are half spent, the main fighter's first. `keep` refills stay."""
    if ctx.policy_for("medicine").overrides("medicine"):  # it has had its say on every item
        return
    sure_hits = any(item.stat is Stat.ACCURACY for item in ctx.battle_bag())
    with one_visit(ctx):
        for slot in (slot for slot in ctx.fighters() if ctx.game.party()[slot].playable):
            moves = [known.move for known in ctx.game.party()[slot].moves]
            for move_slot, move in enumerate(moves):
                pp = ctx.game.party()[slot].moves[move_slot].pp
                if wants_refill(move, pp, moves, sure_hits=sure_hits) and len(left := _refills(ctx)) > keep:
                    use_item(ctx, left[0], slot, move_slot if left[0].kind is ItemKind.ETHER else None)

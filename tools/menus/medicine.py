"""Using the bag's medicine on the Pokémon who do the fighting."""

from ledgehop.core.dex import Item, ItemKind
from ledgehop.core.state import Pokemon
from ledgehop.tools.autobattle import contenders
from ledgehop.tools.dialogue.context import MissionContext
from ledgehop.tools.dialogue.spending import spendable
from ledgehop.tools.menus.bag import of_kind
from ledgehop.tools.menus.party import use_item

__all__ = ["cure", "low_on_pp", "patch_up", "restore_pp"]


def low_on_pp(pokemon: Pokemon, uses: int) -> bool:
    """Whether it has at most so many attacks left, and a rest would give it more."""
    attacks = [known for known in pokemon.moves if known.move.power]
    return sum(pp for _, pp in attacks) <= uses and any(pp < move.pp for move, pp in attacks)


def _patients(ctx: MissionContext) -> list[int]:
    party = ctx.game.party()
    return [slot for slot in contenders(party) if party[slot].playable]


def _to_spend(ctx: MissionContext, kind: ItemKind) -> list[Item]:
    allowed = spendable(ctx)
    return [item for item in of_kind(ctx, kind) if item in allowed]


def patch_up(ctx: MissionContext, health: float) -> None:
    """Revive them, cure them and bring them to so much health, as far as the bag allows."""
    game = ctx.game
    for slot in _patients(ctx):
        if health and not game.party()[slot].hp and (revives := _to_spend(ctx, ItemKind.REVIVE)):
            use_item(ctx, revives[0], slot)
        for _ in range(game.limits.stack):
            pokemon = game.party()[slot]
            potions = _to_spend(ctx, ItemKind.POTION)
            # A flute wakes a Pokémon only in battle.
            cures = [
                item for item in spendable(ctx) if pokemon.status in item.cures and item.kind is not ItemKind.FLUTE
            ]
            if pokemon.hp and pokemon.health < health and potions:
                enough = (potion for potion in potions if potion.power >= 0.7 * (pokemon.max_hp - pokemon.hp))
                use_item(ctx, next(enough, potions[-1]), slot)
            elif pokemon.hp and cures:
                use_item(ctx, min(cures, key=lambda item: item.price), slot)
            if game.party()[slot] == pokemon:
                break


def cure(ctx: MissionContext) -> None:
    """Only cure their ailments."""
    patch_up(ctx, 0.0)


def restore_pp(ctx: MissionContext) -> None:
    """Refill their strongest attacks where these are nearly spent, as far as the bag allows."""
    for slot in _patients(ctx):
        for move_slot in range(len(ctx.game.party()[slot].moves)):
            moves = ctx.game.party()[slot].moves
            move, pp = moves[move_slot]
            refills = [*_to_spend(ctx, ItemKind.ETHER), *_to_spend(ctx, ItemKind.ELIXIR)]
            if refills and pp <= move.pp // 4 and 3 * move.power >= 2 * max(known.move.power for known in moves) > 0:
                use_item(ctx, refills[0], slot, move_slot if refills[0].kind is ItemKind.ETHER else None)

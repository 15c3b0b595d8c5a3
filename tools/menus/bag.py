"""Keeping room in the bag."""

from collections.abc import Collection

from ledgehop.core.dex import REFILLS, Effect, Item, ItemKind
from ledgehop.core.errors import GoalFailed
from ledgehop.core.maps import Role
from ledgehop.tools.dialogue.context import MissionContext
from ledgehop.tools.menus.party import main_fighter, use_item
from ledgehop.tools.menus.visits import finish_step, one_visit

__all__ = ["BagFull", "make_room", "of_kind", "usefulness"]

_WEIGHTS = {ItemKind.POTION: 3.0, ItemKind.REVIVE: 3.0, ItemKind.BOOST: 3.0, ItemKind.BALL: 2.0, ItemKind.STONE: 0.3}
_PRICELESS = 5000
_STRONG_ATTACK = 90


class BagFull(GoalFailed):
    def __init__(self, slots: int, keep: Collection[Item] = ()) -> None:
        super().__init__("the bag is full, and nothing in it may be thrown away")
        self.slots, self.keep = slots, keep


def of_kind(ctx: MissionContext, kind: ItemKind) -> list[Item]:
    """What the bag holds of a kind, weakest first."""
    return sorted((item for item in ctx.game.bag() if item.kind is kind), key=lambda item: (item.power, item.price))


def usefulness(ctx: MissionContext, item: Item) -> float:
    """Roughly what a stack is worth to the run, in money."""
    worth = (item.price or 20 * _PRICELESS) * ctx.game.bag()[item]
    if item.move is not None:  # the few strong, sure attacks are worth keeping for a later pupil
        move = item.move
        strong = move.power * move.accuracy >= _STRONG_ATTACK and move.effect is Effect.NONE
        return _PRICELESS if strong else worth * 0.02
    if item.kind in REFILLS:
        return _PRICELESS / 2 * ctx.game.bag()[item]
    return worth * _WEIGHTS.get(item.kind, 1.0)


def make_room(ctx: MissionContext, slots: int = 1, keep: Collection[Item] = ()) -> None:
    """Use up what can be used, then throw away what is worth least."""
    game = ctx.game
    if game.bag_room() < slots and not ctx.permissions.toss:
        raise BagFull(slots, keep)
    kept = [*keep, *(item for item in game.bag() if _is_saved_up(ctx, item))]
    with one_visit(ctx):
        for item in [*of_kind(ctx, ItemKind.VITAMIN), *of_kind(ctx, ItemKind.CANDY)]:
            for _ in range(game.bag()[item] if game.bag_room() < slots and item not in kept else 0):
                use_item(ctx, item, main_fighter(ctx))
        spare = (item for item in game.bag() if not item.essential and not item.pocket and item not in kept)
        for item in sorted(spare, key=lambda item: (item in ctx.named, usefulness(ctx, item))):
            if game.bag_room() < slots and not ctx.permissions.lacking_to_spend(item):
                ctx.note("toss", item=item.name, quantity=game.bag()[item])
                game.toss(item, game.bag()[item])
                finish_step(ctx)
    if game.bag_room() < slots:
        raise BagFull(slots, keep)


def _is_saved_up(ctx: MissionContext, item: Item) -> bool:
    """A stone that money does not buy back or, for the Pokédex, any stone or candy. These go to the PC instead.

    So do candies under a level cap, which they might take the fighter past.
    """
    leaders = ctx.game.atlas.things(Role.LEADER) if item.kind is ItemKind.CANDY else ()
    if any(ctx.rulebook.level_cap(leader) is not None for leader in leaders):
        return True
    if ctx.intent.collecting:
        return item.kind in (ItemKind.STONE, ItemKind.CANDY)
    return item.kind is ItemKind.STONE and not item.price

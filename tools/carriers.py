"""Getting what a blocked way lacks: someone for each HM, a drink for a guard, a fee."""

from collections.abc import Iterable, Sequence
from functools import partial

from ledgehop.core.conditions import Condition, FieldMoveCondition, ItemCondition, MoneyCondition
from ledgehop.core.dex import Move
from ledgehop.core.errors import GoalFailed
from ledgehop.tools.context import MissionContext
from ledgehop.tools.destinations import Destination
from ledgehop.tools.hunting import catch
from ledgehop.tools.prizes import earn
from ledgehop.tools.shopping import buy, open_shops
from ledgehop.tools.storage import make_party_room, withdraw

__all__ = ["provide", "recruit", "recruitable"]


def recruitable(ctx: MissionContext, missing: Iterable[Condition]) -> Move | None:
    """The first missing field move for which only a Pokémon is lacking: the player has its HM and its badge."""
    game = ctx.game
    for need in missing:
        if isinstance(need, FieldMoveCondition) and game.may_use(need.move) and not need.holds(game):
            move = game.dex.moves[need.move]
            if game.dex.machine(move) in game.bag():
                return move
    return None


def provide(ctx: MissionContext, missing: Sequence[Condition]) -> bool:
    """Get one thing that a way lacks, if it is to be had: a carrier, an item from a shop, or a fee."""
    game = ctx.game
    if (move := recruitable(ctx, missing)) is not None:
        recruit(ctx, move)
        return True
    for need in (leaf for condition in missing[:1] for leaf in condition.leaves() if not leaf.holds(game)):
        if isinstance(need, ItemCondition):
            item = game.dex.items[need.item]
            sellers = Destination.nearest("a shop", (clerk for clerk in open_shops(ctx) if item in clerk.stock))
            if sellers.things and ctx.router.plan(sellers) is not None:
                earn(ctx, partial(MoneyCondition(item.price * need.quantity).holds, game))
                buy(ctx, {item: need.quantity})
                return True
        elif isinstance(need, MoneyCondition):
            earn(ctx, partial(need.holds, game))
            return need.holds(game)
    return False


def recruit(ctx: MissionContext, move: Move) -> None:
    """Bring someone who can learn a move into the party: from the current box, or else from the wild."""
    able = [species for species in ctx.game.dex.species if move in species.machines]
    if not able:
        raise GoalFailed(f"no Pokémon learns {move.name} from a machine")
    stored = next((species for species in ctx.game.box() if species in able), None)
    if stored is not None:
        withdraw(ctx, stored)
    else:
        make_party_room(ctx)
        catch(ctx, able)

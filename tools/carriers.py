"""Having someone in the party for each HM."""

from collections.abc import Iterable

from ledgehop.core.conditions import Condition, FieldMoveCondition
from ledgehop.core.dex import Move
from ledgehop.core.errors import GoalFailed
from ledgehop.tools.context import MissionContext
from ledgehop.tools.hunting import catch
from ledgehop.tools.storage import make_party_room, withdraw

__all__ = ["recruit", "recruitable"]


def recruitable(ctx: MissionContext, missing: Iterable[Condition]) -> Move | None:
    """The first missing field move for which only a Pokémon is lacking: the player has its HM and its badge."""
    game = ctx.game
    for need in missing:
        if isinstance(need, FieldMoveCondition) and game.may_use(need.move) and not need.holds(game):
            move = game.dex.moves[need.move]
            if game.dex.machine(move) in game.bag():
                return move
    return None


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

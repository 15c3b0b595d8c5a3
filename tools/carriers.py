"""Having someone in the party for each HM."""

from ledgehop.core.dex import Move
from ledgehop.core.errors import GoalFailed
from ledgehop.tools.context import MissionContext
from ledgehop.tools.hunting import catch
from ledgehop.tools.storage import make_party_room, withdraw

__all__ = ["recruit"]


def recruit(ctx: MissionContext, move: Move) -> None:
    """Bring someone who can learn a move into the party: from the PC, or else from the wild."""
    able = [species for species in ctx.game.dex.species if move in species.machines]
    if not able:
        raise GoalFailed(f"no Pokémon learns {move.name} from a machine")
    stored = next((species for species in ctx.game.stored_pokemon() if species in able), None)
    if stored is not None:
        withdraw(ctx, stored)
    else:
        make_party_room(ctx)
        catch(ctx, able)

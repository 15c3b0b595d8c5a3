"""Having someone in the party for each HM."""

from ledgehop.core.dex import Move
from ledgehop.core.errors import GoalFailed
from ledgehop.core.maps import Area, Habitat
from ledgehop.tools.context import MissionContext
from ledgehop.tools.hunting import catch
from ledgehop.tools.storage import make_party_room, withdraw

__all__ = ["recruit"]


def recruit(ctx: MissionContext, move: Move, *others: Move, area: Area | None = None) -> None:
    """Bring someone who can learn one of some moves into the party: from the PC, or else from the wild.

    The hunt is in `area` if such a Pokémon lives in its grass, and else wherever it is quickest.
    """
    able = [species for species in ctx.game.dex.species if any(each in species.machines for each in (move, *others))]
    if not able:
        raise GoalFailed(f"no Pokémon learns {move.name} from a machine")
    stored = next((species for species in ctx.game.stored_pokemon() if species in able), None)
    if stored is not None:
        withdraw(ctx, stored)
        return
    make_party_room(ctx)
    if area is not None and any(each.species in able and each.habitat is Habitat.LAND for each in area.encounters):
        catch(ctx, able, [area], habitat=Habitat.LAND)
    else:
        catch(ctx, able)

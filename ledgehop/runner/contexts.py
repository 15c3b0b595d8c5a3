"""The one place where a context is made."""

from ledgehop.cartridge import Cartridge, Save
from ledgehop.core.game import Readings
from ledgehop.core.permissions import CAREFUL
from ledgehop.tools import Locations, MissionContext

__all__ = ["locations_for", "new_context"]


def new_context(
    cartridge: Cartridge, save: Save | None = None, *, seed: int = 0, starter: str | None = None
) -> MissionContext:
    """Power on, with a save or a blank battery. Close the game's emulator when done."""
    game = cartridge.boot(save)
    ctx = MissionContext(game, locations_for(cartridge, game), seed=seed, starter=starter)
    if save is not None:
        ctx.permissions = CAREFUL
    return ctx


def locations_for(cartridge: Cartridge, game: Readings) -> Locations:
    """The shipped files describe the retail game, so a randomised one goes by its own tables."""
    return Locations.unmapped(game) if cartridge.modified else Locations.load(game)

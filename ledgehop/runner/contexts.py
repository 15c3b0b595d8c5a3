"""The one place where a context is made."""

import os

from ledgehop.cartridge import Cartridge, Save
from ledgehop.core.errors import BadInput
from ledgehop.core.game import Readings
from ledgehop.tools import Locations, MissionContext
from ledgehop.tools.gamedata.location_files import data_folder, users_folder

__all__ = ["locations_for", "new_context"]


def new_context(
    cartridge: Cartridge,
    save: Save | None = None,
    *,
    seed: int = 0,
    starter: str | None = None,
    data: str | os.PathLike[str] | None = None,
    mapped: bool = True,
    clock: int | None = None,
) -> MissionContext:
    """Power on, with a save or a blank battery. Close the game's emulator when done.

    `data` is a folder of a user's probe output. A context that is not `mapped` reads no location files at all.
    """
    game = cartridge.boot(save, clock)
    try:
        locations = locations_for(cartridge, game, data) if mapped else Locations.unmapped(game)
    except BadInput:
        game.clock.emulator.close()
        raise
    return MissionContext(game, locations, seed=seed, starter=starter)


def locations_for(cartridge: Cartridge, game: Readings, data: str | os.PathLike[str] | None = None) -> Locations:
    """The user's files over the shipped ones. Those describe the retail game, so a randomised one goes without them."""
    shipped = [] if cartridge.modified else [data_folder(game.name)]
    return Locations(game.atlas, shipped if data is None else [*shipped, users_folder(data)])

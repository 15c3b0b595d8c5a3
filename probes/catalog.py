"""A game's names, for checking missions with no cartridge."""

from ledgehop.cartridge import Cartridge
from ledgehop.probes.session import open_probe
from ledgehop.tools.gamedata.catalog import Catalog

__all__ = ["read_catalog"]


def read_catalog(cartridge: Cartridge) -> Catalog:
    with open_probe(cartridge) as ctx:
        return ctx.catalog

"""Who lives where."""

from collections.abc import Iterator
from typing import NamedTuple

from ledgehop.core.maps import Encounter, Habitat
from ledgehop.core.names import pair_id
from ledgehop.games.gen3.dex_by_id import DexById
from ledgehop.games.gen3.items import RODS
from ledgehop.games.gen3.profile import Tables
from ledgehop.games.gen3.rom import Rom

_HEADER_BYTES, _END = 20, 0xFF
_PERCENTS = {Habitat.LAND: (20, 20, 10, 10, 10, 10, 5, 5, 4, 4, 1, 1), Habitat.WATER: (60, 30, 5, 4, 1)}
_ROD_PERCENTS = ((70, 30), (60, 20, 20), (40, 40, 15, 4, 1))


class WildTable(NamedTuple):
    encounters: tuple[Encounter, ...]
    rates: dict[Habitat, float]

    def without(self, habitat: Habitat) -> "WildTable":
        """A map may have a table for grass, and no grass."""
        rates = {each: rate for each, rate in self.rates.items() if each is not habitat}
        return WildTable(tuple(each for each in self.encounters if each.habitat is not habitat), rates)


def read_wild(rom: Rom, tables: Tables, by_id: DexById) -> dict[int, WildTable]:
    found: dict[int, WildTable] = {}
    at = tables.wild
    while rom[at] != _END:
        group, number, land, water, fish = rom.unpack("2B2x2I4xI", at)
        listed = {habitat: table for habitat, table in ((Habitat.LAND, land), (Habitat.WATER, water)) if table}
        encounters = [each for habitat, table in listed.items() for each in _encounters(rom, by_id, habitat, table)]
        encounters += _fish(rom, by_id, fish) if fish else ()
        rates = {habitat: _rate(rom[table]) for habitat, table in listed.items()}
        # Any further table of a map, as Altering Cave has, takes a Mystery Gift that was never given out.
        found.setdefault(pair_id(group, number), WildTable(tuple(encounters), rates))
        at += _HEADER_BYTES
    return found


def _rate(percent: int) -> float:
    """Encounters a step, counting the calm steps that follow each."""
    return 1 / (max(8 - percent // 10, 0) + 100 / percent) if percent else 0.0


def _encounters(rom: Rom, by_id: DexById, habitat: Habitat, table: int) -> Iterator[Encounter]:
    percents = _PERCENTS[habitat]
    for (low, high, index), percent in zip(rom.rows("2BH", rom.word(table + 4), len(percents)), percents, strict=True):
        yield Encounter(habitat, by_id.species[index], (low + high) // 2, percent / 100, None, _span(low, high))


def _fish(rom: Rom, by_id: DexById, table: int) -> Iterator[Encounter]:
    shares = [(rod, percent) for rod, percents in zip(RODS, _ROD_PERCENTS, strict=True) for percent in percents]
    for (low, high, index), (rod, percent) in zip(rom.rows("2BH", rom.word(table + 4), 10), shares, strict=True):
        species = by_id.species[index]
        yield Encounter(Habitat.ROD, species, (low + high) // 2, percent / 100, by_id.items[rod], _span(low, high))


def _span(low: int, high: int) -> tuple[int, int]:
    return min(low, high), max(low, high)

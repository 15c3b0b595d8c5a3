"""Who lives where."""

from ledgehop.core.maps import Encounter, Habitat
from ledgehop.games.gen1 import items
from ledgehop.games.gen1.dex_by_id import DexById
from ledgehop.games.gen1.profile import Tables
from ledgehop.games.gen1.rom import Rom

_SLOTS = 10
_SUPER_ROD_ODDS = (102, 76, 51, 27)
"""In 256, for the four slots of a map."""


def read_wild(rom: Rom, tables: Tables, by_id: DexById, number: int) -> tuple[list[Encounter], dict[Habitat, float]]:
    """A map's encounters on land and water, and the chance of one at each step."""
    limits = [-1, *rom.read(tables.wild_slots, 2 * _SLOTS)[::2]]
    at = rom.follow(tables.wild + 2 * number)
    encounters, rates = [], {}
    for habitat in (Habitat.LAND, Habitat.WATER):
        rate, at = rom[at], at + 1
        if rate:
            rates[habitat] = rate / 256
            for slot in range(_SLOTS):
                share = (limits[slot + 1] - limits[slot]) / 256
                encounters.append(Encounter(habitat, by_id.species[rom[at + 1]], rom[at], share))
                at += 2
    return encounters, rates


def read_fish(rom: Rom, tables: Tables, by_id: DexById, number: int) -> list[Encounter]:
    """What each rod brings up from a map's water."""
    pools: dict[int, bytes] = {}
    if tables.old_rod is not None:
        pools[items.OLD_ROD] = rom.read(tables.old_rod, 2)[::-1]
    if tables.good_rod is not None:
        pools[items.GOOD_ROD] = rom.read(tables.good_rod, 4)
    for row in () if tables.super_rod is None else rom.offsets(tables.super_rod, 3):
        if rom[row] == number:
            group = rom.follow(row + 1)
            pools[items.SUPER_ROD] = rom.read(group + 1, 2 * rom[group])
    fish = [
        Encounter(Habitat.ROD, by_id.species[species], level, 2 / len(pool), by_id.items[rod])
        for rod, pool in pools.items()
        for level, species in zip(pool[::2], pool[1::2], strict=True)
    ]
    for slots in () if tables.super_rod_slots is None else rom.rows(tables.super_rod_slots, 9):
        if slots[0] == number:
            fish += [
                Encounter(Habitat.ROD, by_id.species[species], level, odds / 256, by_id.items[items.SUPER_ROD])
                for species, level, odds in zip(slots[1::2], slots[2::2], _SUPER_ROD_ODDS, strict=True)
            ]
    return fish

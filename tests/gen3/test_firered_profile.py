"""FireRed's profile holds together, as far as that can be told with no cartridge."""

from dataclasses import astuple
from itertools import pairwise

import pytest

from ledgehop.games.gen3 import frlg
from ledgehop.games.gen3.frlg.symbols import SYMBOLS, Build
from ledgehop.games.gen3.profile import Site
from ledgehop.games.gen3.ram import WORK_RAM

PROFILE = frlg.profile(Build.FIRERED_1_0)
FAST_RAM = range(0x03000000, 0x03008000)


def test_every_map_and_event_that_it_names_exists():
    maps = {*PROFILE.scripts, *PROFILE.towns, *PROFILE.respawn_cells, *(badge.gym for badge in PROFILE.badges)}
    assert maps <= set(PROFILE.map_names.values())
    assert {event for script in PROFILE.scripts.values() for door in script.doors for event in door.events} <= set(
        PROFILE.events
    )


def test_its_addresses_are_in_ram_and_differ():
    addresses = [address for address in astuple(PROFILE.ram) if address is not None]
    assert all(address in WORK_RAM or address in FAST_RAM for address in addresses)
    assert len(set(addresses)) == len(addresses)


def test_the_pockets_follow_one_another():
    assert all(start + 4 * rows == after for (start, rows), (after, _) in pairwise(PROFILE.save.pockets.values()))


@pytest.mark.parametrize("build", Build)
def test_every_cartridge_has_the_symbols_in_the_same_order(build):
    """All four are linked alike, so this catches a mistyped or misplaced address."""
    rows = sorted(SYMBOLS.values())
    assert all(before[build] < after[build] for before, after in pairwise(rows))
    assert all(abs(row[build] - row[0]) < 0x1000 for row in rows)


@pytest.mark.parametrize("build", Build)
def test_every_cartridge_knows_the_same_screens(build):
    assert list(frlg.profile(build).sites.values()) == list(PROFILE.sites.values())
    assert Site.BAG in PROFILE.sites.values()

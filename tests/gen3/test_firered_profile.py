"""FireRed's profile holds together, as far as that can be told with no cartridge."""

from dataclasses import astuple
from itertools import pairwise

import pytest

from ledgehop.games.gen3 import firered
from ledgehop.games.gen3.profile import Site
from ledgehop.games.gen3.ram import WORK_RAM

PROFILE = firered.profile(0)
FAST_RAM = range(0x03000000, 0x03008000)


def test_every_map_and_event_that_it_names_exists():
    maps = {*PROFILE.scripts, *PROFILE.towns, *PROFILE.other_respawn_cells, *(badge.gym for badge in PROFILE.badges)}
    assert maps <= set(PROFILE.map_names.values())
    assert {event for script in PROFILE.scripts.values() for door in script.doors for event in door.events} <= set(
        PROFILE.events
    )


def test_its_addresses_are_in_ram_and_differ():
    addresses = astuple(PROFILE.ram)
    assert all(address in WORK_RAM or address in FAST_RAM for address in addresses)
    assert len(set(addresses)) == len(addresses)


def test_the_pockets_follow_one_another():
    assert all(start + 4 * rows == after for (start, rows), (after, _) in pairwise(PROFILE.save.pockets.values()))


@pytest.mark.parametrize("table", ["tables", "routines"])
def test_the_second_revision_has_everything_a_little_further_on(table):
    first, second = (astuple(getattr(firered.profile(revision), table)) for revision in (0, 1))
    assert all(0 < after - before <= 0x78 for before, after in zip(first, second, strict=True))


def test_both_revisions_know_the_same_screens():
    first, second = (list(firered.profile(revision).sites.values()) for revision in (0, 1))
    assert first == second
    assert Site.BAG in first

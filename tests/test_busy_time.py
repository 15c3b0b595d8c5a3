"""Timing the next look at Red from its stack."""

import pytest

from ledgehop.games.gen1.profile import Pauses
from ledgehop.games.gen1.red_blue.ram import RAM
from ledgehop.games.gen1.waiting.busy_time import BusyTime

PAUSES = Pauses(counting=(0x1000, 0x1001), printing=0x1002, slow_routines={0x1003: 31, 0x1004: 9})
TEXT_BANK, PROMPT = 0x21, b"\x58"
ROM = bytes(0x4000 * TEXT_BANK) + b"\x80" * 11 + PROMPT


def quiet_frames(*words, waited=0, memory=None):
    stack = b"".join(word.to_bytes(2, "little") for word in words)
    busy_time = BusyTime(PAUSES, RAM, ROM, lambda address: (memory or {}).get(address, 0))
    return busy_time.quiet_frames(stack, frozenset(words), waited)


def test_the_longest_of_a_counted_pause_and_the_slow_routines_is_waited_out():
    assert quiet_frames(0x2000) == 3
    assert quiet_frames(0x1004, 0x1003) == 31
    assert quiet_frames(20, 0, *PAUSES.counting, 0x1004) == 22
    assert quiet_frames(20, 0, *PAUSES.counting, 0x1003) == 31


def test_a_name_is_waited_out_by_its_length():
    assert quiet_frames(0xD009, 0, PAUSES.printing, memory={0xD00A: 0x50}) == 3
    assert quiet_frames(0xD009, 0, PAUSES.printing, memory={0xD012: 0x50}) == 8 + 3


@pytest.mark.parametrize(("loaded", "interrupted"), [(TEXT_BANK, 0x0F), (0x02, TEXT_BANK)])
def test_a_text_is_waited_out_whether_or_not_vblank_has_changed_the_bank(loaded, interrupted):
    memory = {RAM.loaded_bank: loaded, RAM.interrupted_bank: interrupted}
    assert quiet_frames(0x4000, 0, PAUSES.printing, 0x1003, memory=memory) == 10 + 3

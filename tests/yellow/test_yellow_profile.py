"""Yellow's tables and saves, as far as they can be judged without a cartridge."""

import pytest

from ledgehop.games.gen1.saves import SAVE_BYTES, SAVE_FORMAT, YELLOW_SAVE_FORMAT
from ledgehop.games.gen1.waiting.busy_time import BusyTime
from ledgehop.games.gen1.yellow import YELLOW
from ledgehop.missions import storyline
from ledgehop.tools.gamedata.catalog import Catalog

PIKACHU, SQUIRTLE = 0x54, 0xB1


@pytest.mark.parametrize(
    ("starter", "friendship", "mood", "is_yellows"),
    [
        (PIKACHU, 90, 128, True),
        (0, 90, 128, True),  # before the starter
        (PIKACHU, 0, 128, True),  # a Pikachu that has been badly treated
        (SQUIRTLE, 0, 0, False),
        (PIKACHU, 0, 0, False),  # a randomised Red
        (0, 0, 0, False),
    ],
)
def test_a_save_fits_either_yellow_or_red_and_blue(starter, friendship, mood, is_yellows):
    battery = bytearray(SAVE_BYTES)
    battery[0x29C3], battery[0x271C], battery[0x271D] = starter, friendship, mood
    verdicts = SAVE_FORMAT.other_game(battery), YELLOW_SAVE_FORMAT.other_game(battery)
    assert verdicts == (("Yellow", None) if is_yellows else (None, "Red or Blue"))


def test_a_text_is_waited_out_while_the_pad_is_read_in_another_bank():
    text_bank, pad_bank, pauses = 0x26, 3, YELLOW.pauses
    rom = bytes(0x4000 * text_bank) + b"\x80" * 11 + b"\x58"
    words = (text_bank << 8, 0x38F0, 0, 0x4000, 0, pauses.printing)
    stack = b"".join(word.to_bytes(2, "little") for word in words)

    def quiet_frames(pauses):
        return BusyTime(pauses, YELLOW.ram, rom, lambda _: pad_bank).quiet_frames(stack, frozenset(), 0)

    assert quiet_frames(pauses) == 10 + 3
    assert quiet_frames(pauses._replace(pad_swaps_bank=False)) == 3


def test_every_script_belongs_to_a_map_and_no_two_events_share_a_flag():
    assert set(YELLOW.scripts) <= set(YELLOW.map_names)
    assert len(set(YELLOW.events.values())) == len(YELLOW.events)


def test_the_story_hangs_on_no_particular_pokemon():
    """A player's save, or a challenge, may have no Nidoking."""
    goals = [goal for mission in storyline("yellow") for goal in mission.goals]
    assert [problem for goal in goals for problem in goal.problems(Catalog.shipped("yellow"))] == []
    assert [goal for goal in goals if goal.is_milestone and "Nido" in goal.key()] == []

"""Gen 1 saves that were damaged by hand, and still pass their checksum."""

import pytest

from ledgehop.cartridge import load_save
from ledgehop.core.errors import BadInput, Stuck
from ledgehop.core.state import SaveList
from ledgehop.games.gen1.red_blue.ram import RAM
from ledgehop.runner.saves import preview, save_game

NAME, CHECKSUM, IN_MAIN_DATA = 0x2598, 0x3523, 0x25A3 - RAM.pokedex_owned
ILLEGAL_INSTRUCTION, SPARE_MEMORY = 0xDD, 0xC000


@pytest.fixture
def edited(play, gen1_cartridge, tmp_path):
    """The game that continues a save with one byte changed."""
    battery = bytearray(save_game(play(gen1_cartridge), None))

    def edited(address, value):
        battery[IN_MAIN_DATA + address] = value
        battery[CHECKSUM] = ~sum(battery[NAME:CHECKSUM]) & 0xFF
        (tmp_path / "game.sav").write_bytes(battery)
        return preview(gen1_cartridge, load_save(tmp_path / "game.sav"))

    return edited


@pytest.mark.parametrize(
    ("count", "which"),
    [(RAM.bag_count, SaveList.BAG), (RAM.stored_item_count, SaveList.STORED_ITEMS), (RAM.box_number, SaveList.BOXES)],
)
def test_a_damaged_list_is_continued_and_named(edited, count, which):
    with edited(count, 255) as ctx:
        assert ctx.game.damaged() == (which,)


def test_a_player_off_the_map_is_refused(edited):
    with pytest.raises(BadInput, match="the player is off the map"), edited(RAM.x, 200):
        pass


def test_a_home_that_does_not_exist_reads_as_the_first_town(edited):
    with edited(RAM.home_map, 0xFE) as ctx:
        assert ctx.game.atlas.areas[ctx.game.home().map].id == 0


def test_a_game_that_locks_up_is_stuck_until_a_state_is_loaded(early):
    clock = early.game.clock
    saved, pyboy = (clock.emulator.save_state(), clock.frame), clock.emulator._pyboy
    pyboy.memory[SPARE_MEMORY : SPARE_MEMORY + 2] = [ILLEGAL_INSTRUCTION] * 2
    pyboy.register_file.PC = SPARE_MEMORY
    for _ in range(2):
        with pytest.raises(Stuck, match="the game crashed"):
            clock.tick(3)
    clock.restore(*saved)
    clock.tick(3)
    assert early.game.started()

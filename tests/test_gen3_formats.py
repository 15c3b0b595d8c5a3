"""Gen 3's text, Pokémon, scripts, saves and cartridge headers, on data that is made here."""

import struct

import pytest
from hypothesis import given
from hypothesis import strategies as st
from staging_gen3 import sealed

from ledgehop.cartridge import load_cartridge, load_save
from ledgehop.core.errors import BadInput, UnknownName
from ledgehop.core.names import NameIndex, pair_id
from ledgehop.games.gen3 import pokemon
from ledgehop.games.gen3.bytecode import ANSWER, Op, reachable_commands, simulate
from ledgehop.games.gen3.emerald import save_file as emerald
from ledgehop.games.gen3.frlg.editions import EDITIONS
from ledgehop.games.gen3.frlg.memory import FLAGS
from ledgehop.games.gen3.profile import scene
from ledgehop.games.gen3.rom import ROM, Rom
from ledgehop.games.gen3.text import decode, pages

SECTION_BYTES = (0xF24, 0xF80, 0xF80, 0xF80, 0xEE8, *[0xF80] * 8, 0x7D0)
RUBY_BYTES = (0x890, 0xF80, 0xF80, 0xF80, 0xC40, *[0xF80] * 8, 0x7D0)


def spelt(words):
    return bytes(
        0 if c == " " else 0xBB + ord(c) - ord("A") if c.isupper() else 0xD5 + ord(c) - ord("a") for c in words
    )


def test_a_message_is_cut_into_passages_without_its_control_codes():
    colour, sound, icon = b"\xfc\x01\xff", b"\xfc\x0b\xfb\x01", b"\xf8\x00"
    raw = (
        colour
        + spelt("Hop")
        + b"\xfe"
        + spelt("on")
        + sound
        + b"\xab\xfb"
        + icon
        + spelt("Now")
        + b"\xff"
        + spelt("no")
    )
    assert pages(raw) == ["Hop on!", "Now"]
    assert decode(spelt("Fresh Tea") + b"\xfc\x13\x57\xb7\xa3") == "Fresh Tea"


@given(st.binary(max_size=60))
def test_any_bytes_can_be_read_as_text(raw):
    assert all(passage.strip() for passage in pages(raw))


@given(st.integers(0, 2**32 - 1), st.integers(1, 2**32 - 1), st.binary(min_size=48, max_size=48))
def test_a_pokemon_is_decrypted_and_put_in_order(personality, trainer, parts):
    row = sealed(struct.pack("<2I92x", personality, trainer), parts)
    assert sorted(pokemon.part_order(personality)) == [0, 1, 2, 3]
    assert pokemon.unscramble(row) == parts


def test_the_order_of_parts_follows_the_personality():
    assert [pokemon.part_order(each) for each in (0, 1, 6, 23, 24)] == [
        [0, 1, 2, 3],
        [0, 1, 3, 2],
        [1, 0, 2, 3],
        [3, 2, 1, 0],
        [0, 1, 2, 3],
    ]


def test_a_pokemon_caught_in_the_clear_is_read_but_not_one_half_decrypted():
    row = sealed(struct.pack("<2I92x", 0x1234567, 0x89ABCD), bytes(range(48)))
    assert pokemon.unscramble(row[:32] + pokemon.cipher(row)) == bytes(range(48))
    assert pokemon.unscramble(row[:32] + pokemon.cipher(row)[:20] + row[52:]) is None


def script():
    """Shuts a door unless flag 5 is set and the story is at step 2; answer 1 starts a battle."""
    shut, fight = ROM + 48, ROM + 64
    main = struct.pack("<BH2BI", Op.CHECK_FLAG, 5, Op.CALL_IF, 0, shut)
    main += struct.pack("<B2H2BI", Op.COMPARE, 0x4050, 2, Op.CALL_IF, 5, shut)
    main += struct.pack("<B2H2BIB", Op.COMPARE, ANSWER, 1, Op.GOTO_IF, 1, fight, Op.END)
    door = struct.pack("<B4HB", Op.SET_TILE, 3, 4, 7, 1, Op.RETURN)
    return Rom(
        main.ljust(48, b"\xff") + door.ljust(16, b"\xff") + struct.pack("<2B2H8xBI", Op.BATTLE, 0, 99, 0, Op.GOTO, ROM)
    )


@pytest.mark.parametrize(("events", "shut"), [((), 2), ((5,), 1), ((scene(0x4050, 2),), 1), ((5, scene(0x4050, 2)), 0)])
def test_a_script_is_simulated_in_a_state_of_the_story(events, shut):
    assert [each.arguments for each in simulate(script(), FLAGS, ROM, events) if each.op == Op.SET_TILE] == [
        (3, 4, 7, 1)
    ] * shut


def test_every_branch_is_reachable_and_a_loop_comes_to_an_end():
    assert [each.arguments for each in reachable_commands(script(), ROM) if each.op == Op.BATTLE] == [(99,)]
    assert any(each.op == Op.BATTLE for each in list(simulate(script(), FLAGS, ROM, (), {ANSWER: 1})))


def slot(mark=1, first=0, lengths=SECTION_BYTES, saves=1):
    sectors = []
    for number, length in enumerate(lengths):
        data = bytearray([number + 1] * length).ljust(0xFF4, b"\0")
        data[0xAC:0xB0] = mark.to_bytes(4, "little")
        total = sum(struct.unpack_from(f"<{length // 4}I", data)) & 0xFFFFFFFF
        sectors.append(bytes(data) + struct.pack("<2H2I", number, (total + (total >> 16)) & 0xFFFF, 0x08012025, saves))
    return b"".join(sectors[first:] + sectors[:first])


def battery(*slots):
    return b"".join(slots).ljust(0x20000, b"\xff")


def spoilt(data):
    return b"\x77" + data[1:]


@pytest.mark.parametrize(
    "data",
    [battery(slot()), battery(slot(first=5)) + bytes(16), battery(spoilt(slot()), slot()), battery(slot())[:0x10000]],
    ids=["plain", "with a clock", "one slot damaged", "64 KiB"],
)
def test_a_save_is_read(tmp_path, data):
    (tmp_path / "game.srm").write_bytes(data)
    assert load_save(tmp_path / "game.srm").battery == data[:0x20000].ljust(0x20000, b"\xff")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (battery(slot(mark=0, lengths=RUBY_BYTES)), "Ruby or Sapphire"),
        (battery(spoilt(slot())), "bad checksum"),
        (slot()[:0x9000], "truncated"),
        (battery(), "blank"),
    ],
    ids=["Ruby", "damaged", "truncated", "blank"],
)
def test_any_other_save_is_refused_with_the_cause(tmp_path, data, cause):
    (tmp_path / "game.sav").write_bytes(data)
    with pytest.raises(BadInput, match=cause):
        load_save(tmp_path / "game.sav")


@pytest.mark.parametrize("key", [0, 0x5EED5EED])
def test_firered_and_emerald_each_claim_their_own_save_and_name_the_other(key):
    kanto, hoenn = EDITIONS[0].save_format, emerald.SAVE_FORMAT
    newer = slot(mark=key, lengths=emerald.SAVE_FILE.section_bytes, saves=2)
    for data in (battery(newer), battery(slot(), newer)):
        assert (hoenn.claims(data), hoenn.other_game(data), hoenn.read_battery(data)) == (True, None, data)
        assert (kanto.claims(data), kanto.other_game(data)) == (False, "Emerald")
    assert (hoenn.claims(battery(slot())), hoenn.other_game(battery(slot()))) == (False, "FireRed or LeafGreen")


def test_a_game_boy_refuses_an_advances_save(tmp_path, practice):
    (tmp_path / "game.sav").write_bytes(battery(slot()))
    with pytest.raises(BadInput, match="another game, for the Game Boy Advance"):
        practice.boot(load_save(tmp_path / "game.sav"))


@pytest.mark.parametrize(
    ("code", "mebibytes", "cause"),
    [
        (b"AXVE", 16, "unsupported"),
        (b"BPRD", 16, "another language"),
        (b"BPGF", 16, "LeafGreen in another language"),
        (b"BPRE", 8, "truncated"),
        (b"BPRE", 16, "modified"),
    ],
)
def test_any_other_advance_cartridge_is_refused_with_the_cause(tmp_path, code, mebibytes, cause):
    header = struct.pack("<I156x12s4s2sB", 0xEA00002E, b"SOME GAME", code, b"01", 0x96)
    (tmp_path / "game.gba").write_bytes(header.ljust(mebibytes << 20, b"\0"))
    with pytest.raises(BadInput, match=cause):
        load_cartridge(tmp_path / "game.gba")


def test_an_id_may_have_two_parts():
    maps = NameIndex("map", {"forest": "forest", "town": "town"}, [(pair_id(1, 0), "forest"), (1, "town")])
    assert maps[1, 0] == maps[[1, 0]] == "forest"
    for wrong in ((0, 1), (1, 1), (1, 0, 0), ("1", "0")):
        with pytest.raises(UnknownName):
            maps[wrong]

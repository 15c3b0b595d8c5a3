"""Cartridge files as people have them, sound or not. The commercial ones are made-up headers over zeros."""

import gzip
import io
import os
import subprocess
import sys
import zipfile

import pytest

from ledgehop.cartridge import MAX_FILE_BYTES, find_cartridges, load_cartridge
from ledgehop.core.errors import BadInput

MIB = 1024 * 1024


def dump(title, *, japanese=False):
    data = bytearray(MIB)
    data[0x134 : 0x134 + len(title)] = title
    data[0x148], data[0x14A] = 5, not japanese
    data[0x14D] = -sum(byte + 1 for byte in data[0x134:0x14D]) % 256
    return bytes(data)


def advance_dump():
    data = bytearray(MIB)
    data[3], data[0xB2] = 0xEA, 0x96
    return bytes(data)


def zipped(members):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return stream.getvalue()


def with_field(archive, offset, value):
    """A zip whose one member has another byte in its directory entry."""
    data = bytearray(archive)
    data[data.rindex(b"PK\x01\x02") + offset] = value
    return bytes(data)


RED_LIKE = dump(b"POKEMON RED")
ZIPPED = zipped({"red.gb": RED_LIKE})
FAULTY = {
    "empty": (b"", "is empty"),
    "a few bytes": (RED_LIKE[:100], "truncated"),
    "half": (RED_LIKE[: MIB // 2], "truncated: it has 524,288 bytes, and its header says 1,048,576"),
    "padded": (RED_LIKE + bytes(512), "oversized"),
    "copier's header": (bytes(512) + RED_LIKE, "oversized: it has a copier's 512-byte header"),
    "web page": (b"<!doctype html>" * 100, "not a Game Boy cartridge"),
    "save": (b"\xff" * 0x8000, "the size of a save file"),
    "another game": (dump(b"POKEMON GREEN"), r"unsupported game \(POKEMON GREEN\)"),
    "randomised Yellow": (dump(b"POKEMON YELLOW"), "Yellow is played only as sold"),
    "escape codes in the title": (dump(b"\x1b[2J\x07GAME"), r"unsupported game \(\[2JGAME\)"),
    "Japanese": (dump(b"POKEMON RED", japanese=True), "Japanese edition"),
    "translated or patched": (dump(b"POKEMON BLUE"), "another language, or a modified"),
    "Advance": (advance_dump(), "Game Boy Advance"),
    "zipped Advance": (zipped({"game.gba": advance_dump()}), "Game Boy Advance"),
    "gzip": (gzip.compress(RED_LIKE), "unpack it first"),
    "zip in a zip": (zipped({"inner.zip": ZIPPED}), "no Game Boy cartridge in it"),
    "zip of notes": (zipped({"notes.txt": "hello"}), "no Game Boy cartridge in it"),
    "empty zip": (zipped({}), "no Game Boy cartridge in it"),
    "half a zip": (ZIPPED[: len(ZIPPED) // 2], "damaged, truncated or encrypted"),
    "encrypted zip": (with_field(ZIPPED, 8, 1), "encrypted"),
    "Deflate64 zip": (with_field(ZIPPED, 10, 9), "unsupported kind of compression; unpack it first"),
    "zipped and truncated": (zipped({"readme.txt": "hello", "red.gb": RED_LIKE[:-1]}), "truncated"),
    "zip of many files": (zipped({f"{number}.txt": "" for number in range(201)}), "too large once unpacked"),
}


@pytest.mark.parametrize("kind", FAULTY)
def test_a_faulty_file_is_named_with_its_cause(kind, tmp_path):
    data, cause = FAULTY[kind]
    (path := tmp_path / "game.gb").write_bytes(data)
    with pytest.raises(BadInput, match=cause) as refusal:
        load_cartridge(path)
    assert str(path) in str(refusal.value)


def test_what_is_not_a_file(tmp_path):
    (tmp_path / "link.gb").symlink_to(tmp_path / "gone.gb")
    os.mkfifo(tmp_path / "pipe.gb")
    causes = {"gone.gb": "no such file", "link.gb": "no such file", ".": "a folder", "pipe.gb": "not a regular file"}
    for name, cause in {**causes, "x" * 300: "too long"}.items():
        with pytest.raises(BadInput, match=cause):
            load_cartridge(tmp_path / name)


def test_a_tilde_that_is_not_a_home_folder():
    with pytest.raises(BadInput, match="no such file"):
        load_cartridge("~no-such-cartridge.gb")


def test_sizes_past_the_limit_are_refused(tmp_path):
    with (tmp_path / "film.gb").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    (tmp_path / "small.zip").write_bytes(zipped({"film.gb": bytes(MAX_FILE_BYTES + 1)}))
    for name in ("film.gb", "small.zip"):
        with pytest.raises(BadInput, match=r"too large.*32 MiB"):
            load_cartridge(tmp_path / name)


@pytest.mark.parametrize("name", ["a.gb", "A.GBC", "Pokémon (USA, Europe) [!].gb", "no extension", "misnamed.zip"])
def test_any_name_will_do(practice, tmp_path, name):
    (tmp_path / name).write_bytes(practice.data)
    assert load_cartridge(tmp_path / name).game == "practice"


def test_a_zip_may_hold_other_things_and_copies(practice, tmp_path):
    members = {"games/": "", "games/a.GB": practice.data, "b.gb": practice.data, "__MACOSX/._a.GB": "", "c": RED_LIKE}
    (tmp_path / "misnamed.gb").write_bytes(zipped(members))
    assert load_cartridge(tmp_path / "misnamed.gb") == practice


def test_a_zip_of_two_games_is_refused(red, blue, tmp_path):
    (tmp_path / "both.zip").write_bytes(zipped({"red.gb": red.data, "blue.gb": blue.data}))
    with pytest.raises(BadInput, match="several games"):
        load_cartridge(tmp_path / "both.zip")


def test_the_cartridge_folder_may_hold_anything_or_be_missing(practice, tmp_path, monkeypatch):
    monkeypatch.setenv("LEDGEHOP_CARTRIDGES", str(tmp_path / "games"))
    assert find_cartridges() == {}
    (tmp_path / "games" / "folder").mkdir(parents=True)
    (tmp_path / "games" / "notes.txt").write_text("hello")
    (tmp_path / "games" / "vale.zip").write_bytes(zipped({"vale.gb": practice.data}))
    assert find_cartridges() == {"practice": tmp_path / "games" / "vale.zip"}


def run_play(cartridge, folder):
    folder.mkdir()
    command = [sys.executable, "-m", "ledgehop", "play", cartridge, "--until", "start_game"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def test_play_refuses_in_one_line_and_writes_nothing(tmp_path):
    (tmp_path / "red.gb").write_bytes(RED_LIKE[:-1])
    result = run_play(tmp_path / "red.gb", tmp_path / "here")
    assert (result.returncode, result.stdout, len(result.stderr.splitlines())) == (2, "", 1)
    assert "truncated" in result.stderr
    assert {path.name for path in tmp_path.rglob("*")} == {"red.gb", "here"}


def test_play_leaves_the_cartridge_and_its_save_alone(practice, tmp_path):
    files = {"vale.gb": practice.data, "vale.gb.ram": b"\x01" * 0x8000, "vale.sav": b"mine"}
    (games := tmp_path / "games").mkdir()
    for name, data in files.items():
        (games / name).write_bytes(data)
    assert run_play(games / "vale.gb", tmp_path / "here").returncode == 0
    assert {path.name: path.read_bytes() for path in games.iterdir()} == files

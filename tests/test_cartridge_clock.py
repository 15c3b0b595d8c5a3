"""A cartridge's clock, read by a few instructions of our own under Emerald's game code."""

import calendar
import hashlib
import json
import struct
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest
from test_emulators import need_core
from test_gen3_formats import battery, slot

from ledgehop.cartridge import Cartridge, load_save
from ledgehop.emulators import cartridge_clock
from ledgehop.emulators.advance import GameBoyAdvance
from ledgehop.runner import open_run
from ledgehop.runner.saves import save_game

DATA, DIRECTION, CONTROL = 0xC4, 0xC6, 0xC8
TICK, BIT, SELECT, READ_THE_TIME = 1, 2, 4, 0x65
ZONES = ("UTC0", "NZST-12NZDT,M9.5.0,M4.1.0/3", "EST5EDT,M3.2.0,M11.1.0", "IST-5:30")
SPRING, AUTUMN = calendar.timegm((2027, 3, 14, 1, 59, 58)), calendar.timegm((2027, 11, 7, 1, 59, 58))
"""Two seconds before New York's clocks change."""


def put(port, value):
    return 0xE3A02000 | value, 0xE1C020B0 | port >> 4 << 8 | port & 15  # mov r2, #value; strh r2, [r0, #port]


def program():
    """Over and over: clock the command out to the chip, and the seven bytes of its answer into work RAM."""
    words = [0xE3A00302, 0xE3A01402]  # mov r0, #0x08000000; mov r1, #0x02000000
    words += [*put(CONTROL, 1), *put(DIRECTION, 7), *put(DATA, TICK), *put(DATA, TICK | SELECT)]
    for bit in f"{READ_THE_TIME:08b}":
        words += [*put(DATA, SELECT | BIT * int(bit)), *put(DATA, SELECT | TICK | BIT * int(bit))]
    words += put(DIRECTION, TICK | SELECT)
    for byte in range(7):
        words.append(0xE3A03000)  # mov r3, #0
        for bit in range(8):
            words += [*put(DATA, SELECT), *put(DATA, SELECT | TICK)]
            words += [0xE1D02CB4, 0xE2022002, 0xE1833002 | bit << 7]  # ldrh r2, data; and #2; orr r3, r2, lsl #bit
        words += [0xE1A030A3, 0xE5C13000 | byte]  # lsr r3, #1; strb r3, [r1, #byte]
    words += put(DATA, TICK)
    return [*words, 0xEA000000 | -(len(words) + 2) & 0xFFFFFF]


HEADER = struct.pack("<I156x12s4s2sB77x", 0xEA00003E, b"LEDGEHOP", b"BPEE", b"00", 0x96)
ROM = (HEADER + struct.pack(f"<{len(program())}I", *program())).ljust(0x80000, b"\0")


@pytest.fixture(params=ZONES)
def zone(request):
    if not hasattr(time, "tzset"):
        pytest.skip("the time zone cannot be changed here")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", request.param)
        time.tzset()
        yield
    time.tzset()


def shown(emulator):
    year, month, day, _, *rest = (int(f"{each:x}") for each in emulator.read(0x02000000, 7))
    return calendar.timegm((2000 + year, month, day, *rest))


@pytest.mark.parametrize("start", [cartridge_clock.NEW_GAME, SPRING, SPRING + 3600, AUTUMN])
def test_it_runs_with_the_frames_in_any_time_zone_and_leaves_that_alone(zone, start):
    need_core()
    local = time.localtime(start)
    with closing(GameBoyAdvance(ROM, clock=start)) as emulator:
        emulator.run(30, ())
        for seconds in range(4):
            assert shown(emulator) == start + seconds
            emulator.run(60, ())
        assert (emulator.options["clock"], time.localtime(start)) == (start, local)


def test_a_state_and_the_twin_that_draws_it_keep_the_time(zone):
    need_core()
    with closing(GameBoyAdvance(ROM, clock=SPRING)) as one, closing(GameBoyAdvance(ROM, clock=AUTUMN)) as other:
        one.run(90, ())
        state = one.save_state()
        for emulator in (one, other, one):
            emulator.load_state(state)
            emulator.run(60, ())
            assert (shown(emulator), emulator.options["clock"]) == (SPRING + 2, SPRING)
        other.screenshot()
        assert other._painter.regions()[0x02000000][:7].tobytes() == other.read(0x02000000, 7)


def test_a_save_starts_from_the_local_time_or_from_its_own_clock(zone, tmp_path, monkeypatch):
    looked_at = calendar.timegm((2026, 7, 1, 12, 0, 0))
    monkeypatch.setattr(time, "time", lambda: looked_at + 90)
    local, own = calendar.timegm(time.localtime(looked_at + 90)), calendar.timegm((2003, 7, 4, 15, 31, 30))
    footer = bytes.fromhex("03 07 04 05 95 30 00 40") + struct.pack("<q", looked_at)
    for ending, wanted in ((b"", local), (bytes(16), local), (b"\xff" * 16, local), (footer, own)):
        (tmp_path / "game.sav").write_bytes(battery(slot()) + ending)
        assert cartridge_clock.present(load_save(tmp_path / "game.sav").clock_lead) == wanted


def test_the_bare_replay_refuses_a_log_without_the_clock(tmp_path):
    header = {"version": 1, "cartridge_sha1": hashlib.sha1(ROM).hexdigest(), "emulator": "mgba", "options": {}}
    (tmp_path / "log").write_text(json.dumps(header))
    (tmp_path / "game.gba").write_bytes(ROM)
    script = Path(__file__).parents[1] / "benchmarks/replay.py"
    ended = subprocess.run([sys.executable, script, "game.gba", "log"], cwd=tmp_path, capture_output=True, text=True)
    assert (ended.returncode, "has a clock" in ended.stderr) == (2, True)


@pytest.mark.parametrize(
    ("has_clock", "years_behind", "kept"), [(True, 20, True), (True, 0, False), (False, 20, False)]
)
def test_a_run_hands_on_a_clock_that_is_not_the_hosts(
    early, practice, tmp_path, monkeypatch, has_clock, years_behind, kept
):
    looked_at = int(time.mktime((2025 - years_behind, 7, 4, 15, 30, 0, 0, 0, -1)))
    looked_at += years_behind * 365 * 24 * 3600
    footer = bytes.fromhex(f"{25 - years_behind:02} 07 04 05 95 30 00 40") + struct.pack("<q", looked_at)
    (tmp_path / "my.sav").write_bytes(save_game(early, None) + footer)
    boot, mine = Cartridge.boot, load_save(tmp_path / "my.sav")

    def boot_with_a_clock(*arguments, **named):
        game = boot(*arguments, **named)
        game.clock.emulator.options["clock"] = SPRING
        return game

    if has_clock:
        monkeypatch.setattr(Cartridge, "boot", boot_with_a_clock)
    with open_run(practice, tmp_path / "run", save=mine):
        assert bool(mine.clock_lead) == bool(years_behind)
    for name in ("start.sav", "game.sav"):
        assert (tmp_path / "run" / name).read_bytes()[len(mine.battery) :] == footer * kept
        assert load_save(tmp_path / "run" / name).clock_lead == mine.clock_lead * kept

"""Replay an input log on a stock emulator, and print as JSON what the game's memory says.

    python benchmarks/replay.py red.gb RUN/inputs.jsonl [--save RUN/start.sav]
    ledgehop batch red.gb --referee benchmarks/replay.py

It imports nothing from ledgehop, so what it reports was done with buttons alone. Red, Blue, Yellow and the practice
game play on PyBoy, and FireRed, LeafGreen and Emerald on mGBA's libretro core. It shows nothing. `same_game` says
whether the replay leaves the very battery that the run wrote to the game.sav beside the log.
"""

import argparse
import ctypes
import hashlib
import io
import json
import os
import struct
import sys
import time
import warnings
from ctypes import CFUNCTYPE, POINTER, c_bool, c_char_p, c_int16, c_size_t, c_uint, c_uint64, c_void_p
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

with warnings.catch_warnings(action="ignore"):  # SDL2's, about a window that is never opened
    from pyboy import PyBoy

FRAMES_PER_SECOND = 4194304 / 70224

Hold = tuple[int, list[str]]


class Refused(Exception):
    """The files cannot be replayed here."""


class Trophies(NamedTuple):
    badges: int = 0
    hall_of_fame: bool = False


class GameBoy:
    """The addresses are those of English Red and Blue, which the practice game shares. Yellow has its own."""

    BUTTONS = ("a", "b", "select", "start", "up", "down", "left", "right")
    BATTERY_BYTES = 0x8000
    PARTY_COUNT, PARTY_LEVELS, MEMBER_BYTES = 0xD163, 0xD18C, 44
    BADGES, HALL_OF_FAME_TEAMS, MAP, Y, X = 0xD356, 0xD5A2, 0xD35E, 0xD361, 0xD362
    IN_YELLOW = (
        *(("PARTY_COUNT", 0xD162), ("PARTY_LEVELS", 0xD18B), ("BADGES", 0xD355), ("HALL_OF_FAME_TEAMS", 0xD5A1)),
        *(("MAP", 0xD35D), ("Y", 0xD360), ("X", 0xD361)),
    )
    LOOKS_TO_BELIEVE = 1

    def __init__(self, rom: bytes, options: dict[str, Any], battery: bytes | None) -> None:
        if set(options) - {"sound_emulated"}:
            raise Refused(f"the log asks for options that a stock PyBoy is not given here: {options}")
        if rom[0x134:0x142] == b"POKEMON YELLOW":
            vars(self).update(self.IN_YELLOW)
        self.name = f"pyboy {version('pyboy')}"
        ram = io.BytesIO((battery or bytes(self.BATTERY_BYTES))[: self.BATTERY_BYTES])
        self.pyboy = PyBoy(io.BytesIO(rom), ram_file=ram, window="null", log_level="ERROR", **options)
        self.pyboy.set_emulation_speed(0)
        self.memory = self.pyboy.memory
        self.down: set[str] = set()

    def play(self, frames: int, buttons: list[str]) -> None:
        for button in sorted(self.down.difference(buttons)):
            self.pyboy.button_release(button)
        for button in sorted(set(buttons) - self.down):
            self.pyboy.button_press(button)
        self.down = set(buttons)
        self.pyboy.tick(frames, render=False, sound=False)

    def trophies(self) -> Trophies:
        if not 1 <= self.memory[self.PARTY_COUNT] <= 6:  # no game has begun
            return Trophies()
        return Trophies(self.memory[self.BADGES].bit_count(), self.memory[self.HALL_OF_FAME_TEAMS] > 0)

    def position(self) -> list[object]:
        return [self.memory[address] for address in (self.MAP, self.X, self.Y)]

    def levels(self) -> list[int]:
        slots = range(min(self.memory[self.PARTY_COUNT], 6))
        return [self.memory[self.PARTY_LEVELS + self.MEMBER_BYTES * slot] for slot in slots]

    def power_off(self) -> bytes:
        """Returns the battery."""
        self.pyboy.stop(ram_file=(ram := io.BytesIO()))
        return ram.getvalue().ljust(self.BATTERY_BYTES, b"\0")


class MemoryRegion(ctypes.Structure):
    """libretro's `retro_memory_descriptor`."""

    _fields_ = (
        ("flags", c_uint64),
        ("pointer", c_void_p),
        *((name, c_size_t) for name in ("offset", "start", "select", "disconnect", "length")),
        ("name", c_char_p),
    )


class MemoryMap(ctypes.Structure):
    _fields_ = (("regions", POINTER(MemoryRegion)), ("count", c_uint))


class GameBoyAdvance:
    """The addresses are those of English FireRed and LeafGreen, 1.0 and 1.1. Emerald has its own."""

    BUTTONS = (*GameBoy.BUTTONS, "l", "r")
    BATTERY_BYTES = 0x20000
    PARTY_COUNT, PARTY_LEVELS, MEMBER_BYTES = 0x02024029, 0x020242D8, 100
    SAVE_BLOCK_POINTER, FLAGS, FIRST_BADGE, GAME_CLEAR = 0x03005008, 0xEE0, 0x820, 0x82C
    IN_EMERALD = (
        *(("PARTY_COUNT", 0x020244E9), ("PARTY_LEVELS", 0x02024540), ("SAVE_BLOCK_POINTER", 0x03005D8C)),
        *(("FLAGS", 0x1270), ("FIRST_BADGE", 0x867), ("GAME_CLEAR", 0x864)),
    )
    MACHINE_BYTES = 0x61000
    LOOKS_TO_BELIEVE = 6
    """The game moves its save block about, so a single look may see other bytes."""
    PAD_BITS = ("b", "y", "select", "start", "up", "down", "left", "right", "a", "x", "l", "r")
    GET_VARIABLE, GET_LOGGER, SET_MEMORY_MAPS, HAS_INPUT_MASKS, WHOLE_PAD = 15, 27, 0x10024, 0x10033, 256

    def __init__(self, rom: bytes, options: dict[str, Any], battery: bytes | None) -> None:
        self.rom, self.pad = rom, 0  # the core reads the cartridge where it lies
        if rom[0xAC:0xB0] == b"BPEE":
            vars(self).update(self.IN_EMERALD)
            if not isinstance(options.get("clock"), int):
                raise Refused('this cartridge has a clock, and the log does not give its time as the option "clock"')
        never_drawing = options | {"mgba_frameskip": 2_000_000_000}
        self.options = {name.encode(): str(value).encode() for name, value in never_drawing.items()}
        self.regions: list[tuple[range, int]] = []
        self.core = core = ctypes.CDLL(find_core())
        self.ignore = CFUNCTYPE(None)(lambda: None)
        self.callbacks = {
            "environment": CFUNCTYPE(c_bool, c_uint, c_void_p)(self.answer),
            "input_state": CFUNCTYPE(c_int16, *[c_uint] * 4)(
                lambda _p, _d, _i, key: self.pad * (key == self.WHOLE_PAD)
            ),
            "audio_sample_batch": CFUNCTYPE(c_size_t, c_void_p, c_size_t)(lambda _samples, count: count),
            **dict.fromkeys(("video_refresh", "audio_sample", "input_poll"), self.ignore),
        }
        for name, callback in self.callbacks.items():
            getattr(core, f"retro_set_{name}")(callback)
        core.retro_get_system_info(info := (c_char_p * 4)())
        self.name = f"mgba {info[1].decode()}"
        core.retro_init()
        core.retro_load_game(struct.pack("PPNP", 0, ctypes.cast(rom, c_void_p).value, len(rom), 0))
        core.retro_get_memory_data.restype = c_void_p
        self.battery = (ctypes.c_char * self.BATTERY_BYTES).from_address(core.retro_get_memory_data(0))
        if battery is not None:
            self.battery.raw = battery[: self.BATTERY_BYTES]
        if isinstance(options.get("clock"), int):
            self.set_clock(options["clock"])

    def set_clock(self, seconds: int) -> None:
        """A state can carry a clock that runs with the frames: extra 4, of kind 2, with its start in milliseconds."""
        os.environ["TZ"] = "UTC"  # the core makes a date by the host's time zone
        getattr(time, "tzset", lambda: None)()  # Windows has none, and reads the variable when it needs it
        state = ctypes.create_string_buffer(self.core.retro_serialize_size())
        self.core.retro_serialize(state, c_size_t(len(state)))
        extra = struct.pack("<Iiq16xi4xq", 4, 16, self.MACHINE_BYTES + 32, 2, 1000 * seconds)
        timed = state.raw[: self.MACHINE_BYTES] + extra
        self.core.retro_unserialize(timed, c_size_t(len(timed)))

    def answer(self, request: int, data: int) -> bool:
        """What the core asks of its front end."""
        if request == self.GET_VARIABLE:
            variable = (c_char_p * 2).from_address(data)
            variable[1] = self.options.get(variable[0])
        elif request == self.GET_LOGGER:
            c_void_p.from_address(data).value = ctypes.cast(self.ignore, c_void_p).value
        elif request == self.SET_MEMORY_MAPS:
            table = MemoryMap.from_address(data)
            regions = [each for each in table.regions[: table.count] if each.pointer]
            self.regions = [(range(each.start, each.start + each.length), each.pointer) for each in regions]
        return request in (self.GET_VARIABLE, self.GET_LOGGER, self.SET_MEMORY_MAPS, self.HAS_INPUT_MASKS)

    def play(self, frames: int, buttons: list[str]) -> None:
        self.pad, run = sum(1 << self.PAD_BITS.index(button) for button in set(buttons)), self.core.retro_run
        for _ in range(frames):
            run()

    def read_bytes(self, address: int, length: int) -> bytes:
        """Zeros where there is no memory."""
        for addresses, pointer in self.regions:
            if address in addresses and address + length <= addresses.stop:
                return ctypes.string_at(pointer + address - addresses.start, length)
        return bytes(length)

    def read(self, address: int, length: int = 1) -> int:
        return int.from_bytes(self.read_bytes(address, length), "little")

    def trophies(self) -> Trophies:
        if not 1 <= self.read(self.PARTY_COUNT) <= 6:  # no game has begun
            return Trophies()
        flags = self.read(self.read(self.SAVE_BLOCK_POINTER, 4) + self.FLAGS, self.FIRST_BADGE // 8 + 2)
        return Trophies((flags >> self.FIRST_BADGE & 0xFF).bit_count(), bool(flags >> self.GAME_CLEAR & 1))

    def position(self) -> list[object]:
        block = self.read(self.SAVE_BLOCK_POINTER, 4)
        return [[self.read(block + 4), self.read(block + 5)], self.read(block, 2), self.read(block + 2, 2)]

    def levels(self) -> list[int]:
        slots = range(min(self.read(self.PARTY_COUNT), 6))
        return [self.read(self.PARTY_LEVELS + self.MEMBER_BYTES * slot) for slot in slots]

    def power_off(self) -> bytes:
        """Returns the battery."""
        battery = self.battery.raw
        self.core.retro_unload_game()
        return battery


def find_core() -> str:
    setting = os.environ.get("LEDGEHOP_MGBA_CORE")
    named = Path(setting or "/usr").expanduser()
    patterns = ("mgba_libretro.*", "lib*/libretro/mgba_libretro.so", "lib/*/libretro/mgba_libretro.so")
    found = [named] if named.is_file() else [path for pattern in patterns for path in named.glob(pattern)]
    if not found:
        raise Refused("mGBA's libretro core was not found; set LEDGEHOP_MGBA_CORE to its path")
    return str(found[0].absolute())


def console_of(header: dict[str, Any]) -> type[GameBoy | GameBoyAdvance]:
    return GameBoyAdvance if header["emulator"].startswith("mgba") else GameBoy


def read_log(path: Path) -> tuple[dict[str, Any], list[Hold]]:
    header: dict[str, Any] = {}
    pad: tuple[str, ...] = ()
    holds = []
    for number, line in enumerate(path.read_bytes().splitlines(), 1):
        try:
            value = json.loads(line)
        except ValueError:
            value = None
        match value:
            case {"version": 1, "cartridge_sha1": str(), "emulator": str(), "options": dict()} if number == 1:
                header, pad = value, console_of(value).BUTTONS
            case [int(frames), [*buttons]] if header and frames > 0 and all(each in pad for each in buttons):
                holds.append((frames, buttons))
            case _:
                raise Refused(f"line {number} of {path} is not a line of an input log")
    if not header:
        raise Refused(f"{path} is empty")
    return header, holds


def power_on(rom: bytes, header: dict[str, Any], battery: bytes | None) -> GameBoy | GameBoyAdvance:
    if header["cartridge_sha1"] != hashlib.sha1(rom).hexdigest():
        raise Refused("the log was recorded on another cartridge")
    if "save_sha1" in header and (header["save_sha1"] is None) != (battery is None):
        raise Refused(f"the run began with {'no save; leave out --save' if battery else 'a save; give --save'}")
    console = console_of(header)(rom, header["options"], battery)
    if console.name != header["emulator"]:
        raise Refused(f"the log was recorded on {header['emulator']!r}, and this is {console.name!r}")
    return console


def game_time(frame: int) -> str:
    minutes, seconds = divmod(int(frame / FRAMES_PER_SECOND), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"


def replay(cartridge: Path, log: Path, save: Path | None) -> dict[str, object]:
    header, holds = read_log(log)
    console = power_on(cartridge.read_bytes(), header, save and save.read_bytes())
    badge_frames: list[int] = []
    hall_of_fame_frame = None
    frame, trophies, seen_since, looks = 0, Trophies(), 0, 0
    began = time.process_time()
    for frames, buttons in holds:
        console.play(frames, buttons)
        frame, before, trophies = frame + frames, trophies, console.trophies()
        seen_since, looks = (seen_since, looks + 1) if trophies == before else (frame, 1)
        if looks == console.LOOKS_TO_BELIEVE:
            badge_frames += [seen_since] * (trophies.badges - len(badge_frames))
            if trophies.hall_of_fame and hall_of_fame_frame is None:
                hall_of_fame_frame = seen_since
    cpu_seconds = time.process_time() - began

    position, levels = console.position(), console.levels()
    battery, game_save = console.power_off(), log.with_name("game.sav")
    return {
        "frames": frame,
        "game_time": game_time(frame),
        "badge_frames": badge_frames,
        "hall_of_fame_frame": hall_of_fame_frame,
        "position": position,
        "levels": levels,
        "same_game": game_save.read_bytes().startswith(battery) if game_save.is_file() else None,
        "replay_cpu_seconds": round(cpu_seconds, 2),
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("cartridge", type=Path, help="a bare dump, not a zip")
    parser.add_argument("log", type=Path, help="a run's inputs.jsonl")
    parser.add_argument("--save", type=Path, help="the battery that the run began with")
    arguments = parser.parse_args()
    try:
        print(json.dumps(replay(arguments.cartridge, arguments.log, arguments.save)))
    except (Refused, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)

"""Replay a FireRed run's input log on a bare mGBA core, and print as JSON what its memory says.

    python benchmarks/bare_core.py firered.gba RUN_FOLDER [--core mgba_libretro.so]

It shares no code with ledgehop, so what it reports was done with buttons alone. It skips drawing, as ledgehop does.
`same_game` says whether the replay leaves the very battery that the run wrote to game.sav.
"""

import argparse
import ctypes
import hashlib
import json
import os
import struct
import sys
import time
from ctypes import CFUNCTYPE, c_bool, c_char_p, c_int16, c_size_t, c_uint, c_void_p
from pathlib import Path

DEBIAN_CORE = "/usr/lib/x86_64-linux-gnu/libretro/mgba_libretro.so"
PAD = {"b": 0, "select": 2, "start": 3, "up": 4, "down": 5, "left": 6, "right": 7, "a": 8}
GET_VARIABLE, GET_LOGGER, HAS_INPUT_MASKS, WHOLE_PAD = 15, 27, 0x10033, 256
INTERNAL_RAM, WORK_RAM = 0x19000 - 0x03000000, 0x21000 - 0x02000000
"""Added to an address, each gives its place in a state."""
WORLD_POINTER, BADGES, PARTY = 0x03005008, 0xFE4, 0x02024284
BATTERY_BYTES, FRAMES_PER_SECOND = 0x20000, 4194304 / 70224


class BareCore:
    def __init__(self, path: str, rom: bytes, options: dict[str, str], battery: bytes | None) -> None:
        self.pad = 0
        self.library = library = ctypes.CDLL(path)
        values = {key.encode(): value.encode() for key, value in (options | {"mgba_frameskip": "2000000000"}).items()}
        quiet = CFUNCTYPE(None)(lambda: None)

        def environment(request: int, data: int) -> bool:
            if request == GET_VARIABLE:
                variable = (c_char_p * 2).from_address(data)
                variable[1] = values.get(variable[0])
            elif request == GET_LOGGER:
                c_void_p.from_address(data).value = ctypes.cast(quiet, c_void_p).value
            return request in (GET_VARIABLE, GET_LOGGER, HAS_INPUT_MASKS)

        self.callbacks = {
            "environment": CFUNCTYPE(c_bool, c_uint, c_void_p)(environment),
            "input_state": CFUNCTYPE(c_int16, *[c_uint] * 4)(lambda _p, _d, _i, key: self.pad * (key == WHOLE_PAD)),
            "audio_sample_batch": CFUNCTYPE(c_size_t, c_void_p, c_size_t)(lambda _samples, count: count),
            **dict.fromkeys(("video_refresh", "audio_sample", "input_poll"), quiet),
        }
        for name, callback in self.callbacks.items():
            getattr(library, f"retro_set_{name}")(callback)
        library.retro_init()
        library.retro_load_game(struct.pack("PPNP", 0, ctypes.cast(rom, c_void_p).value, len(rom), 0))
        library.retro_get_memory_data.restype = c_void_p
        self.battery = (ctypes.c_char * BATTERY_BYTES).from_address(library.retro_get_memory_data(0))
        if battery is not None:
            self.battery.raw = battery

    def state(self) -> bytes:
        state = ctypes.create_string_buffer(self.library.retro_serialize_size())
        self.library.retro_serialize(state, c_size_t(len(state)))
        return state.raw


def replay(core_path: str, cartridge: Path, folder: Path) -> dict[str, object]:
    rom = cartridge.read_bytes()
    header, *holds = map(json.loads, (folder / "inputs.jsonl").read_text().splitlines())
    if header["cartridge_sha1"] != hashlib.sha1(rom).hexdigest():
        sys.exit("the log was recorded on another cartridge")
    start, end = folder / "start.sav", folder / "game.sav"
    core = BareCore(core_path, rom, header["options"], start.read_bytes() if start.exists() else None)
    began, run = time.process_time(), core.library.retro_run
    for frames, buttons in holds:
        core.pad = sum(1 << PAD[button] for button in buttons)
        for _ in range(frames):
            run()
    seconds, state = time.process_time() - began, core.state()

    world = struct.unpack_from("<I", state, WORLD_POINTER + INTERNAL_RAM)[0] + WORK_RAM
    x, y, group, number = struct.unpack_from("<2h2B", state, world)
    frames = sum(frames for frames, _ in holds)
    minutes, rest = divmod(int(frames / FRAMES_PER_SECOND), 60)
    return {
        "frames": frames,
        "game_time": f"{minutes // 60}:{minutes % 60:02}:{rest:02}",
        "badges": state[world + BADGES].bit_count(),
        "position": [[group, number], x, y],
        "levels": [level for level in state[PARTY + WORK_RAM + 84 :: 100][:6] if level],
        "same_game": end.read_bytes() == core.battery.raw if end.exists() else None,
        "cpu_seconds": round(seconds, 1),
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("cartridge", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--core", default=os.environ.get("LEDGEHOP_MGBA_CORE", DEBIAN_CORE))
    arguments = parser.parse_args()
    print(json.dumps(replay(arguments.core, arguments.cartridge, arguments.folder)))

"""The Game Boy Advance, through mGBA's libretro core."""

from __future__ import annotations

import struct
from collections.abc import Mapping
from functools import cache

import numpy as np
from numpy.typing import NDArray
from PIL.Image import Image, fromarray

from ledgehop.core.emulator import BASIC_BUTTONS, CLOCK_OPTION, Button, Buttons
from ledgehop.core.errors import BadInput
from ledgehop.emulators.cartridge_clock import host_epoch
from ledgehop.emulators.cores import SETTING, find_core
from ledgehop.emulators.libretro import Core

BATTERY_BYTES = 0x20000

_OPTIONS = {"mgba_idle_optimization": "Detect and Remove", "mgba_use_bios": "OFF", "mgba_skip_bios": "ON"}
"""These change how a game plays, so the input log records them."""
_EVERY_FRAME = "2000000000"
_PAD: dict[Button, int] = {
    "b": 0, "select": 2, "start": 3, "up": 4, "down": 5, "left": 6, "right": 7, "a": 8, "l": 10, "r": 11,
}  # fmt: skip
_CARTRIDGE, _OFFSET = 0x08000000, 0xFFFFFF
_STATE_REGISTERS, _STACK_POINTER, _PROGRAM_COUNTER = 0x20, 13, 15
_MACHINE_BYTES, _NO_EXTRAS = 0x61000, bytes(16)
_STATE_FRAME = 0x1FC
_CLOCK_EXTRA, _RUNS_WITH_FRAMES = 4, 2
_XRGB8888, _RGB565 = 1, 2


@cache
def _mask(buttons: Buttons) -> int:
    return sum(1 << _PAD[button] for button in set(buttons))


def _never_draw(core: Core) -> dict[str, str]:
    """Drawing takes half of the time, and leaves the game as it is. RetroArch's build has its own way to skip it."""
    if "mgba_frameskip_interval" in core.option_names:
        return {"mgba_frameskip": "fixed_interval", "mgba_frameskip_interval": _EVERY_FRAME}
    return {"mgba_frameskip": _EVERY_FRAME}


def _clock_extra(epoch: int) -> bytes:
    """The core has no option for its clock, but a state can carry one after the machine: a list, then its data."""
    listed = struct.pack("<Iiq", _CLOCK_EXTRA, 16, _MACHINE_BYTES + 32) + _NO_EXTRAS
    return listed + struct.pack("<i4xq", _RUNS_WITH_FRAMES, 1000 * epoch)


def _start(rom: bytes, *, draws: bool) -> Core:
    path = find_core()
    try:
        core = Core(path)
    except (OSError, AttributeError) as error:
        raise BadInput(f"{path} is not a libretro core for this machine ({error}); {SETTING} names another") from None
    if core.name != "mGBA":
        core.close(loaded=False)
        raise BadInput(f"{path} is the libretro core of {core.name}, not of mGBA; {SETTING} names another")
    if not core.load(rom, _OPTIONS if draws else _OPTIONS | _never_draw(core)):
        core.close(loaded=False)
        raise BadInput("mGBA does not load this cartridge")
    return core


class GameBoyAdvance:
    buttons: Buttons = (*BASIC_BUTTONS, "l", "r")

    def __init__(self, rom: bytes, battery: bytes = b"\xff" * BATTERY_BYTES, clock: int | None = None) -> None:
        """`clock` is what the cartridge's clock shows at power-on, if it has one. It then runs with the frames."""
        self._core = core = _start(rom, draws=False)
        self.name = f"mgba {core.version}"
        self.drawing = False
        self._rom = rom
        self._battery = core.battery()
        self._battery[:] = battery[: len(self._battery)]
        self._regions = {start >> 24: region for start, region in core.regions().items() if start < _CARTRIDGE}
        self._regions[_CARTRIDGE >> 24] = memoryview(rom)
        self._painter: Core | None = None
        self._to_draw: tuple[bytes, int] | None = None
        self._screen: NDArray[np.uint8] = np.zeros((160, 240, 3), np.uint8)
        self._clock, self._epoch, self._frame = clock, 0, 0
        if clock is not None:
            self._load_machine(core.serialize())

    @property
    def options(self) -> Mapping[str, bool | int | str]:
        return dict(_OPTIONS) if self._clock is None else {**_OPTIONS, CLOCK_OPTION: self._clock}

    def run(self, frames: int, buttons: Buttons) -> None:
        core = self._core
        core.pad = _mask(buttons)
        for left in range(frames, 0, -1):
            if self._clock is not None and host_epoch(self._clock, self._frame) != self._epoch:
                self._load_machine(core.serialize())  # the host's summer time begins or ends
            self._frame += 1
            if left == 1 and self.drawing:
                self._to_draw = core.serialize(), core.pad
            core.run()

    def byte(self, address: int) -> int:
        return self._regions[address >> 24][address & _OFFSET]

    def read(self, address: int, length: int) -> bytes:
        start = address & _OFFSET
        return self._regions[address >> 24][start : start + length].tobytes()

    def registers(self) -> tuple[int, int]:
        registers = struct.unpack_from("<16I", self._core.serialize(), _STATE_REGISTERS)
        return registers[_PROGRAM_COUNTER], registers[_STACK_POINTER]

    def battery(self) -> bytes:
        return self._battery.tobytes()

    def save_state(self) -> bytes:
        """The battery, the machine, and the clock's time at power-on if there is one.

        The core appends a copy of the battery too, but on loading that it hides the real one from us for a while.
        """
        clock = b"" if self._clock is None else self._clock.to_bytes(8, "little")
        return self.battery() + self._core.serialize()[:_MACHINE_BYTES] + clock

    def load_state(self, state: bytes) -> None:
        size = len(self._battery)
        if clock := state[size + _MACHINE_BYTES :]:
            self._clock = int.from_bytes(clock, "little")
        self._load_machine(state[size:])
        self._battery[:] = state[:size]

    def screen(self) -> NDArray[np.uint8]:
        if self._to_draw is not None:
            self._screen, self._to_draw = self._draw(*self._to_draw), None
        return self._screen

    def screenshot(self) -> Image:
        return fromarray(self._draw(self._core.serialize(), self._core.pad))

    def close(self) -> None:
        if self._regions:
            self._regions, self._battery = {}, memoryview(b"")  # these point into the core's memory
            self._core.close()
            if self._painter is not None:
                self._painter.close()

    def _load_machine(self, state: bytes) -> None:
        extras = _NO_EXTRAS
        if self._clock is not None:
            self._frame = int.from_bytes(state[_STATE_FRAME : _STATE_FRAME + 4], "little")
            self._epoch = host_epoch(self._clock, self._frame)
            extras = _clock_extra(self._epoch)
        self._core.unserialize(state[:_MACHINE_BYTES] + extras)

    def _draw(self, state: bytes, pad: int) -> NDArray[np.uint8]:
        """A core that skips frames cannot be told to draw the next one, so a twin plays that frame too."""
        self._painter = painter = self._painter or _start(self._rom, draws=True)
        painter.unserialize(state)
        painter.pad = pad
        painter.run()
        rows, width, height = painter.picture()
        if painter.pixel_format == _XRGB8888:
            return np.frombuffer(rows, np.uint8).reshape(height, -1, 4)[:, :width, 2::-1].copy()
        pixels = np.frombuffer(rows, np.uint16).reshape(height, -1)[:, :width]
        shifts = (11, 6, 0) if painter.pixel_format == _RGB565 else (10, 5, 0)
        channels = np.stack([pixels >> shift & 31 for shift in shifts], axis=-1)
        return np.asarray(channels << 3 | channels >> 2, np.uint8)

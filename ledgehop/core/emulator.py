"""What ledgehop needs from an emulator. There is no way to write memory."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Literal, Protocol

import numpy as np
from numpy.typing import NDArray
from PIL.Image import Image

__all__ = ["BASIC_BUTTONS", "CLOCK_OPTION", "Button", "Buttons", "Console", "Emulator"]

Button = Literal["a", "b", "start", "select", "up", "down", "left", "right", "l", "r"]
Buttons = tuple[Button, ...]
BASIC_BUTTONS: Buttons = ("a", "b", "start", "select", "up", "down", "left", "right")
"""Every console has these, and no game needs more."""
CLOCK_OPTION = "clock"
"""Among the options, where a cartridge has a clock: the Unix time, in UTC, that it shows at power-on."""


class Console(StrEnum):
    GAME_BOY = "Game Boy"
    GAME_BOY_ADVANCE = "Game Boy Advance"


class Emulator(Protocol):
    buttons: Buttons
    """Those that its console has."""
    drawing: bool
    """Whether `run` draws its last frame, for `screen`. It costs time, and does not change the game."""

    @property
    def name(self) -> str:
        """The program and its exact version, as the input log records it."""

    @property
    def options(self) -> Mapping[str, bool | int | str]:
        """The settings that change how a game plays."""

    def run(self, frames: int, buttons: Buttons) -> None:
        """Hold exactly these buttons for so many frames. Only `Clock.tick` calls this."""

    def byte(self, address: int) -> int: ...

    def read(self, address: int, length: int) -> bytes: ...

    def registers(self) -> tuple[int, int]:
        """The program counter and the stack pointer."""

    def battery(self) -> bytes:
        """The cartridge's save memory, as a `.sav` file holds it."""

    def save_state(self) -> bytes: ...

    def load_state(self, state: bytes) -> None: ...

    def screen(self) -> NDArray[np.uint8]:
        """The last frame that was drawn, as rows × columns × RGB. The next `run` may overwrite it."""

    def screenshot(self) -> Image:
        """The screen as the next frame draws it. The game is left as it was."""

    def close(self) -> None: ...

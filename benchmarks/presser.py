"""Count the frames that a run of Red or Blue loses against a perfect presser, for each kind of prompt.

    python benchmarks/presser.py red.gb RUN [RUN ...]

It replays each run's input log on a stock PyBoy, with hooks where the game reads the pad. A perfect presser makes the
same choices, and has each button down when the game first looks for it. So a frame is lost when the game looks, and
finds nothing. One frame is forgiven where the same button is needed twice running, since the game has to see it up.
On the map the game looks every second frame, and a perfect presser neither stands nor turns on the spot.

"Moves" counts the presses that only move a cursor. The table gives the mean of the runs, which start from power-on.
"""

import argparse
import hashlib
import io
import json
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

with warnings.catch_warnings(action="ignore"):  # SDL2's, about a window that is never opened
    from pyboy import PyBoy

RED_AND_BLUE = ("ea9bcae617fdf159b045185467ae58b2e4a48b9a", "d7037c83e1ae5b39bde3c30787637ba1d4c48ce2")

# The addresses are named as in pret/pokered.
H_JOY_LAST, H_JOY_PRESSED, R_LY = 0xFFB1, 0xFFB3, 0xFF44
W_JOY_IGNORE, W_IS_IN_BATTLE, W_STATUS_FLAGS_5, STACK_TOP = 0xCD6B, 0xD057, 0xD730, 0xDFFF
A_OR_B, DIRECTIONS, SCRIPTED, AFTER_A_WARP = 0x03, 0xF0, 0x81, 0x20
FIRST_VBLANK_LINE, MAP_FRAMES, PAUSE_FRAMES = 144, 2, 30
STANDS, TURNS, STEPS, OPENS_TEXT, ENDS_BATTLE, WARPS, PAUSES = 0x04CD, 0x0564, 0x05AE, 0x047D, 0x0637, 0x073C, 0x1C21


class Loop(NamedTuple):
    """A loop of the game's that waits for a button."""

    kind: str
    bank: int
    entry: int
    lead_in: int
    """The frames from the entry to the first look at the pad."""
    exits: tuple[int, ...]


TEXT = Loop("Text", 0, 0x3865, 0, (0x3891,))  # WaitForTextScrollButtonPress
MENU = Loop("Other menus", 0, 0x3AD6, 3, (0x3B0C,))  # HandleMenuInput
LOOPS = (
    TEXT,
    MENU,
    Loop("Quantity", 0, 0x2E21, 0, (0x2DA2, 0x2DB4, 0x2E24, 0x2E29)),  # DisplayChooseQuantityMenu
    Loop("Title", 0, 0x12F8, 1, (0x1311,)),  # CheckForUserInterruption
    Loop("Naming", 1, 0x65FF, 1, (0x6624,)),  # DisplayNamingScreen
    Loop("Options", 1, 0x5EEF, 0, (0x5F12, 0x5F21)),  # DisplayOptionMenu
    Loop("Fly", 0x1C, 0x5004, 1, (0x5026, 0x5037, 0x5042, 0x5058)),  # LoadTownMap_Fly
)
PARTY = "Party menu"
CALLERS = {
    TEXT: {0x2A4C: "Text in a shop", 0x2A87: "Text of a nurse", 0x347C: "PC", 0x5D5A: "Text of the intro"},
    MENU: {
        0x760A: "Yes or no",
        0x1467: PARTY,
        0x2A4C: "Shop",
        0x347C: "PC",
        0x2C87: "Bag",
        0x2AF5: "Start menu",
        0x4F68: "Battle menu",
        0x4FA8: "Battle menu",
        0x5336: "Move menu",
    },
}
"""Return addresses that tell a loop's uses apart. The first that is on the stack counts."""


@dataclass
class Tally:
    times: int = 0
    moves: int = 0
    lost: int = 0


class PlainPyBoy(PyBoy):  # type: ignore[misc]
    cartridge_title = ""  # or PyBoy runs its own wrapper for Red and Blue after every tick


class Meter:
    def __init__(self, pyboy: PyBoy, tallies: defaultdict[str, Tally]) -> None:
        self._pyboy, self._memory, self._tallies = pyboy, pyboy.memory, tallies
        self._asked: tuple[Loop, int, int] | None = None
        """The loop that waits, the frame of its first look, and the buttons that the game saw last."""
        self._after, self._stood = "a door", False
        for loop in LOOPS:
            self._hook(loop.bank, loop.entry, partial(self._enter, loop))
            for address in loop.exits:
                self._hook(loop.bank, address, partial(self._take, loop))
        for address, cause in ((OPENS_TEXT, "a talk or a menu"), (ENDS_BATTLE, "a battle"), (WARPS, "a door")):
            self._hook(0, address, partial(self._leave_the_spot, cause))
        for address, hook in ((STANDS, self._stand), (TURNS, self._turn), (STEPS, self._step), (PAUSES, self._pause)):
            self._hook(0, address, hook)

    def _hook(self, bank: int, address: int, hook: Callable[[], None]) -> None:
        self._pyboy.hook_register(bank, address, lambda _: hook(), None)

    def _now(self) -> int:
        """The game's frames begin with VBlank, and PyBoy's after it."""
        return int(self._pyboy.frame_count + (self._memory[R_LY] >= FIRST_VBLANK_LINE))

    def _count(self, kind: str, lost: int, *, times: int = 1, moves: int = 0) -> None:
        tally = self._tallies[kind]
        tally.times, tally.moves, tally.lost = tally.times + times, tally.moves + moves, tally.lost + lost

    def _enter(self, loop: Loop) -> None:
        if self._asked is None or self._asked[0] is not loop:
            self._asked = loop, self._now() + loop.lead_in, self._memory[H_JOY_LAST]

    def _kind(self, loop: Loop) -> str:
        pointer = self._pyboy.register_file.SP
        stack = set(memoryview(bytes(self._memory[pointer:STACK_TOP])).cast("H"))
        kind = next((kind for address, kind in CALLERS.get(loop, {}).items() if address in stack), loop.kind)
        return f"{kind} in battle" if kind in ("Text", "Bag") and self._memory[W_IS_IN_BATTLE] else kind

    def _take(self, loop: Loop) -> None:
        if self._asked is None or self._asked[0] is not loop:
            return
        (_, first_look, down_before), self._asked = self._asked, None
        kind, pressed = self._kind(loop), self._memory[H_JOY_PRESSED]
        again = loop is not TEXT and bool(pressed & down_before)  # a text takes A and B by turns
        lost = self._now() - first_look - again - (kind == PARTY)  # its icons take a frame more
        self._count(kind, max(lost, 0), moves=bool(pressed & DIRECTIONS))

    def _pause(self) -> None:
        self._count("Pause in a text", 0 if self._memory[H_JOY_LAST] & A_OR_B else PAUSE_FRAMES)

    def _obeys(self) -> bool:
        return not (self._memory[W_JOY_IGNORE] or self._memory[W_STATUS_FLAGS_5] & (SCRIPTED | AFTER_A_WARP))

    def _leave_the_spot(self, cause: str) -> None:
        self._after, self._stood = cause, False

    def _stand(self) -> None:
        if self._obeys():
            self._count(f"Standing after {self._after}", MAP_FRAMES, times=not self._stood)
            self._stood = True

    def _turn(self) -> None:
        self._count("Turn", MAP_FRAMES)
        self._leave_the_spot("a turn")

    def _step(self) -> None:
        if self._obeys():
            self._count("Step", 0)
            self._leave_the_spot("a step")


def measure(rom: bytes, holds: Iterable[tuple[int, list[str]]], tallies: defaultdict[str, Tally]) -> int:
    """Add a run to the tallies, and return its frames."""
    pyboy = PlainPyBoy(
        io.BytesIO(rom), ram_file=io.BytesIO(bytes(0x8000)), window="null", log_level="ERROR", sound_emulated=False
    )
    pyboy.set_emulation_speed(0)
    Meter(pyboy, tallies)
    held: set[str] = set()
    for frames, buttons in holds:
        for button in held.difference(buttons):
            pyboy.button_release(button)
        for button in set(buttons) - held:
            pyboy.button_press(button)
        held = set(buttons)
        pyboy.tick(frames, False, False)
    played: int = pyboy.frame_count
    pyboy.stop(save=False)
    return played


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("cartridge", type=Path)
    parser.add_argument("runs", type=Path, nargs="+", metavar="RUN")
    arguments = parser.parse_args()
    try:
        rom = arguments.cartridge.read_bytes()
        logs = [list(map(json.loads, (run / "inputs.jsonl").read_bytes().splitlines())) for run in arguments.runs]
    except (OSError, ValueError) as error:
        parser.error(str(error))
    if (sha1 := hashlib.sha1(rom).hexdigest()) not in RED_AND_BLUE:
        parser.error(f"{arguments.cartridge} is not English Red or Blue")
    for run, log in zip(arguments.runs, logs, strict=True):
        if not log or log[0].get("cartridge_sha1") != sha1 or log[0].get("save_sha1"):
            parser.error(f"{run} was not played on this cartridge from a new game")

    tallies: defaultdict[str, Tally] = defaultdict(Tally)
    frames, runs = sum(measure(rom, log[1:], tallies) for log in logs), len(logs)
    print("| Prompt | Times | Moves | Frames lost | Each time |\n| --- | --- | --- | --- | --- |")
    for kind, tally in sorted(tallies.items(), key=lambda row: -row[1].lost):
        means = " | ".join(f"{total / runs:,.0f}" for total in (tally.times, tally.moves, tally.lost))
        print(f"| {kind} | {means} | {tally.lost / tally.times:.1f} |")
    lost = sum(tally.lost for tally in tallies.values())
    print(f"\n{lost / runs:,.0f} of {frames / runs:,.0f} frames are lost, which is {lost / max(frames, 1):.1%}.")


if __name__ == "__main__":
    main()

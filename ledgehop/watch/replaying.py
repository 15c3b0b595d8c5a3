"""Plays a run's input log again, and sets the game against what the run recorded."""

from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass

from ledgehop.cartridge import Cartridge, Save, load_save
from ledgehop.core.clock import MINUTE, Hold
from ledgehop.core.emulator import Buttons
from ledgehop.core.errors import BadInput
from ledgehop.core.game import Game
from ledgehop.runner.files import Checkpoint
from ledgehop.runner.folder import START_SAVE, checkpoint_paths
from ledgehop.runner.recorder import fingerprint
from ledgehop.watch.history import History
from ledgehop.watch.traces import parse_line, read_lines

MAX_FRAMES = 10_000 * 60 * MINUTE

_LONGEST_TICK = 600
"""So that Ctrl-C is heard."""


@dataclass(frozen=True)
class Difference:
    frame: int
    what: str


def read_holds(history: History, buttons: Buttons) -> Generator[Hold, None, None]:
    """A last line that a kill cut off is left out."""
    path = history.folder / "inputs.jsonl"
    for number, line in enumerate(read_lines(path), 1):
        match parse_line(line):
            case [int(frames), [*held]] if frames > 0 and all(button in buttons for button in held):
                yield frames, tuple(held)
            case {"version": 1} if number == 1:
                pass
            case None if not line.strip() or not line.endswith(b"\n"):
                pass
            case _:
                raise BadInput(f'line {number} of {path} is damaged: it should be like [3, ["a"]]')


class Replay:
    """A game that follows the log, and is compared with each checkpoint that it passes."""

    def __init__(self, history: History, game: Game, twin: Game) -> None:
        self.game, self._history, self._twin = game, history, twin
        buttons = game.clock.emulator.buttons
        self.length = sum(frames for frames, _ in read_holds(history, buttons))
        if self.length > MAX_FRAMES:
            limit = f"the limit is {MAX_FRAMES // MINUTE // 60:,} hours of game time"
            raise BadInput(f"{history.folder / 'inputs.jsonl'} is too long ({limit})")
        self.compared_to = 0
        """The last frame at which the game was the recorded one."""
        self.difference: Difference | None = None
        """The first that was found."""
        self._holds = read_holds(history, buttons)
        self._rest: Hold = 0, ()
        """What is left of the hold that is being played."""
        paths = checkpoint_paths(history.folder)
        frames = ((stored[0].frame, path) for path in paths if (stored := Checkpoint.read(path)) is not None)
        self._checkpoints = {frame: path for frame, path in frames if frame}

    @property
    def frame(self) -> int:
        return self.game.clock.frame

    def close(self) -> None:
        self._holds.close()

    def skip_towards(self, frame: int) -> None:
        """Load the last checkpoint up to a frame, in place of playing that far."""
        reached = max((each for each in self._checkpoints if self.frame < each <= frame), default=None)
        if reached is not None and (stored := Checkpoint.read(self._checkpoints[reached])) is not None:
            for _ in self._take(reached - self.frame):
                pass
            self.game.clock.restore(stored[1], reached)

    def play_to(self, frame: int, *, drawn: bool = False) -> None:
        """With `drawn`, the emulator's `screen` then shows the last frame."""
        clock, frame = self.game.clock, min(frame, self.length)
        for stop in sorted({frame, *(each for each in self._checkpoints if self.frame < each < frame)}):
            if stop <= self.frame:
                return
            for frames, buttons in self._take(stop - self.frame):
                clock.emulator.drawing = drawn and self.frame + frames == frame
                clock.tick(frames, buttons)
            clock.take_holds()
            if stop in self._checkpoints and (stored := Checkpoint.read(self._checkpoints[stop])) is not None:
                self._twin.clock.restore(stored[1], stop)
                same = fingerprint(self._twin) == fingerprint(self.game)
                self._compare(same, f"its memory differs from checkpoint {self._checkpoints[stop].name}")

    def finish(self) -> None:
        """Play on to the end or the first difference, and compare the end with whatever the run kept of it."""
        for frame in (*sorted(self._checkpoints), self.length):
            if self.difference is None:
                self.play_to(frame)
        summary = self._history.summary
        recorded = summary.frames if summary else max([self.length, *self._checkpoints])
        if recorded != self.length:
            self._compare(False, f"the log has {self.length:,} frames, and the run had {recorded:,}")
        ends = (each for each in self._history.trace if each.kind == "ended" and each.frame == self.length)
        if sums := [each.event.get("ram_sha1") for each in ends if not each.undone]:
            self._compare(sums[-1] == fingerprint(self.game), "its memory differs from the run's")

    def _compare(self, same: bool, what: str) -> None:
        if self.difference is None and same:
            self.compared_to = self.frame
        elif self.difference is None:
            self.difference = Difference(self.frame, what)

    def _take(self, wanted: int) -> Iterator[Hold]:
        while wanted:
            frames, buttons = self._rest if self._rest[0] else next(self._holds)
            taken = min(frames, wanted, _LONGEST_TICK)
            self._rest, wanted = (frames - taken, buttons), wanted - taken
            yield taken, buttons


@contextmanager
def open_replay(history: History, cartridge: Cartridge) -> Iterator[Replay]:
    """At power-on, with the battery that the run began with."""
    header, save = history.header, _start_save(history)
    with ExitStack() as stack:
        game, twin = cartridge.boot(save, header.clock), cartridge.boot(save, header.clock)
        emulator = stack.enter_context(closing(game.clock.emulator))
        stack.enter_context(closing(twin.clock.emulator))
        if not header.fits_emulator(emulator.name) or dict(emulator.options) != header.options:
            raise BadInput(
                f"the run was played on {header.emulator} with {header.options}, and this is {emulator.name} with "
                f"{dict(emulator.options)}; another emulator plays another game"
            )
        yield stack.enter_context(closing(Replay(history, game, twin)))


def _start_save(history: History) -> Save | None:
    if history.header.save_sha1 is None:
        return None
    save = load_save(history.folder / START_SAVE)
    if save.sha1 != history.header.save_sha1:
        raise BadInput(f"{save.path} is not the save that the run began with")
    return save

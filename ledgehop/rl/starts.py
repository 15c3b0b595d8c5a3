"""Where an episode begins: after a mission, at a checkpoint, or in a save."""

import hashlib
import os
import zipfile
import zlib
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

import platformdirs
from filelock import FileLock

from ledgehop import __version__
from ledgehop.cartridge import Cartridge, first_practice_cartridge, load_save, practice_cartridge
from ledgehop.core.clock import MINUTE, Clock
from ledgehop.core.errors import BadInput
from ledgehop.core.names import fold
from ledgehop.core.prompts import Unknown
from ledgehop.core.user_files import expanded
from ledgehop.goals.chains import unchained
from ledgehop.missions import Mission, storyline
from ledgehop.missions.adapting import fit_to_cartridge
from ledgehop.runner import open_run, run_mission
from ledgehop.runner.files import Checkpoint, RunHeader, writing
from ledgehop.runner.folder import checkpoint_paths, last_checkpoint, read_header
from ledgehop.runner.recall import build_for


@dataclass(frozen=True)
class Start:
    """A state of the emulator, kept deflated, since an archive holds many."""

    packed: bytes = field(repr=False)
    frame: int
    from_save: bool = False
    """Whether the game began as somebody's own save, which is played with a chore's permissions."""
    done: tuple[str, ...] = field(default=(), repr=False)
    """The goals that were played on the way here. The teacher goes on after them, and does not go back to shop."""

    @classmethod
    def of(cls, clock: Clock, *, from_save: bool = False, done: Iterable[str] = ()) -> Self:
        return cls(zlib.compress(clock.emulator.save_state(), 1), clock.frame, from_save, tuple(done))

    @classmethod
    def at(cls, checkpoint: Checkpoint, state: bytes) -> Self:
        return cls(zlib.compress(state, 1), checkpoint.frame, checkpoint.from_save, tuple(checkpoint.done))

    @classmethod
    def read(cls, path: Path) -> Self | None:
        """None if the checkpoint is missing or damaged."""
        stored = Checkpoint.read(path)
        return None if stored is None else cls.at(*stored)

    def write(self, path: Path) -> None:
        done = dict.fromkeys(self.done, self.frame)
        checkpoint = Checkpoint(
            frame=self.frame, done=done, counts={}, from_save=self.from_save, log_bytes=0, log_crc=0, log_tail=""
        )
        checkpoint.write(path, zlib.decompress(self.packed))

    def restore(self, clock: Clock) -> None:
        clock.restore(zlib.decompress(self.packed), self.frame)


StartLike = str | os.PathLike[str] | Start


def names_mission(cartridge: Cartridge, name: object) -> bool:
    return isinstance(name, str) and fold(name) in [fold(mission.name) for mission in storyline(cartridge.game)]


def default_cartridge(*starts: StartLike) -> Cartridge:
    """The practice game, in the build that a stored start belongs to.

    Without one it is the first build: the observation's size follows the game's, and models and demonstrations of
    `Ledgehop-v0` have that size.
    """
    first = first_practice_cartridge()
    for start in starts:
        is_path = isinstance(start, str | os.PathLike) and not names_mission(first, start)
        if is_path and (path := expanded(str(start))).exists():
            return build_for(practice_cartridge(), path if path.is_dir() else path.resolve().parent.parent)
    return first


def find_start(cartridge: Cartridge, start: StartLike, starter: str | None = None) -> Start:
    """A mission's end, a run folder's last checkpoint, a checkpoint or a save."""
    return start if isinstance(start, Start) else find_starts(cartridge, start, starter, last_only=True)[-1]


def openings(cartridge: Cartridge, mission: str, starter: str | None, count: int) -> list[Start]:
    """A mission's end on so many seeds, and so with other stats, and battles that went otherwise."""
    if not names_mission(cartridge, mission):
        raise BadInput(f"only a start that is a mission can be played on several seeds, and {mission} is none")
    return [_along(cartridge, storyline(cartridge.game, mission), starter, seed)[-1] for seed in range(count)]


def find_starts(
    cartridge: Cartridge, source: str | os.PathLike[str], starter: str | None = None, *, last_only: bool = False
) -> list[Start]:
    """As `find_start`, with the state after every goal of a mission or a run."""
    if not isinstance(source, str | os.PathLike) or not os.fspath(source):
        raise BadInput(f"a start is a mission's name, a run folder, a checkpoint or a save, not {source!r}")
    path = expanded(source)
    bare_name = isinstance(source, str) and source == path.stem
    if bare_name and (names_mission(cartridge, source) or not path.exists()):
        return _along(cartridge, storyline(cartridge.game, str(source)), starter)
    if path.is_dir():
        return _of_run(cartridge, path, last_only)
    if not path.is_file():
        raise BadInput(f"there is no checkpoint or save at {path}: no such file")
    if path.suffix.lower() == ".zip" or zipfile.is_zipfile(path):
        return [_of_checkpoint(cartridge, path)]
    with open_run(cartridge, save=load_save(path)) as ctx:
        return [Start.of(ctx.game.clock, from_save=True)]


def _of_run(cartridge: Cartridge, folder: Path, last_only: bool) -> list[Start]:
    from_save = _header_for(cartridge, folder).save_sha1 is not None
    last = Start.at(*last_checkpoint(folder))
    starts = [last] if last_only else filter(None, map(Start.read, checkpoint_paths(folder)))
    return [replace(start, from_save=from_save) for start in starts]


def _of_checkpoint(cartridge: Cartridge, path: Path) -> Start:
    if (start := Start.read(path)) is None:
        raise BadInput(f"{path} is not a checkpoint of ledgehop, or is damaged")
    if ((run := path.resolve().parent.parent) / "run.json").is_file():
        return replace(start, from_save=_header_for(cartridge, run).save_sha1 is not None)
    if not _plays(cartridge, start):  # a checkpoint alone does not name its cartridge
        raise BadInput(f"{path} is a checkpoint of another cartridge: this one does not go on from it")
    return start


def _header_for(cartridge: Cartridge, run: Path) -> RunHeader:
    if (header := read_header(run)).cartridge_sha1 != cartridge.sha1:
        raise BadInput(f"the run in {run} was played with another cartridge ({header.game})")
    return header


def _plays(cartridge: Cartridge, start: Start) -> bool:
    game = cartridge.boot()
    with closing(game.clock.emulator):
        try:
            start.restore(game.clock)
            with game.clock.budget(MINUTE, "the checkpoint"):
                return not isinstance(game.wait(), Unknown)
        except Exception:  # an emulator can raise nearly anything over another machine's state
            return False


def _along(cartridge: Cartridge, missions: list[Mission], starter: str | None, seed: int = 0) -> list[Start]:
    """The state after each goal of the last mission. Each mission is played once, and kept in the user's cache."""
    story = [(mission.name, [goal.key() for goal in unchained(mission.goals)]) for mission in missions]
    key = hashlib.sha1(repr((__version__, cartridge.sha1, starter and fold(starter), seed, story)).encode())
    name = f"{cartridge.game}-{story[-1][0]}-{key.hexdigest()[:16]}"
    folder = Path(platformdirs.user_cache_dir("ledgehop"), "starts", name)
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "lock"):  # the workers of a vector environment all ask at once
        paths = sorted(folder.glob("goal-*.zip"))
        cached = [start for path in (*paths, folder / "end.zip") if (start := Start.read(path)) is not None]
        if len(cached) > len(paths):
            return cached
        starts = _play_last(cartridge, missions, starter, seed)
        for number, start in enumerate(starts[:-1]):
            start.write(folder / f"goal-{number:03}.zip")
        starts[-1].write(folder / "end.zip")
        return starts


def _play_last(cartridge: Cartridge, missions: list[Mission], starter: str | None, seed: int) -> list[Start]:
    starts: list[Start] = []
    with open_run(cartridge, seed=seed, starter=starter) as ctx:
        clock = ctx.game.clock
        if len(missions) > 1:
            _along(cartridge, missions[:-1], starter)[-1].restore(clock)
        mission = fit_to_cartridge(missions, ctx.catalog)[-1] if cartridge.modified else missions[-1]
        done = ctx.progress.done
        run_mission(unchained(mission.goals), ctx, mission.name, lambda _: starts.append(Start.of(clock, done=done)))
        return starts or [Start.of(clock)]

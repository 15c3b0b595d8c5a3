"""What a batch's page shows: how each game's runs stand, and a tile for each run that plays or has just ended."""

import threading
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from statistics import median

from ledgehop.core.clock import game_time
from ledgehop.watch.live.glances import WANTED, read_glance

_ENDED_TILES = 12
_LISTED_RUNS = 100
"""For each game, the last to end. A batch may have 10,000."""


@dataclass
class _Run:
    game: str
    seed: int
    state: str = "playing"
    """Or its outcome."""
    restarts: int = 0
    note: str | None = None
    """Why it was last restarted, or why it failed."""
    frames: int | None = None


@dataclass
class _Game:
    label: str
    total: int
    ended: list[_Run] = field(default_factory=list)


class Board:
    """The batch's threads write it, and the server's thread reads it. A run goes by its game's name and its seed."""

    def __init__(self, labels: Mapping[str, str], seeds: int, glances: Path) -> None:
        """`glances` is a private folder, for the runs to write to."""
        self._games = {name: _Game(label, seeds) for name, label in labels.items()}
        self._glances, self._lock = glances, threading.Lock()
        self._tiles: dict[Path, _Run] = {}
        self._ended_tiles: deque[Path] = deque()
        self._summaries: list[dict[str, object]] | None = None
        self.ending: dict[str, str | None] | None = None
        """The outcome and its cause, once nothing more will change."""
        self.pages = 0
        self.page_came = threading.Event()

    def glance_path(self, game: str, seed: int) -> Path:
        return self._glances / f"{game}-seed{seed}.json"

    def begin(self, game: str, seed: int) -> None:
        with self._lock:
            self._tiles[self.glance_path(game, seed)], self._summaries = _Run(game, seed), None

    def restart(self, game: str, seed: int, cause: str) -> None:
        with self._lock:
            run = self._tiles[self.glance_path(game, seed)]
            run.restarts, run.note, self._summaries = run.restarts + 1, cause, None

    def end(self, game: str, seed: int, outcome: str, *, frames: int | None, restarts: int, cause: str | None) -> None:
        """A run that had ended before the batch was resumed never began, and gets no tile."""
        run, path = _Run(game, seed, outcome, restarts, cause, frames), self.glance_path(game, seed)
        with self._lock:
            self._games[game].ended.append(run)
            self._summaries = None
            if path in self._tiles:
                self._tiles[path] = run
                self._ended_tiles.append(path)
            if len(self._ended_tiles) > _ENDED_TILES:
                del self._tiles[oldest := self._ended_tiles.popleft()]
                oldest.unlink(missing_ok=True)

    @contextmanager
    def visit(self) -> Iterator[None]:
        """The runs draw only while somebody looks."""
        self.pages += 1
        (self._glances / WANTED).touch()
        self.page_came.set()
        try:
            yield
        finally:
            self.pages -= 1
            if not self.pages:
                (self._glances / WANTED).unlink(missing_ok=True)

    def parts(self) -> dict[str, object]:
        """JSON values by name. `tiles` lists the names of those that are tiles, with the playing runs first."""
        with self._lock:
            if self._summaries is None:
                self._summaries = [self._summary(name, game) for name, game in self._games.items()]
            playing = [path for path, run in self._tiles.items() if run.state == "playing"]
            tiles = {path: self._row(self._tiles[path]) for path in (*playing, *reversed(self._ended_tiles))}
            parts: dict[str, object] = {"games": self._summaries, "ending": self.ending}
        parts |= {path.name: row | {"glance": read_glance(path)} for path, row in tiles.items()}
        return parts | {"tiles": [path.name for path in tiles]}

    def _row(self, run: _Run) -> dict[str, object]:
        time = None if run.frames is None else game_time(run.frames)
        return asdict(run) | {"game": self._games[run.game].label, "time": time}

    def _summary(self, name: str, game: _Game) -> dict[str, object]:
        playing = [run for run in self._tiles.values() if run.game == name and run.state == "playing"]
        times = [run.frames for run in game.ended if run.frames is not None]
        return {
            "label": game.label,
            "total": game.total,
            "done": len(times),
            "failed": len(game.ended) - len(times),
            "playing": len(playing),
            "restarts": sum(run.restarts for run in (*playing, *game.ended)),
            "median": game_time(round(median(times))) if times else None,
            "ended": [self._row(run) for run in game.ended[-_LISTED_RUNS:]],
        }

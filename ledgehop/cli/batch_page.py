"""Follows a batch's runs on the terminal and, with `--watch`, on its page."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from ledgehop.cli.batch_games import BatchGame
from ledgehop.cli.benches import note
from ledgehop.core.errors import BadInput
from ledgehop.lab.follower import Follower
from ledgehop.lab.jobs import Job, Result
from ledgehop.watch import Viewer
from ledgehop.watch.live.board import Board

_FOR_ONE_RUN = ("--speed", "--vnc")


class BatchFollower(Follower):
    def __init__(self, board: Board | None) -> None:
        self._board = board

    def watched(self, job: Job) -> Job:
        return job if self._board is None else replace(job, glance=self._board.glance_path(job.group, job.seed))

    def began(self, job: Job) -> None:
        if self._board is not None:
            self._board.begin(job.group, job.seed)

    def restarted(self, job: Job, cause: str) -> None:
        note(job.labelled(f"seed {job.seed}: {cause}; restarting it from its last checkpoint", ", "))
        if self._board is not None:
            self._board.restart(job.group, job.seed, cause)

    def ended(self, job: Job, result: Result) -> None:
        if self._board is not None:
            self._board.end(
                job.group,
                job.seed,
                result.outcome,
                frames=result.frames,
                restarts=result.restarts,
                cause=result.message,
            )


@contextmanager
def open_board(viewer: Viewer, games: Sequence[BatchGame], seeds: int) -> Iterator[Board | None]:
    """None if the viewer has no page. Its port is opened here, so one in use is refused before a folder is touched."""
    if viewer.settings.page_port is None:
        yield None
        return
    if given := [option for word in games[0].command if (option := word.partition("=")[0]) in _FOR_ONE_RUN]:
        raise BadInput(f"{given[0]} is for watching one run; a batch's page shows its runs as they play flat out")
    with viewer, TemporaryDirectory(prefix="ledgehop-", ignore_cleanup_errors=True) as glances:
        yield Board({game.name: game.label for game in games}, seeds, Path(glances))

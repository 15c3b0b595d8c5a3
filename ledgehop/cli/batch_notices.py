"""A batch's notices. It sends them itself, from the folders of its runs, so that the URL travels nowhere."""

import base64
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from ledgehop.core.errors import BadInput
from ledgehop.lab.jobs import Job, Result
from ledgehop.lab.tally import Tally
from ledgehop.probes import open_probe
from ledgehop.runner.files import traced_events
from ledgehop.runner.folder import read_header
from ledgehop.runner.recall import find_cartridge
from ledgehop.runner.recorder import photograph
from ledgehop.watch.notices.notifier import Notice, Notifier
from ledgehop.watch.notices.run_notices import find_notice


class BatchNotices:
    """With no URL, it does nothing."""

    def __init__(self, url: str | None) -> None:
        self._notifier = None if url is None else Notifier(url)
        self._causes: set[tuple[str, str | None]] = set()
        if self._notifier is not None:
            self._notifier.check()

    def close(self) -> None:
        if self._notifier is not None:
            self._notifier.finish()

    def run_ended(self, job: Job, result: Result) -> None:
        """Its finds, and its failure if no other run of its game has failed alike."""
        if self._notifier is None:
            return
        with suppress(BadInput):
            for notice in _finds(job.folder):
                self._notifier.send(notice)
        if not result.done and (job.group, result.cause) not in self._causes:
            self._causes.add((job.group, result.cause))
            title = "ledgehop batch, " + job.labelled(f"seed {result.seed}: {result.outcome}", ", ")
            self._notifier.send(Notice("failure", title, result.message or result.outcome, _last_screen(job.folder)))

    def batch_ended(self, tallies: Mapping[str, Tally], last_run: Path) -> None:
        """`tallies` are by the games' labels."""
        if self._notifier is None:
            return
        lines: list[str] = []
        for label, tally in tallies.items():
            lines += [
                f"{f'{label}: finished' if len(tallies) > 1 else 'Finished'} {tally.rate}",
                *tally.failure_lines(),
            ]
        finished, total = sum(each.finished for each in tallies.values()), sum(each.total for each in tallies.values())
        title, body = f"ledgehop batch: {finished} of {total} finished", "\n".join(lines)
        self._notifier.send(Notice("failure" if finished < total else "success", title, body, _last_screen(last_run)))


def _finds(folder: Path) -> list[Notice]:
    """Each once: a restarted run logs again what it plays again."""
    finds = {event.get("frame"): event for event in traced_events(folder, b'"event":"found"')}
    shots = traced_events(folder, b'"event":"screenshot"') if finds else ()
    screens = {shot.get("frame"): str(shot.get("png")) for shot in shots}
    return [find_notice(read_header(folder), found, screens.get(frame, "")) for frame, found in finds.items()]


def _last_screen(folder: Path) -> str:
    """That of its failure, or else of its last checkpoint. A run that crashed may have neither."""
    with suppress(BadInput, OSError):
        if reported := sorted(folder.glob("failures/*/screenshot.png")):
            return base64.b64encode(reported[-1].read_bytes()).decode()
        if (dump := find_cartridge(folder)) is not None:
            with open_probe(dump, run=folder) as ctx:
                return photograph(ctx.game)
    return ""

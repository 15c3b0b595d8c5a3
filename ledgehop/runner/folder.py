"""A run folder: who may use it, and its checkpoints."""

import shutil
from collections import Counter
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from ledgehop.core.clock import game_time
from ledgehop.core.errors import BadInput
from ledgehop.runner.files import Checkpoint, InputLog, Outcome, RunHeader, Split, Summary, Trace, write_atomically
from ledgehop.tools import MissionContext
from ledgehop.tools.locations import read_model

_HEADER, _SUMMARY, _INPUTS, _TRACE, _CHECKPOINTS, _FAILURES = _OWN = (
    "run.json",
    "summary.json",
    "inputs.jsonl",
    "trace.jsonl",
    "checkpoints",
    "failures",
)
_DIFFERENCES = {
    "cartridge_sha1": "cartridge",
    "emulator": "emulator",
    "options": "emulator setting",
    "seed": "seed",
    "starter": "starter",
}


class RunFolder:
    """The `Keeper` of a run on disk."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = FileLock(path / "run.lock")
        self._inputs = InputLog(path / _INPUTS)
        self._trace: Trace | None = None
        self._number = -1
        self._last: tuple[Checkpoint, bytes] | None = None

    def lock(self) -> None:
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            self._lock.acquire(timeout=0)
        except Timeout:
            raise BadInput(f"the run folder {self.path} is in use by another process") from None
        except OSError as error:
            raise BadInput(f"cannot use {self.path} as a run folder: {error.strerror or error}") from None

    def close(self) -> None:
        if self._trace is not None:
            self._trace.close()
        self._lock.release()

    def stored_header(self) -> RunHeader | None:
        return read_model(self.path / _HEADER, RunHeader) if (self.path / _HEADER).exists() else None

    def attach(self, ctx: MissionContext, header: RunHeader, *, fresh: bool) -> None:
        """Take the context to the newest sound checkpoint, or begin a run."""
        self._claim(header, fresh=fresh)
        (self.path / _CHECKPOINTS).mkdir(exist_ok=True)
        self._trace = Trace(self.path / _TRACE)
        ctx.sinks.append(self._trace.write)
        ctx.keeper = self
        if not self._resume(ctx):
            self._inputs.begin(header)
            self.checkpoint(ctx)
        elif self._ended_in_failure():
            # Going back over a failure is a reload, and its count changes the timing of the next try.
            ctx.progress.counts["reloads"] += 1
            self.checkpoint(ctx)
        (self.path / _SUMMARY).unlink(missing_ok=True)

    def _claim(self, header: RunHeader, *, fresh: bool) -> None:
        if not (self.path / _HEADER).exists():
            if taken := [name for name in _OWN if (self.path / name).exists()]:
                raise BadInput(f"{self.path} is not a run folder, but holds {taken[0]}; choose another --run-dir")
        elif fresh:
            for path in (self.path / name for name in reversed(_OWN) if name != _HEADER):
                if path.is_dir():
                    shutil.rmtree(path)
                else:
                    path.unlink(missing_ok=True)
        else:
            stored = self.stored_header()
            for field, noun in _DIFFERENCES.items():
                if (theirs := getattr(stored, field)) != getattr(header, field):
                    raise BadInput(
                        f"the run in {self.path} was played with another {noun} ({'the default' if theirs is None else theirs}); "
                        "choose another --run-dir, or pass --fresh to discard it"
                    )
            return
        write_atomically(self.path / _HEADER, header.model_dump_json(indent=2).encode())

    def _resume(self, ctx: MissionContext) -> bool:
        paths = [path for path in (self.path / _CHECKPOINTS).glob("*.zip") if path.stem.isdecimal()]
        for path in sorted(paths, key=lambda path: int(path.stem), reverse=True):
            stored = Checkpoint.read(path)
            if stored is not None and self._inputs.leads_to(stored[0]):
                self._number, self._last = int(path.stem), stored
                ctx.progress.done, ctx.progress.counts = dict(stored[0].done), Counter(stored[0].counts)
                self.reload(ctx)
                ctx.log.info("resumed", checkpoint=path.name, goals=len(stored[0].done))
                return True
            ctx.log.info("checkpoint_damaged", checkpoint=path.name)
            path.replace(path.with_suffix(".damaged"))
        return False

    def _ended_in_failure(self) -> bool:
        try:
            return read_model(self.path / _SUMMARY, Summary).outcome == "failed"
        except BadInput:
            return False

    def checkpoint(self, ctx: MissionContext) -> None:
        clock, progress = ctx.game.clock, ctx.progress
        self._inputs.append(clock.take_holds())
        if self._trace is not None:
            self._trace.flush()
        unchanged = self._last is not None and self._last[0].frame == clock.frame
        state = self._last[1] if self._last is not None and unchanged else clock.emulator.save_state()
        checkpoint = Checkpoint(
            frame=clock.frame,
            done=progress.done,
            counts=progress.counts,
            log_bytes=self._inputs.length,
            log_crc=self._inputs.crc,
        )
        self._number, self._last = self._number + 1, (checkpoint, state)
        checkpoint.write(self.path / _CHECKPOINTS / f"{self._number:04}.zip", state)

    def reload(self, ctx: MissionContext) -> None:
        assert self._last is not None
        checkpoint, state = self._last
        ctx.game.clock.restore(state, checkpoint.frame)
        self._inputs.cut(checkpoint.log_bytes, checkpoint.log_crc)

    def report_folder(self, ctx: MissionContext) -> Path:
        folder = next(path for number in count(1) if not (path := self.path / _FAILURES / f"{number:03}").exists())
        folder.mkdir(parents=True)
        return folder

    def finish(self, ctx: MissionContext, outcome: Outcome, message: str | None) -> None:
        """Bring the input log up to the present frame, and write the summary."""
        game, counts = ctx.game, ctx.progress.counts
        self._inputs.append(game.clock.take_holds())
        summary = Summary(
            outcome=outcome,
            message=message,
            frames=game.clock.frame,
            game_time=game_time(game.clock.frame),
            reloads=counts["reloads"],
            retries=counts["retries"],
            blackouts=counts["blackouts"],
            battles=counts["battles"],
            badges=list(game.badges()) if game.started() else [],
            splits=[
                Split(
                    mission=key.partition("/")[0], goal=key.partition("/")[2], frame=frame, game_time=game_time(frame)
                )
                for key, frame in ctx.progress.done.items()
            ],
        )
        write_atomically(self.path / _SUMMARY, summary.model_dump_json(indent=2).encode())

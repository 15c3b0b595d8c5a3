"""A run folder: who may use it, and its checkpoints."""

import re
import sys
from collections import Counter
from contextlib import suppress
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from ledgehop.core.clock import game_time
from ledgehop.core.errors import BadInput
from ledgehop.core.safekeeping import delete, discard, may_be_save, numbered, prune, rename, require_no_save, set_aside
from ledgehop.core.user_files import read_model
from ledgehop.runner.files import (
    Checkpoint,
    InputLog,
    Outcome,
    RunHeader,
    Split,
    Summary,
    Trace,
    traced_events,
    write_atomically,
    writing,
)
from ledgehop.runner.hunts import HuntTally
from ledgehop.runner.ownership import OWN_SAVES, OwnSaves, is_unedited
from ledgehop.tools import MissionContext, Policy

_HEADER, _SUMMARY, _INPUTS, _TRACE, _CHECKPOINTS, _FAILURES = _OWN = (
    "run.json",
    "summary.json",
    "inputs.jsonl",
    "trace.jsonl",
    "checkpoints",
    "failures",
)
START_SAVE, GAME_SAVE = "start.sav", "game.sav"
AGENT_MISSION, LOCK = "agent_mission.py", "run.lock"
_PREVIOUS_SAVE = "previous.sav"
_PLAY = re.compile(
    r"(checkpoints/(\d+\.zip|\d+(-\d+)?\.damaged|agent-\d+\.json)|summary\.json|(trace|inputs)\.jsonl"
    r"|failures/\d+/((message|traceback|map)\.txt|(screenshot|map)\.png|reading\.json|events\.jsonl|game\.state))"
    r"(\.tmp)?"
)
"""The files that a run's play leaves."""
_REST = re.compile(r"(run\.(json|lock)|own-saves\.json|report\.html|replay/\d+\.(png|state))(\.tmp)?")
_PRESSES = "presses/"
_MOST_HOLDS_IN_MEMORY = 2000
_HUNT_CHECKPOINTS_KEPT = 3
_DIFFERENCES = {
    "cartridge_sha1": "cartridge",
    "emulator": "emulator",
    "options": "emulator setting",
    "seed": "seed",
    "starter": "starter",
    "save_sha1": "save",
    "policy": "policy",
    "challenges": "set of challenges",
    "reloads": "rule on reloads",
}


def policy_label(policy: Policy) -> str | None:
    """None for the built-in policy."""
    return None if policy.label == Policy().label else policy.label


def read_header(folder: Path) -> RunHeader:
    """From `run.json`, or from its copy in the input log if that is lost."""
    try:
        return read_model(folder / _HEADER, RunHeader)
    except BadInput as error:
        if (copy := InputLog(folder / _INPUTS).header()) is not None:
            return copy
        raise BadInput(f"{folder} is not a run folder of this version of ledgehop ({error})") from None


def checkpoint_paths(folder: Path) -> list[Path]:
    """The oldest first."""
    paths = (path for path in (folder / _CHECKPOINTS).glob("*.zip") if path.stem.isdecimal())
    return sorted(paths, key=lambda path: int(path.stem))


def last_checkpoint(folder: Path) -> tuple[Checkpoint, bytes]:
    """The newest sound one, for what only reads a run. If the run got further, the standard error says so."""
    faults = []
    for path in reversed(checkpoint_paths(folder)):
        if (stored := Checkpoint.read(path)) is None:
            faults.append(f"checkpoint {path.name} is damaged")
            continue
        if not faults and stored[0].frame < _last_split(folder):
            faults.append("the last checkpoint is missing")
        if faults:
            older = f"the older {path.name}, after {len(stored[0].done)} goals"
            print(f"warning: in {folder}, {', and '.join(faults)}; falling back to {older}", file=sys.stderr)
        return stored
    raise BadInput(f"the run in {folder} has no sound checkpoint")


def hunts_of(ctx: MissionContext) -> HuntTally:
    """It follows the run from now on. That of a run folder also has the hunts before a resume."""
    if isinstance(ctx.checkpoints, RunFolder):
        return ctx.checkpoints.hunts
    ctx.sinks.append((tally := HuntTally()).note)
    return tally


def traced_hunts(folder: Path) -> HuntTally:
    tally = HuntTally()
    for event in traced_events(folder, tally.LINES):
        tally.note(event)
    return tally


def newest_checkpoint(folder: Path) -> Checkpoint | None:
    """The newest sound one, without a word about any that is damaged."""
    return next((stored[0] for stored in map(Checkpoint.read, reversed(checkpoint_paths(folder))) if stored), None)


def _last_split(folder: Path) -> int:
    with suppress(BadInput):
        return max((split.frame for split in read_model(folder / _SUMMARY, Summary).splits), default=0)
    return 0


def erase_run(folder: Path) -> None:
    """Delete all that ledgehop wrote into a run folder, and nothing else."""
    for path in [*OwnSaves(folder).untouched(), *filter(is_unedited, [folder / AGENT_MISSION])]:
        delete(path)
    _discard(folder, _PLAY)
    _discard(folder, _REST)


def _discard(folder: Path, names: re.Pattern[str]) -> None:
    discard([folder / _SUMMARY])  # first, so that what a kill leaves does not pass for a finished run
    for inner in (folder / _CHECKPOINTS, folder / _FAILURES):
        if inner.is_symlink():
            inner.unlink()
    discard(path for path in folder.rglob("*") if names.fullmatch(path.relative_to(folder).as_posix()))
    prune(folder / _FAILURES)


class RunFolder:
    """The `CheckpointStore` of a run on disk."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = FileLock(path / LOCK)
        self._inputs = InputLog(path / _INPUTS)
        self._trace: Trace | None = None
        self._ctx: MissionContext | None = None
        self._header: RunHeader | None = None
        self.hunts = HuntTally()
        self._number = -1
        self._paused_at: int | None = None
        self._last: tuple[Checkpoint, bytes] | None = None

    def lock(self) -> None:
        try:
            self.stored_header()  # a stranger's folder is refused before anything is put in it
            require_no_save(self.path / LOCK)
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
        """None if no run has begun here."""
        if not (taken := [name for name in (*_OWN, START_SAVE, GAME_SAVE, OWN_SAVES) if (self.path / name).exists()]):
            return None
        try:
            return read_header(self.path)
        except BadInput as error:
            raise BadInput(f"{error}, but holds {taken[0]}; choose another --run-dir") from None

    def would_overwrite(self, file: Path) -> bool:
        """Or move it, or delete it."""
        names = (*_OWN, START_SAVE, GAME_SAVE, _PREVIOUS_SAVE, *(each.name for each in OwnSaves(self.path).untouched()))
        own = [(self.path / f"{name}{ending}").resolve() for name in names for ending in ("", ".tmp")]
        return any(file.resolve().is_relative_to(path) or (path.is_file() and path.samefile(file)) for path in own)

    def attach(self, ctx: MissionContext, header: RunHeader, *, fresh: bool) -> None:
        """Take the context to the newest sound checkpoint, or begin a run."""
        if not fresh and (stored := self.stored_header()) is not None:
            if stored.fits_emulator(header.emulator):  # the input log names the build that it began on
                header = header.model_copy(update={"emulator": stored.emulator})
            self._require_same_run(header, stored)
        with writing(self.path):
            kept = self._make_room(header, fresh=fresh)
        self._ctx, self._header = ctx, header
        (self.path / _CHECKPOINTS).mkdir(exist_ok=True)
        self._trace, self.hunts = Trace(self.path / _TRACE), traced_hunts(self.path)
        ctx.sinks += [self._trace.write, self.hunts.note]
        ctx.game.clock.observers.append(self._write_holds)
        ctx.checkpoints = self
        if not self._resume(ctx):
            self._inputs.begin(header)
            self.checkpoint(ctx)
        elif failure := self._failure_after(ctx.game.clock.frame):
            # Going back over a failure is a reload, and its count changes the timing of the next try.
            ctx.progress.counts["reloads"] = failure.reloads + 1
            self.checkpoint(ctx)
        discard([self.path / _SUMMARY])
        for path in kept:
            self._tell_kept(path)

    def _require_same_run(self, header: RunHeader, stored: RunHeader) -> None:
        for field, noun in _DIFFERENCES.items():
            if (theirs := getattr(stored, field)) != getattr(header, field):
                shown = stored.game if noun == "cartridge" else "the default" if theirs is None else theirs
                shown = shown if noun != "save" else START_SAVE if theirs else "none"
                shown = shown if field != "challenges" else ", ".join(theirs) or "none"
                shown = shown if field != "reloads" else "allowed" if theirs else "--no-reload"
                raise BadInput(
                    f"the run in {self.path} was played with another {noun} ({shown}); "
                    "choose another --run-dir, or pass --fresh to discard it"
                )
        if not header.reloads and self._failure_after(getattr(newest_checkpoint(self.path), "frame", 0)):
            raise BadInput(
                f"the run in {self.path} failed, and going back to its last checkpoint would be a reload, "
                "which it forbids; choose another --run-dir, or pass --fresh to discard it"
            )
        if more := [word for word in stored.allow if word not in header.allow]:
            raise BadInput(
                f"the run in {self.path} was played with --allow {','.join(more)}, which may have changed its game; "
                "give that again, or choose another --run-dir"
            )

    def _make_room(self, header: RunHeader, *, fresh: bool) -> list[Path]:
        """Returns the saves of the user's that had to move, by their new names."""
        names = [*(self.path / name for name in (*_OWN, OWN_SAVES)), *checkpoint_paths(self.path)]
        kept: list[Path | None] = [set_aside(path) for path in names if may_be_save(path)]
        saves = OwnSaves(self.path)
        if fresh:
            _discard(self.path, _PLAY)
            kept.append(saves.remove(START_SAVE))
        self._write_header(header)
        kept.append(saves.retire(GAME_SAVE, _PREVIOUS_SAVE))
        return [path for path in kept if path is not None]

    def _write_header(self, header: RunHeader) -> None:
        write_atomically(self.path / _HEADER, header.model_dump_json(indent=2).encode())

    def _resume(self, ctx: MissionContext) -> bool:
        for path in reversed(checkpoint_paths(self.path)):
            stored = Checkpoint.read(path)
            if stored is not None and self._inputs.leads_to(stored[0]):
                self._number, self._last = int(path.stem), stored
                ctx.progress.done, ctx.progress.counts = dict(stored[0].done), Counter(stored[0].counts)
                ctx.progress.chain_records = stored[0].chain_records
                ctx.restore(stored[0], resuming=True)
                self.reload(ctx)
                ctx.note("resumed", checkpoint=path.name, goals=len(stored[0].done))
                return True
            cause = "it cannot be read" if stored is None else f"{_INPUTS} does not lead to it"
            ctx.note("checkpoint_damaged", checkpoint=path.name, cause=cause)
            rename(path, next(each for each in numbered(path.with_suffix(".damaged")) if not may_be_save(each)))
        return False

    def _failure_after(self, frame: int) -> Summary | None:
        """The summary, if the run ended in a failure that going back to this frame would undo."""
        with suppress(BadInput):
            summary = read_model(self.path / _SUMMARY, Summary)
            if summary.outcome == "failed" and summary.frames > frame and summary.paused_at != frame:
                return summary
        return None

    def checkpoint(self, ctx: MissionContext) -> None:
        clock, progress = ctx.game.clock, ctx.progress
        assert self._header is not None
        if self._header.policy is None and (label := policy_label(ctx.policy)) is not None:
            self._header.policy = label
            self._write_header(self._header)
        self._inputs.append(clock.take_holds())
        self.flush_trace()
        unchanged = self._last is not None and self._last[0].frame == clock.frame
        state = self._last[1] if self._last is not None and unchanged else clock.emulator.save_state()
        checkpoint = Checkpoint(
            frame=clock.frame,
            done=progress.done,
            chain_records=progress.chain_records,
            counts=progress.counts,
            **ctx.notes().model_dump(),
            from_save=self._header.save_sha1 is not None,
            records=ctx.rulebook.records(),
            mid_hunt=progress.encounters is not None and self._last is not None and self._last[0].done == progress.done,
            log_bytes=self._inputs.length,
            log_crc=self._inputs.crc,
            log_tail=self._inputs.tail(),
        )
        self._number, self._last = self._number + 1, (checkpoint, state)
        checkpoint.write(self._checkpoint_path(self._number), state)
        if checkpoint.mid_hunt:
            self._drop_if_mid_hunt(self._checkpoint_path(self._number - _HUNT_CHECKPOINTS_KEPT))

    def _checkpoint_path(self, number: int) -> Path:
        return self.path / _CHECKPOINTS / f"{number:04}.zip"

    def _drop_if_mid_hunt(self, path: Path) -> None:
        if (stored := Checkpoint.read(path)) is not None and stored[0].mid_hunt:
            with writing(path):
                discard([path])

    def _write_holds(self) -> None:
        """However long a goal takes, its input is not kept in memory. A reload cuts the file back."""
        if self._ctx is not None and (holds := self._ctx.game.clock.take_ended_holds(_MOST_HOLDS_IN_MEMORY)):
            self._inputs.append(holds)

    def flush_trace(self) -> None:
        if self._trace is not None:
            self._trace.flush()

    def reload(self, ctx: MissionContext) -> None:
        assert self._last is not None
        checkpoint, state = self._last
        ctx.game.clock.restore(state, checkpoint.frame)
        ctx.restore(checkpoint)
        self._inputs.cut(checkpoint.log_bytes, checkpoint.log_crc)

    def report_folder(self, ctx: MissionContext) -> Path:
        last = self._last and self._last[0]
        self._paused_at = last.frame if last and last.mid_hunt and last.frame == ctx.game.clock.frame else None
        folder = next(path for number in count(1) if not (path := self.path / _FAILURES / f"{number:03}").exists())
        with writing(folder):
            folder.mkdir(parents=True)
        return folder

    def pause(self) -> None:
        """The run stops for no fault in its play, so going on from the last checkpoint will be no reload."""
        self._paused_at = None if self._last is None else self._last[0].frame

    def keep(self, name: str, battery: bytes) -> None:
        with writing(self.path / name):
            kept = OwnSaves(self.path).write(name, battery)
        if kept is not None:
            self._tell_kept(kept)

    def _tell_kept(self, path: Path) -> None:
        assert self._ctx is not None
        self._ctx.note("save_kept", path=str(path))

    def finish(self, ctx: MissionContext, outcome: Outcome, message: str | None) -> None:
        """Bring the input log up to the present frame, and write the summary."""
        game, counts = ctx.game, ctx.progress.counts
        self._inputs.append(game.clock.take_holds())
        records = {} if self._last is None else self._last[0].records
        with suppress(BadInput):  # a fault in a user's `record` must not cost the summary
            records = ctx.rulebook.records()
        summary = Summary(
            outcome=outcome,
            message=message and message.encode(errors="replace").decode(),
            frames=game.clock.frame,
            game_time=game_time(game.clock.frame),
            reloads=counts["reloads"],
            retries=counts["retries"],
            blackouts=counts["blackouts"],
            battles=counts["battles"],
            badges=list(game.badges()) if game.started() else [],
            splits=[Split.at(frame, key) for key, frame in ctx.progress.done.items()],
            decisions=counts["decisions"],
            presses={key.removeprefix(_PRESSES): n for key, n in counts.items() if key.startswith(_PRESSES) and n},
            challenges=records,
            hunts=self.hunts.up_to_now(ctx),
            paused_at=self._paused_at,
        )
        write_atomically(self.path / _SUMMARY, summary.model_dump_json(indent=2).encode())

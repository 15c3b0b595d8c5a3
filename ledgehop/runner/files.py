"""The formats of a run folder. Each carries a version."""

import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from io import DEFAULT_BUFFER_SIZE, BytesIO
from pathlib import Path
from typing import Any, Literal, Self

import orjson
from PIL.Image import Image
from pydantic import BaseModel, Field, NonNegativeInt, model_validator

from ledgehop.core.clock import Hold, game_time
from ledgehop.core.emulator import CLOCK_OPTION
from ledgehop.core.errors import BadInput
from ledgehop.core.safekeeping import overwrite
from ledgehop.runner.hunts import HuntScore
from ledgehop.tools.challenges.challenge import Record
from ledgehop.tools.dialogue.context import Notes

Outcome = Literal["done", "failed", "interrupted"]
Records = dict[str, Record]
"""Under each challenge's label, its tables by their titles."""

_MAX_CHECKPOINT_BYTES = 16 * 1024 * 1024
_MAX_HEADER_BYTES = 64 * 1024
_TAIL_BYTES = 512
_CHUNK_BYTES = 1024 * 1024
_BUILD = re.compile(r"(?<=\d)-\S.*| [0-9a-f]{7,40}$")
"""What follows the release in "mgba 0.11-dev 6dce57e" or "mgba 0.10.5 26b7884"."""


class RunHeader(BaseModel):
    """`run.json`, and the first line of `inputs.jsonl`: all that decides how the missions play."""

    version: Literal[1] = 1
    cartridge_sha1: str
    emulator: str
    options: dict[str, bool | int | str]
    game: str
    seed: int
    starter: str | None
    save_sha1: str | None = None
    """Of the battery that the run began with, which the folder keeps as `start.sav`."""
    allow: list[str] = []
    """What was allowed on that save, in the words of `--allow`."""
    policy: str | None = None
    """The label of the run's policy, unless that is the built-in one."""
    reloads: bool = True
    challenges: list[str] = []
    """Each one's name, and its settings if it has any."""

    @property
    def clock(self) -> int | None:
        """What the cartridge's clock showed at power-on, if it has one."""
        return time if isinstance(time := self.options.get(CLOCK_OPTION), int) else None

    def fits_emulator(self, name: str) -> bool:
        """Any build of the same release will do: each update of RetroArch's mGBA has a new git hash in its name."""
        return _BUILD.sub("", name) == _BUILD.sub("", self.emulator)


class Split(BaseModel):
    mission: str
    goal: str
    frame: int
    game_time: str

    @classmethod
    def at(cls, frame: int, key: str) -> Self:
        mission, _, goal = key.partition("/")
        return cls(mission=mission, goal=goal, frame=frame, game_time=game_time(frame))


class Summary(BaseModel):
    version: Literal[1] = 1
    outcome: Outcome
    message: str | None
    frames: int
    game_time: str
    reloads: int
    retries: int
    blackouts: int
    battles: int
    badges: list[str]
    splits: list[Split]
    decisions: int = 0
    """How often an agent was asked."""
    presses: dict[str, int] = {}
    """In an agent's run, by who chose them."""
    challenges: Records = {}
    hunts: list[HuntScore] = []
    paused_at: int | None = None
    """The frame of the last checkpoint, if only a hunt's or an agent's limit ended the run. Going on is no reload."""


class Checkpoint(Notes):
    """Stored in a zip beside the emulator's state, so that a checksum covers both."""

    version: Literal[1, 2] = 2
    frame: NonNegativeInt
    done: dict[str, int]
    chain_records: list[str] = Field(default_factory=list)
    counts: dict[str, int]
    from_save: bool = False
    """Whether the game began as somebody's own save."""
    records: Records = Field(default_factory=dict)
    """For what only reads a run, and so has none of its challenges' code."""
    mid_hunt: bool = False
    """Whether a later checkpoint of the same hunt may take its place."""
    log_bytes: NonNegativeInt
    log_crc: int
    """The length and CRC-32 of the input log that leads here."""
    log_tail: str
    """Its last few lines, from which a log that was cut off is mended."""

    @model_validator(mode="after")
    def _migrate(self) -> Self:
        """Version 1 recorded a chain once, under the key of its last milestone."""
        if self.version == 1:
            self.version, self.chain_records = 2, list(self.done)
        return self

    def write(self, path: Path, state: bytes) -> None:
        stream = BytesIO()
        with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr("checkpoint.json", self.model_dump_json())
            archive.writestr("game.state", state)
        write_atomically(path, stream.getvalue())

    @classmethod
    def read(cls, path: Path) -> "tuple[Checkpoint, bytes] | None":
        """None if the file is damaged."""
        try:
            with zipfile.ZipFile(path) as archive:
                if any(member.file_size > _MAX_CHECKPOINT_BYTES for member in archive.infolist()):
                    return None
                return cls.model_validate_json(archive.read("checkpoint.json")), archive.read("game.state")
        except Exception:  # a flipped bit can make zipfile and its codecs raise nearly anything
            return None


class InputLog:
    """`inputs.jsonl`: a header, then one hold a line."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.length = self.crc = 0

    def header(self) -> RunHeader | None:
        with suppress(OSError, ValueError), self._path.open("rb") as file:
            return RunHeader.model_validate_json(file.readline(_MAX_HEADER_BYTES))
        return None

    def begin(self, header: RunHeader) -> None:
        self.cut(0, 0)
        self._write(header.model_dump_json().encode() + b"\n")

    def append(self, holds: Iterable[Hold]) -> None:
        self._write(b"".join([orjson.dumps(hold, option=orjson.OPT_APPEND_NEWLINE) for hold in holds]))

    def leads_to(self, checkpoint: Checkpoint) -> bool:
        """If only the last lines are missing or spoilt, they are put back."""
        tail = checkpoint.log_tail.encode()
        body, read, crc = checkpoint.log_bytes - len(tail), 0, 0
        with self._path.open("rb") if self._path.is_file() else BytesIO() as file:
            while read < body and (chunk := file.read(min(body - read, _CHUNK_BYTES))):
                read, crc = read + len(chunk), zlib.crc32(chunk, crc)
            whole = file.read(len(tail)) == tail
        if read != body or zlib.crc32(tail, crc) != checkpoint.log_crc:
            return False
        if not whole:
            self.cut(body, 0)
            self._write(tail)
        return True

    def tail(self) -> str:
        with self._path.open("rb") as file:
            file.seek(max(self.length - _TAIL_BYTES, 0))
            return file.read(min(self.length, _TAIL_BYTES)).decode(errors="ignore")

    def cut(self, length: int, crc: int) -> None:
        with writing(self._path), self._path.open("ab") as file:
            file.truncate(length)
        self.length, self.crc = length, crc

    def _write(self, data: bytes) -> None:
        with writing(self._path), self._path.open("ab") as file:
            file.write(data)
        self.length, self.crc = self.length + len(data), zlib.crc32(data, self.crc)


class Trace:
    """`trace.jsonl`: a header, then one event a line. It keeps abandoned lines of play too."""

    def __init__(self, path: Path) -> None:
        whole_lines = _whole_lines(path) if path.is_file() else 0
        self._path, self._file = path, path.open("ab")
        self._file.truncate(whole_lines)
        if not whole_lines:
            self.write({"frame": 0, "event": "trace", "version": 1})

    def write(self, event: object) -> None:
        try:
            self._file.write(json_line(event))
        except OSError as error:
            raise _unwritable(self._path, error) from None

    def flush(self) -> None:
        with writing(self._path):
            self._file.flush()

    def close(self) -> None:
        with writing(self._path):
            self._file.close()


def _whole_lines(path: Path) -> int:
    """The length of a file without a last line that was cut off. It is searched from the end, since it may be large."""
    with path.open("rb") as file:
        for start in reversed(range(0, path.stat().st_size, DEFAULT_BUFFER_SIZE)):
            file.seek(start)
            if length := file.read(DEFAULT_BUFFER_SIZE).rfind(b"\n") + 1:
                return start + length
    return 0


def traced_events(folder: Path, holding: bytes | re.Pattern[bytes]) -> Iterator[dict[str, Any]]:
    """Those of a run's events whose line holds these bytes. That is quick on a trace of any size."""
    pattern = re.compile(re.escape(holding)) if isinstance(holding, bytes) else holding
    with suppress(OSError), (folder / "trace.jsonl").open("rb") as trace:
        for line in trace:
            if pattern.search(line):
                with suppress(ValueError):
                    if isinstance(event := orjson.loads(line), dict):
                        yield event


def json_line(event: object) -> bytes:
    return orjson.dumps(event, default=str, option=orjson.OPT_APPEND_NEWLINE | orjson.OPT_NON_STR_KEYS)


def write_atomically(path: Path, data: bytes) -> None:
    with writing(path):
        overwrite(path, data)


def write_png(path: Path, image: Image) -> None:
    image.save(stream := BytesIO(), "PNG")
    write_atomically(path, stream.getvalue())


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """A full disk is for the user to put right, and no fault of the goal that happens to be playing."""
    try:
        yield
    except OSError as error:
        raise _unwritable(path, error) from None


def _unwritable(path: Path, error: OSError) -> BadInput:
    return BadInput(f"cannot write {path}: {error.strerror or error}")

"""Demonstrations on disk: a folder of `.npz` files, each a part of an episode."""

import hashlib
import io
import zipfile
from collections import deque
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ledgehop.core.errors import BadInput
from ledgehop.core.safekeeping import discard, prune, require_no_save
from ledgehop.missions import Mission
from ledgehop.rl.env import AnyEnv, Info, core_of
from ledgehop.rl.teacher import Lesson, teach
from ledgehop.runner.files import write_atomically, writing

VERSION = 1
PART_STEPS = 2048
_MAX_PART_BYTES = 256 * 1024 * 1024
_COLUMNS = {"mask": np.bool_, "action": np.int64, "taken": np.int64, "reward": np.float32}


class Part(NamedTuple):
    first: bool
    """Whether an episode begins with it."""
    arrays: dict[str, NDArray[Any]]
    """A row a step: each key of the observation, and `mask`, `action`, `taken` and `reward`."""


class Recorder:
    """Takes one episode's lessons, and writes NAME-000.npz, NAME-001.npz and so on."""

    def __init__(self, env: AnyEnv, folder: Path, name: str) -> None:
        self._core, self._folder, self._name = core_of(env), folder, name
        self._lessons: list[Lesson] = []
        self._parts = 0
        with writing(folder):
            folder.mkdir(parents=True, exist_ok=True)

    def __call__(self, lesson: Lesson) -> None:
        self._lessons.append(lesson)
        if len(self._lessons) == PART_STEPS:
            self.flush()

    def flush(self) -> None:
        lessons, self._lessons = self._lessons, []
        if not lessons:
            return
        arrays: dict[str, Any] = {"version": VERSION, "cartridge_sha1": self._core.cartridge.sha1}
        arrays |= {"actions": self._core.actions, "part": self._parts}
        arrays |= {key: np.stack([each.observation[key] for each in lessons]) for key in self._core.shapes}
        arrays |= {key: np.array([getattr(each, key) for each in lessons], kind) for key, kind in _COLUMNS.items()}
        stream = io.BytesIO()
        np.savez_compressed(stream, **arrays)
        write_atomically(self._folder / f"{self._name}-{self._parts:03}.npz", stream.getvalue())
        self._parts += 1


def record_episode(env: AnyEnv, folder: Path, seed: int, missions: Sequence[Mission] | None = None) -> Info | None:
    """The teacher's summary, or None if the folder has this episode already. An interrupted one does not count."""
    core = core_of(env)
    goals = [goal.key() for mission in missions or () for goal in mission.goals]
    lesson_plan = repr((core.start.packed, core.ending.label, core.max_steps, goals))
    name = f"{hashlib.sha1(lesson_plan.encode()).hexdigest()[:8]}-seed{seed}"
    deque(read_parts(env, sorted(folder.glob("*.npz"))[:1]), maxlen=0)  # a folder serves one cartridge and action space
    if (folder / f"{name}-000.npz").exists():
        return None
    recorder = Recorder(env, draft := folder / f"{name}.unfinished", name)
    summary = teach(env, recorder, seed=seed, missions=missions)
    recorder.flush()
    with writing(folder):
        for path in sorted(draft.glob("*.npz"), reverse=True):  # the first part comes last, and marks it whole
            require_no_save(folder / path.name)
            path.replace(folder / path.name)
        discard(draft.glob("*.npz.tmp"))
        prune(draft)
    return summary


def demo_paths(folder: Path) -> list[Path]:
    if not (paths := sorted(folder.glob("*.npz"))):
        raise BadInput(f"there are no demonstrations in {folder}; ledgehop rl demos records some")
    return paths


def read_parts(env: AnyEnv, paths: list[Path]) -> Iterator[Part]:
    """`BadInput` says why a file does not fit `env`."""
    core = core_of(env)
    for path in paths:
        stored = _read(path)
        version, sha1, actions = (str(stored.get(key)) for key in ("version", "cartridge_sha1", "actions"))
        if version != str(VERSION):
            raise BadInput(f"{path} is not a demonstration of this version of ledgehop")
        if sha1 != core.cartridge.sha1:
            raise BadInput(f"{path} was recorded on another cartridge")
        if actions != core.actions:
            raise BadInput(f"{path} was recorded with other actions ({actions[:20]}, not {core.actions})")
        shapes = core.shapes | dict.fromkeys(_COLUMNS, ()) | {"mask": (core.controls.count,)}
        steps = np.size(stored.get("action", ()))
        if any(np.shape(stored.get(key, ())) != (steps, *shape) for key, shape in shapes.items()):
            raise BadInput(f"{path} does not fit this environment's observations; record it again")
        if not _is_sound(stored, core.controls.count):
            raise BadInput(f"{path} is damaged: it holds an action that its mask forbids, or a value that is no number")
        yield Part(not stored.get("part"), {key: stored[key] for key in shapes})


def _read(path: Path) -> dict[str, NDArray[Any]]:
    try:
        with zipfile.ZipFile(path) as archive:
            size = sum(member.file_size for member in archive.infolist())
        if size <= _MAX_PART_BYTES:
            with np.load(path, allow_pickle=False) as stored:
                return dict(stored)
    except Exception:  # a flipped bit can make zipfile and its codecs raise nearly anything
        raise BadInput(f"{path} is not a demonstration, or is damaged") from None
    raise BadInput(f"{path} is too large once unpacked (the limit is {_MAX_PART_BYTES >> 20} MiB)")


def _is_sound(stored: dict[str, NDArray[Any]], actions: int) -> bool:
    action = stored["action"]
    if action.dtype.kind != "i" or not np.isin(action, range(actions)).all():
        return False
    numbers = (array for array in stored.values() if array.dtype.kind == "f")
    return bool(stored["mask"][np.arange(len(action)), action].all()) and all(np.isfinite(a).all() for a in numbers)

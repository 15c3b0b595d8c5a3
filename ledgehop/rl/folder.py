"""A training folder: what it holds, and which settings a resumed run may change."""

import os
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from filelock import FileLock, Timeout
from pydantic import ValidationError

from ledgehop.cartridge import load_cartridge
from ledgehop.core.errors import BadInput
from ledgehop.core.names import fold
from ledgehop.core.safekeeping import require_no_save
from ledgehop.core.user_files import expanded, read_model
from ledgehop.rl.legend import Legend
from ledgehop.rl.settings import Settings
from ledgehop.rl.starts import default_cartridge, names_mission
from ledgehop.rl.vector import VectorReader
from ledgehop.runner.files import writing

SETTINGS, LEGEND, MODEL, CLONED, PLOT = "training.json", "legend.json", "model.zip", "cloned.zip", "curves.png"
LESSONS, ARCHIVE, CURVES, GIFS = "lessons", "archive", "tensorboard", "gifs"
_LOCK = "training.lock"
_FIXED = ("start", "goal", "starter", "actions", "weights", "seed", "demos")
"""A run with another of these is another run."""


def stored_settings(folder: Path) -> Settings | None:
    return read_model(folder / SETTINGS, Settings) if (folder / SETTINGS).exists() else None


class Trained(NamedTuple):
    file: Path
    settings: Settings

    def legend(self) -> Legend:
        """A folder of version 1 has none, so it is read from the cartridge that was trained on."""
        if (path := self.file.with_name(LEGEND)).exists():
            return read_model(path, Legend)
        game = self.settings.dump().boot()
        with closing(game.clock.emulator):
            return VectorReader(game).legend()


def find_policy(path: str | os.PathLike[str]) -> Trained:
    """From a training folder, or a policy file in one."""
    if not isinstance(path, str | os.PathLike):
        raise BadInput(f"a policy is named by its training folder, not {path!r}")
    path = expanded(path)
    folder, file = (path.parent, path) if path.is_file() else (path, path / MODEL)
    if (settings := stored_settings(folder)) is None:
        raise BadInput(f"there is no training run in {folder}")
    if not file.is_file():
        raise BadInput(f"there is no trained policy at {file}")
    if not zipfile.is_zipfile(file):
        raise BadInput(f"{file} is damaged, or is not a policy")
    return Trained(file, settings)


def revised(settings: Settings, changes: Mapping[str, Any]) -> Settings:
    """With every change that is not None. Paths become absolute, so that a run resumes from any directory."""
    given = {name: value for name, value in changes.items() if value is not None}
    for name in {"cartridge", "demos"} & set(given):
        given[name] = str(expanded(given[name]).absolute())
    path = given.get("cartridge", settings.cartridge)
    starts = given.get("start", settings.start), *given.get("archive", settings.archive)
    cartridge = (default_cartridge(*starts) if path is None else load_cartridge(path)).in_build(settings.cartridge_sha1)
    if settings.cartridge_sha1 not in (None, cartridge.sha1):
        raise BadInput(f"that run was trained on another cartridge than {path}")

    def anchored(start: str | Path) -> str:
        is_name = start in ("", "story") or names_mission(cartridge, start) or not Path(start).exists()
        return str(start if is_name else Path(start).absolute())

    if "start" in given:
        given["start"] = anchored(given["start"])
    if "archive" in given:
        given["archive"] = [anchored(source) for source in given["archive"]]
    try:
        return Settings.model_validate(settings.model_dump() | given | {"cartridge_sha1": cartridge.sha1})
    except ValidationError as error:
        first = error.errors()[0]
        raise BadInput(f"{'.'.join(map(str, first['loc']))} is not valid: {first['msg']}") from None


def settings_for(folder: Path, changes: Mapping[str, Any]) -> Settings:
    """What is left out is the folder's own, or the default."""
    if (stored := stored_settings(folder)) is None:
        if folder.exists() and (not folder.is_dir() or any(path.name != _LOCK for path in folder.iterdir())):
            raise BadInput(f"{folder} holds no training run, and is not an empty folder; choose another")
        return revised(Settings(), changes)
    settings = revised(stored, changes)
    for name in _FIXED:
        if _plain(theirs := getattr(stored, name)) != _plain(getattr(settings, name)):
            raise BadInput(
                f"the run in {folder} was trained with another {name} ({theirs or 'none'}); choose another folder"
            )
    return settings


def _plain(setting: object) -> object:
    return fold(setting) if isinstance(setting, str) else setting


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    require_no_save(folder / _LOCK)
    lock = FileLock(folder / _LOCK)
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire(timeout=0)
        except Timeout:
            raise BadInput(f"the training folder {folder} is in use by another process") from None
    try:
        yield
    finally:
        lock.release()

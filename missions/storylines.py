"""Reading a storyline: a folder of mission files, whose `__init__.py` puts them in order."""

import importlib
import os
import pkgutil
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

from ledgehop.core.errors import BadInput, UnknownName
from ledgehop.core.names import NameIndex, fold
from ledgehop.core.user_files import expanded
from ledgehop.goals.base import Origin
from ledgehop.goals.chains import unchained
from ledgehop.missions.loading import Mission, challenges_in, faults_in, mission_in, policy_in, run_file
from ledgehop.tools import Challenge, Policy

__all__ = [
    "SourceFile",
    "Storyline",
    "StorylineFiles",
    "is_shipped",
    "load_storyline",
    "open_storyline",
    "require_distinct_names",
    "storyline",
]

_SHIPPED_FOLDER = Path(__file__).parent
_SHARED_STORYLINES = {"red": "kanto", "blue": "kanto", "leafgreen": "firered"}
"""Every other game's storyline has the name of the game."""


@dataclass(frozen=True)
class SourceFile:
    """A file of a storyline, once it has been run."""

    path: Path
    namespace: Mapping[str, Any]
    shipped: bool

    def mission(self) -> Mission:
        mission, as_shipped = mission_in(self.namespace, str(self.path)), self.namespace.get("AS_SHIPPED", False)
        if not isinstance(as_shipped, bool):
            raise BadInput(f"{self.path}: AS_SHIPPED must be True or False")
        if not (self.shipped or as_shipped):
            return mission
        return mission.with_goals(goal.but(origin=Origin.STORYLINE) for goal in unchained(mission.goals))


_Loaders = Mapping[str, Callable[[], SourceFile]]
"""For each mission that a sequence may name, what runs its file."""


@dataclass(frozen=True)
class Storyline:
    name: str
    missions: Sequence[Mission]
    policy: Policy | None
    challenges: Sequence[Challenge] = ()
    """Its own, and those of all its missions."""

    def until(self, last: str | None) -> list[Mission]:
        """The missions in order, up to and including `last`."""
        if last is None:
            return list(self.missions)
        positions = NameIndex("mission", {mission.name: at for at, mission in enumerate(self.missions)})
        return list(self.missions[: positions[last] + 1])


@dataclass(frozen=True)
class StorylineFiles:
    name: str
    index: SourceFile
    """Its `__init__.py`."""
    own: _Loaders
    story: ModuleType
    """The game's own storyline. A sequence may name its missions too, and `...` stands for all of those."""

    def named(self, sequence: Iterable[object]) -> list[SourceFile]:
        """The files of the missions in a sequence, or in a part of one."""
        loaders = {**_shipped_loaders(self.story), **self.own}
        names: list[Any] = [
            name for each in sequence for name in (self.story.MISSION_SEQUENCE if each is ... else [each])
        ]
        if not all(isinstance(name, str) for name in names):
            raise self._no_sequence("; put a * before a list in it" * any(isinstance(name, list) for name in names))
        known = NameIndex("mission", loaders)
        try:
            chosen = [loaders.get(name) or known[name] for name in names]
        except UnknownName as error:
            raise BadInput(f"{self.index.path}, MISSION_SEQUENCE: {error}") from None
        return [load() for load in chosen]

    def in_sequence(self) -> list[SourceFile]:
        sequence = self.index.namespace.get("MISSION_SEQUENCE")
        if not sequence or not isinstance(sequence, list | tuple):
            raise self._no_sequence()
        return self.named(sequence)

    def assembled(self) -> Storyline:
        namespace, source = self.index.namespace, str(self.index.path)
        missions = [file.mission() for file in self.in_sequence()]
        require_distinct_names(missions)
        challenges = [*challenges_in(namespace, source), *(each for mission in missions for each in mission.challenges)]
        return Storyline(self.name, missions, policy_in(namespace, source), challenges)

    def _no_sequence(self, hint: str = "") -> BadInput:
        wanted = 'a list of names, as in ["start_game", "my_mission"]'
        return BadInput(f"{self.index.path} must define MISSION_SEQUENCE as {wanted}{hint}")


def storyline(game: str, until: str | None = None, *, name: str | os.PathLike[str] | None = None) -> list[Mission]:
    """A game's missions in order, up to and including `until`.

    `name` is a shipped storyline or a folder, in place of the game's own. A mission with no policy has the storyline's.
    Each has all the challenges of the storyline.
    """
    story = load_storyline(game, name)
    return [
        mission.model_copy(update={"policy": mission.policy or story.policy, "challenges": tuple(story.challenges)})
        for mission in story.until(until)
    ]


def load_storyline(game: str, name: str | os.PathLike[str] | None = None) -> Storyline:
    """The game's own, a shipped one by its name, or a folder. A folder is Python, so load only those that you trust."""
    return open_storyline(game, name).assembled()


def open_storyline(game: str, name: str | os.PathLike[str] | None = None) -> StorylineFiles:
    """As `load_storyline`, for what needs to know the files."""
    own = _SHARED_STORYLINES.get(game, game)
    if name is None:
        return _shipped(own, own)
    if isinstance(name, str) and is_shipped(name):
        return _shipped(_shipped_names()[name], own)
    folder = expanded(name)
    if os.path.isdir(folder):  # noqa: PTH112 (Path.is_dir raises for a name that is too long)
        return _users(folder, own)
    shipped = ", ".join(_shipped_names())
    raise BadInput(f"there is no storyline {os.fspath(name)!r}: give a folder of missions, or one of {shipped}")


def is_shipped(name: str) -> bool:
    """A bare word means the shipped storyline, whatever the working folder holds. A path never does."""
    return name.isidentifier() and name in _shipped_names()


def _shipped_names() -> NameIndex[str]:
    packages = (module.name for module in pkgutil.iter_modules([str(_SHIPPED_FOLDER)]) if module.ispkg)
    names = [name for name in packages if name != "chores"]  # the grammar of chores lies beside the storylines
    return NameIndex("storyline", {name: name for name in names}, _SHARED_STORYLINES.items())


def _shipped(name: str, own: str) -> StorylineFiles:
    package = _shipped_package(name)
    index = SourceFile(_SHIPPED_FOLDER / name / "__init__.py", vars(package), shipped=True)
    return StorylineFiles(name, index, _shipped_loaders(package), _shipped_package(own))


def _shipped_package(name: str) -> ModuleType:
    with faults_in(_SHIPPED_FOLDER / name / "__init__.py"):
        return importlib.import_module(f"{__package__}.{name}")


def _shipped_loaders(package: ModuleType) -> _Loaders:
    def load(path: Path) -> SourceFile:
        with faults_in(path):
            module = importlib.import_module(f"{package.__name__}.{path.stem}")
        return SourceFile(path, vars(module), shipped=True)

    return {path.stem: partial(load, path) for folder in package.__path__ for path in _modules_in(Path(folder))}


def _users(folder: Path, shipped: str) -> StorylineFiles:
    """The folder is run as a package, so that its files can import each other."""
    path, name = folder / "__init__.py", folder.resolve().name
    if not path.is_file():
        raise BadInput(f"{folder} is not a storyline: it needs an __init__.py that defines MISSION_SEQUENCE")
    package = ModuleType(f"ledgehop_storyline_{fold(name)}")
    package.__path__, package.__package__ = [str(folder.resolve())], package.__name__
    for stale in [each for each in sys.modules if each.startswith(f"{package.__name__}.")]:
        del sys.modules[stale]  # of another folder with the same name

    def load(file: Path) -> SourceFile:
        module = ModuleType(f"{package.__name__}.{file.stem}")
        module.__package__ = package.__name__
        return SourceFile(file, run_file(file, module), shipped=False)

    own = {file.stem: partial(load, file) for file in _modules_in(folder)}
    return StorylineFiles(
        name, SourceFile(path, run_file(path, package), shipped=False), own, _shipped_package(shipped)
    )


def _modules_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("*.py") if path.stem != "__init__")


def require_distinct_names(missions: Sequence[Mission]) -> None:
    """A run keeps its progress under each mission's name."""
    names = [mission.name for mission in missions]
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise BadInput(f"two of the missions to play are named {twice!r}; give each a MISSION_NAME of its own")

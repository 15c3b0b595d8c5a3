"""A mission file as the tuner sees it: one stage, which starts where its first mark can make a difference."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from ledgehop.core.errors import BadInput
from ledgehop.lab.inputs import digest, with_imports
from ledgehop.lab.search_space import NO_MARKS, SearchSpace, Setting
from ledgehop.lab.stages import Leg, Stage, lead_in, passing_imports, write_files
from ledgehop.missions.loading import load_mission, mission_in, run_file

__all__ = ["MarkedMission"]


class MarkedMission:
    def __init__(self, path: Path, command: Sequence[str]) -> None:
        mission_in(namespace := run_file(path), str(path))
        self.space, self._path, self._command = SearchSpace(path, namespace), path, command
        if not self.space.defaults:
            raise BadInput(f"{path} {NO_MARKS}")
        self._kept = self.space.defaults

    def source(self, *, tuned: bool) -> str:
        return self.space.plain(self._kept if tuned else self.space.defaults)

    def whole(self, folder: Path, *, tuned: bool) -> Leg:
        path = self._written(folder, self.source(tuned=tuned))
        return Leg(self._line(path), path.parent.name)

    def stages(self, folder: Path) -> Iterator[Stage]:
        first = self._written(folder, self.space.opening())
        opening, shared = Leg(self._line(first), "opening"), _lead_in(first)

        def leg(setting: Setting) -> Leg:
            path = self._written(folder, self.space.plain(setting))
            return Leg(self._line(path), path.parent.name, opening if _lead_in(path) == shared else None)

        yield Stage(self._path.stem, self.space, list(self.space.defaults), leg, self._keep)

    def _keep(self, setting: Setting) -> None:
        self._kept = setting

    def _written(self, folder: Path, source: str) -> Path:
        """With the modules that it imports."""
        home = folder / "missions" / digest([source.encode()])
        write_files(home, with_imports(self._path) | {self._path.name: source.encode()})
        return home / self._path.name

    def _line(self, path: Path) -> tuple[str, ...]:
        return (*self._command, "--mission", str(path))


def _lead_in(path: Path) -> object:
    with passing_imports():
        mission = load_mission(path)
    return lead_in([mission], 0, mission.policy, mission.challenges)

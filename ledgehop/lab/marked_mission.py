"""A mission file as the tuner sees it: one stage, which starts where its first mark can make a difference."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from ledgehop.core.errors import BadInput
from ledgehop.lab.inputs import digest, with_imports
from ledgehop.lab.search_space import NO_MARKS, SearchSpace
from ledgehop.lab.stages import Draft, Leg, Stage, lead_in, passing_imports, write_files
from ledgehop.missions.loading import load_mission, mission_in, run_file
from ledgehop.missions.storylines import SourceFile

__all__ = ["MarkedMission"]


class MarkedMission:
    def __init__(self, path: Path, command: Sequence[str]) -> None:
        mission_in(namespace := run_file(path), str(path))
        self.space, self._path, self._command = SearchSpace(path, namespace), path, command
        self.file = SourceFile(path, namespace, shipped=False)
        self._plain = self._kept = self.space.plain(self.space.defaults)

    def require_marks(self) -> None:
        if not self.space.defaults:
            raise BadInput(f"{self._path} {NO_MARKS}")

    def source(self, *, tuned: bool) -> str:
        return self._kept if tuned else self._plain

    def whole(self, folder: Path, *, tuned: bool) -> Leg:
        path = self._written(folder, self.source(tuned=tuned))
        return Leg(self._line(path), path.parent.name)

    def stages(self, folder: Path) -> Iterator[Stage]:
        space, leg = self.space, self._legs_after(folder, self.space.opening())
        yield Stage(
            self._path.stem,
            space,
            list(space.defaults),
            lambda setting: leg(space.plain(setting)),
            lambda setting: self._keep(space.plain(setting)),
        )

    def drafts(self, folder: Path) -> Iterator[Draft]:
        yield Draft(self.file, self._plain, self._legs_after(folder, f"{self._plain}\nGOALS = []\n"), self._keep)

    def _legs_after(self, folder: Path, opening: str) -> Callable[[str], Leg]:
        """Gives the leg of any source, which goes on from the end of `opening` where it can."""
        first = self._written(folder, opening)
        start, shared = Leg(self._line(first), "opening"), _lead_in(first)

        def leg(source: str) -> Leg:
            path = self._written(folder, source)
            return Leg(self._line(path), path.parent.name, start if _lead_in(path) == shared else None)

        return leg

    def _keep(self, source: str) -> None:
        self._kept = source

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

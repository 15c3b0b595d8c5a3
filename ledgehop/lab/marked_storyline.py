"""A storyline as the tuner sees it: a stage for each marked entry of its sequence, and one for each marked mission."""

import ast
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from ledgehop.core.errors import BadInput
from ledgehop.core.names import fold
from ledgehop.lab.inputs import contents, digest
from ledgehop.lab.search_space import NO_MARKS, SearchSpace, Setting
from ledgehop.lab.stages import Draft, Leg, Stage, lead_in, passing_imports, write_files
from ledgehop.missions.adapting import policy_of_run
from ledgehop.missions.loading import read_source
from ledgehop.missions.storylines import SourceFile, Storyline, load_storyline, open_storyline

__all__ = ["MarkedStoryline"]

_AS_SHIPPED = "\nAS_SHIPPED = True  # its goals are played as those of a shipped mission are\n"

_Files = Mapping[str, bytes]
"""All of a storyline's folder, by the paths from there."""


class MarkedStoryline:
    def __init__(self, game: str, name: str, until: str | None, command: Sequence[str], look_ahead: int) -> None:
        """`command` has neither the storyline nor `until`."""
        self._game, self._name, self._until, self._command, self._look_ahead = game, name, until, command, look_ahead
        opened = open_storyline(game, name)
        story, self._index = opened.assembled(), opened.index
        self.name, self.home = opened.name, None if self._index.shipped else self._index.path.parent
        """`home` is the user's folder. A shipped storyline has none."""
        self._order = SearchSpace(self._index.path, self._index.namespace)
        self._entries = self._order.entries("MISSION_SEQUENCE")
        played = opened.in_sequence()[: len(story.until(until))]
        self._beyond = len(story.missions) - len(played)
        """How many missions follow `until`."""
        if until is not None and fold(played[-1].path.stem) in map(fold, self._order.offered_texts()):
            raise BadInput(f"a mark may move or drop {until}, so the search cannot end there; choose another --until")
        offered = opened.named(self._order.offered_texts() if self._entries else [])
        spaces = [self._order, *map(_space_of, (*played, *offered))]  # so that a bad mark is refused before any play
        self._is_marked = any(space.defaults for space in spaces)
        if self.home is None:
            shipped = [self._index, *opened.named(opened.own)]
            self._original = {file.path.name: self._copy(file, read_source(file.path)) for file in shipped}
        else:
            self._original = {name.partition("/")[2]: data for name, data in contents(self.home.resolve()).items()}
        self._files = self._original
        self._start: tuple[Leg, int, object] | None = None
        """The furthest checkpoint so far, with how many missions lie before it, and its `lead_in`."""

    def require_marks(self) -> None:
        if not self._is_marked:
            raise BadInput(f"the storyline {self.name}{f' up to {self._until}' * bool(self._until)} {NO_MARKS}")

    def files(self, *, tuned: bool) -> _Files:
        return self._files if tuned else self._original

    def whole(self, folder: Path, *, tuned: bool) -> Leg:
        until = () if self._until is None else (f"--until={self._until}",)
        if not tuned:
            return Leg((*self._command, f"--storyline={self._name}", *until), "original")
        home = _written(folder, self._files)
        return Leg((*self._command, f"--storyline={home}", *until), f"tuned-{home.name}")

    def stages(self, folder: Path) -> Iterator[Stage]:
        order, before = dict(self._order.defaults), 0
        if order and not self._entries:  # such marks can change anything, from power-on to the end
            yield self._order_stage(folder, order, list(order), 0, self._count(folder))
        entries: Sequence[ast.expr | None] = self._entries
        for entry in entries or [None]:  # None stands for the whole sequence
            if (
                entry is not None
                and (parameters := self._order.parameters_in(entry))
                and self._is_played(folder, before)
            ):
                through = before + len(self._named(self._order.values(entry, order)))
                yield self._order_stage(folder, order, parameters, before, through)
            for file in self._named(self._sequence(folder) if entry is None else self._order.values(entry, order)):
                if (space := _space_of(file)).defaults and self._is_played(folder, before):
                    yield self._stage(
                        folder, file.mission().name, file, space, {}, list(space.defaults), before, before + 1
                    )
                before += 1

    def drafts(self, folder: Path) -> Iterator[Draft]:
        for before, name in enumerate(self._sequence(folder)):
            if self._is_played(folder, before):
                yield self._draft(folder, self._named([name])[0], before)

    def _draft(self, folder: Path, file: SourceFile, before: int) -> Draft:
        def leg(source: str) -> Leg:
            return self._leg(folder, self._with(file, source), "trial", unplayed)

        def keep(source: str) -> None:
            self._files = self._with(file, source)

        space, unplayed = _space_of(file), self._unplayed(folder, before + 1)
        self._advance(folder, before)
        return Draft(file, space.plain(space.defaults), leg, keep)

    def _order_stage(
        self, folder: Path, order: dict[str, object], parameters: list[str], before: int, through: int
    ) -> Stage:
        marks = ", ".join(self._order.describe({name: order[name] for name in parameters}))
        return self._stage(folder, f"storyline/{marks}", self._index, self._order, order, parameters, before, through)

    def _stage(
        self,
        folder: Path,
        name: str,
        file: SourceFile,
        space: SearchSpace,
        settled: dict[str, object],
        parameters: list[str],
        before: int,
        through: int,
    ) -> Stage:
        """It covers the missions from `before` up to `through`. `settled` gains the values that are kept."""

        def files(setting: Setting) -> dict[str, bytes]:
            return self._with(file, space.plain({**settled, **setting}))

        def leg(setting: Setting) -> Leg:
            return replace(self._leg(folder, files(setting), "trial", unplayed), disposable=True)

        def keep(setting: Setting) -> None:
            self._files = files(setting)
            settled.update(setting)

        keep({name: space.defaults[name] for name in parameters})
        unplayed = self._unplayed(folder, through)
        self._advance(folder, before)
        return Stage(name, space, parameters, leg, keep)

    def _with(self, file: SourceFile, source: str) -> dict[str, bytes]:
        return {**self._files, file.path.name: self._copy(file, source)}

    def _unplayed(self, folder: Path, through: int) -> int:
        """Counted from the end, since a setting can change how many missions the stage has."""
        return max(self._count(folder) - through - self._look_ahead, self._beyond)

    def _advance(self, folder: Path, before: int) -> None:
        """Have what was kept so far lead up to a checkpoint after so many missions."""
        place = before, _lead_in(self._story(folder, self._files), before, before)
        if before and (self._start is None or self._start[1:] != place):
            self._start = self._leg(folder, self._files, "start", self._count(folder) - before), *place

    def _leg(self, folder: Path, files: _Files, kind: str, unplayed: int) -> Leg:
        home, story = _written(folder, files), self._story(folder, files)
        end, start = len(story.missions) - unplayed, None
        if self._start is not None and _lead_in(story, self._start[1], end) == self._start[2]:
            start = self._start[0]
        command = (*self._command, f"--storyline={home}", f"--until={story.missions[end - 1].name}")
        return Leg(command, f"{kind}-{end}-{home.name}", start)

    def _story(self, folder: Path, files: _Files) -> Storyline:
        with passing_imports():
            return load_storyline(self._game, _written(folder, files))

    def _sequence(self, folder: Path) -> list[str]:
        with passing_imports():
            return [file.path.stem for file in open_storyline(self._game, _written(folder, self._files)).in_sequence()]

    def _count(self, folder: Path) -> int:
        return len(self._sequence(folder))

    def _is_played(self, folder: Path, place: int) -> bool:
        return self._until is None or place < self._count(folder) - self._beyond

    def _named(self, sequence: Sequence[object]) -> list[SourceFile]:
        """The files as the user has them. They are opened anew, since each copy that is loaded may take their place."""
        return open_storyline(self._game, self._name).named(sequence)

    def _copy(self, file: SourceFile, source: str) -> bytes:
        """In a user's folder, a shipped mission would be played as the user's own."""
        return (source + _AS_SHIPPED * (file.shipped and file is not self._index)).encode()


def _space_of(file: SourceFile) -> SearchSpace:
    return SearchSpace(file.path, file.namespace)


def _written(folder: Path, files: _Files) -> Path:
    parts = (part for name in sorted(files) for part in (name.encode(errors="replace"), files[name]))
    write_files(home := folder / "storylines" / digest(parts), files)
    return home


def _lead_in(story: Storyline, before: int, end: int) -> object:
    return lead_in(story.missions[:end], before, policy_of_run(story, []), story.challenges)

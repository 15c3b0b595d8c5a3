"""Visits cities as the story opens them, and keeps the location files true to what it saw."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from ledgehop.cartridge import Cartridge, Save
from ledgehop.core.clock import MINUTE
from ledgehop.core.errors import BadInput, GoalFailed
from ledgehop.core.maps import Atlas
from ledgehop.core.names import Name, NameIndex, title
from ledgehop.core.prompts import Free
from ledgehop.core.user_files import write_model
from ledgehop.probes.session import Folder, checkpoints, moments, open_probe, rewinding
from ledgehop.probes.sites import Door, Site, sites
from ledgehop.tools import MissionContext
from ledgehop.tools.gamedata.entry_checks import checked_post, city_of
from ledgehop.tools.gamedata.location_files import KINDS, Center, Entry, Landmark, LocationFile, Post
from ledgehop.tools.gamedata.locations import cities

__all__ = ["Survey", "city_names", "survey_cities"]

_NEAR = MINUTE
_LONGEST_VISIT = 30 * MINUTE


class Survey:
    """What was seen in some cities. A folder of location files is brought up to date with it, or compared with it."""

    def __init__(self, atlas: Atlas, wanted: list[Site], seen: dict[Site, Entry], missed: dict[Site, str]) -> None:
        self._order, self._sites, self._seen, self._missed = list(cities(atlas)), wanted, seen, missed
        self._atlas = atlas
        self.cities = list(dict.fromkeys(site.city for site in wanted))

    @property
    def entries(self) -> list[Entry]:
        return [self._seen[site] for site in self._sites if site in self._seen]

    @property
    def unreached(self) -> list[str]:
        """Each door and person that could not be visited, and why."""
        return [f"{site}: {why}" for site, why in self._missed.items()]

    @property
    def complete(self) -> bool:
        """Whether every city was entered, and every healer, clerk and leader seen. A door may be shut for good."""
        entered = {site.city for site in self._seen}
        return all(isinstance(site, Door) and site.city in entered for site in self._missed)

    def write(self, folder: Folder) -> None:
        """Other cities' entries are kept, and so are named landmarks and the entries of what was not reached."""
        files = {kind: LocationFile.read(Path(folder), kind) for kind in KINDS}
        for kind, file in files.items():
            listed = file.cities | {city: self._merged(kind, city, file.cities.get(city, [])) for city in self.cities}
            file.cities = {city: listed[city] for city in (*self._order, *listed) if listed.get(city)}
            write_model(Path(folder, kind.file), file)

    def differences(self, folder: Folder) -> list[str]:
        """Where the files and the game disagree, one sentence each."""
        found = []
        for kind in KINDS:
            listed = LocationFile.read(Path(folder), kind).cities
            for city in self.cities:
                found += [f"{kind.file}, {city}: {each}" for each in self._compare(kind, city, listed.get(city, []))]
        return found

    def _of(self, kind: type[Entry], city: str) -> list[Site]:
        return [site for site in self._sites if site.kind is kind and site.city == city]

    def _merged(self, kind: type[Entry], city: str, old: list[Entry]) -> list[Entry]:
        named, sites = [entry for entry in old if entry.name is not None], self._of(kind, city)
        unnamed = (site for site in sites if not any(map(site.describes, named)))
        known = [self._seen.get(site) or next(filter(site.describes, old), None) for site in unnamed]
        if None in known and kind is not Landmark:  # goals would take part of a list for all of it
            return old
        return [*filter(None, known), *named]

    def _compare(self, kind: type[Entry], city: str, listed: list[Entry]) -> Iterator[str]:
        left = list(listed)
        for site in self._of(kind, city):
            entry, seen = next(filter(site.describes, left), None), self._seen.get(site)
            if entry is not None:
                left.remove(entry)
            if entry is not None and seen is not None:
                yield from self._differing_fields(site, entry, seen)
            elif entry is not None:
                yield f"{site} is listed, but was not reached"
            elif seen is not None:
                yield f"{site} is missing"
        for entry in left:
            if entry.name is None:
                yield f"the game has nothing that matches the entry for {title(entry.map)}, door {entry.door}"

    def _differing_fields(self, site: Site, entry: Entry, seen: Entry) -> Iterator[str]:
        """A user may name a door, and may choose any side of a person that can be talked to."""
        chosen = ("name", "stand", "facing") if entry.name is not None or self._stands_well(site, entry, seen) else ()
        for (field, theirs), (_, ours) in zip(entry, seen, strict=True):
            if theirs != ours and field not in chosen:
                yield f"{site} has {field} {ours!r} in the game, and {theirs!r} in the file"

    def _stands_well(self, site: Site, entry: Entry, seen: Entry) -> bool:
        if not isinstance(seen, Post):
            return False
        try:
            checked_post(self._atlas, site.city, seen.model_copy(update={"stand": entry.stand, "facing": entry.facing}))
        except BadInput:
            return False
        return True


class _Surveyor:
    """Visits each site when the story passes close by. Longer trips wait until they would end the survey."""

    def __init__(self, ctx: MissionContext, wanted: list[Site], tell: Callable[[str], object]) -> None:
        self._ctx, self._tell, self._told = ctx, tell, ""
        self.seen: dict[Site, Entry] = {}
        self.missed = dict.fromkeys(wanted, "the storyline opens no way there")
        self._closest: dict[Site, tuple[int, bytes, int]] = {}
        """For a site that is far away, the frames that it takes from the best moment so far, and that moment."""

    def follow(self, run: Folder | None, save: Save | None) -> None:
        try:
            if run is not None:  # loading a checkpoint is quicker than walking, so each site is seen from the closest
                for stage in checkpoints(self._ctx, run):
                    self._look_around(stage, near=0)
                self._end_if_all_are_in_reach()
            for stage in moments(self._ctx, save) if self.missed else ():
                self._look_around(stage, near=_NEAR)
                self._end_if_all_are_in_reach()
                if not self.missed:
                    return
        except GoalFailed as failure:
            self.missed = dict.fromkeys(self.missed, f"the storyline stopped first. {failure}")
        self._make_long_trips()

    def _look_around(self, stage: str, near: int) -> None:
        if stage != self._told:
            self._told = stage
            self._tell(stage)
        clock, state = self._ctx.game.clock, None
        for site, frames in self._reachable():
            if frames <= near:
                self._visit(site)
            elif site not in self._closest or frames <= self._closest[site][0]:
                state = state or clock.emulator.save_state()
                self._closest[site] = frames, state, clock.frame

    def _end_if_all_are_in_reach(self) -> None:
        if all(site in self._closest for site in self.missed):
            self._make_long_trips()

    def _make_long_trips(self) -> None:
        with rewinding(self._ctx):
            for site in [site for site in self.missed if site in self._closest]:
                self._ctx.game.clock.restore(*self._closest.pop(site)[1:])
                self._visit(site)

    def _reachable(self) -> list[tuple[Site, int]]:
        ctx, game = self._ctx, self._ctx.game
        if not game.started() or not game.party() or not isinstance(game.prompt(), Free):
            return []
        frames_to = ctx.router.survey()
        costs = ((site, frames_to(site.destination)) for site in self.missed if site.is_open(ctx))
        return [(site, frames) for site, frames in costs if frames is not None]

    def _visit(self, site: Site) -> None:
        ctx = self._ctx
        try:
            with rewinding(ctx), ctx.game.clock.budget(_LONGEST_VISIT, "the visit"):
                self.seen[site] = site.visit(ctx)
        except GoalFailed as failure:
            self.missed[site] = str(failure)
        else:
            del self.missed[site]
            self._tell(f"visited  {site}")


def city_names(atlas: Atlas) -> NameIndex[str]:
    """A city goes by its own name, its map's name and its map's id."""
    found = cities(atlas)
    aliases = [(alias, city) for city, area in found.items() for alias in (area.name, area.id)]
    lodges = [thing.place.map for thing in atlas.things(*Center.roles)]
    aliases += [(name.rpartition("_")[0], city_of(atlas, name)) for name in lodges]
    return NameIndex("city", {city: city for city in found}, aliases)


def survey_cities(
    cartridge: Cartridge,
    names: Iterable[Name] | None = None,
    *,
    run: Folder | None = None,
    save: Save | None = None,
    tell: Callable[[str], object] = lambda _line: None,
) -> Survey:
    """Visit some cities, or all. The storyline is played as far as that takes, on from a `run` or a `save`.

    `tell` is called with a line for each mission that is played and each visit.
    """
    with open_probe(cartridge, run=run, save=save) as ctx:
        atlas = ctx.game.atlas
        known = city_names(atlas)
        chosen = dict.fromkeys(known if names is None else [known[name] for name in names])
        wanted = [site for city in chosen for site in sites(atlas, city)]
        surveyor = _Surveyor(ctx, wanted, tell)
        surveyor.follow(run, save)
    return Survey(atlas, wanted, surveyor.seen, surveyor.missed)

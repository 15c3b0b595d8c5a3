"""A game's names and who lives or sells where: enough to check a mission with no cartridge."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Literal, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field, PrivateAttr

from ledgehop.core.errors import UnknownName
from ledgehop.core.game import Readings
from ledgehop.core.maps import Area, Role
from ledgehop.core.names import Name, NameIndex, title
from ledgehop.core.user_files import read_model
from ledgehop.core.variety import Variety
from ledgehop.tools.gamedata.entry_checks import city_of
from ledgehop.tools.gamedata.location_files import CATALOG_FILE, KINDS, data_folder, listings
from ledgehop.tools.gamedata.locations import Locations
from ledgehop.tools.gamedata.meetings import Meeting, meetings_of

__all__ = ["NOBODY_OFFERS", "Catalog", "Kind", "OfferKind"]

T = TypeVar("T")
Kind = Literal[
    "species", "item", "move", "map", "badge", "event", "trainer", "center", "mart", "gym", "starter", "place"
]
"""A place is a map or a landmark."""
OfferKind = Literal["gift", "fossil", "trade", "prize"]
NOBODY_OFFERS: dict[OfferKind, str] = {
    "gift": "nobody gives {}",
    "fossil": "no fossil is revived as {}",
    "trade": "nobody gives {} in a trade",
    "prize": "no counter has {} as a prize",
}
_NOUNS = {"center": "city with a Pokémon Center", "mart": "city with a shop"}


class Catalog(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)

    version: Literal[1] = 1
    game: str
    names: dict[Kind, dict[str, list[Name]]]
    """Each name with its other spellings and ids."""
    wild: dict[str, list[str]]
    stock: dict[str, list[str]]
    things: dict[str, list[str]]
    party_size: int
    offers: dict[OfferKind, list[str]] = {}
    """The species that are handed over in each way. The catalog of an earlier release does not say."""
    other_sources: dict[str, str] = {}
    unobtainable: dict[str, str] = {}
    """The species that are not met, not handed over, and not reached by a level or a stone, each with the cause."""
    meetings: dict[str, list[Meeting]] = {}
    abilities: dict[str, list[str]] = {}
    """Like `meetings`, for each species that can be met."""
    keyboard: str = ""
    landmarks: dict[str, str] = Field(default={}, exclude=True)
    """The map of each landmark that has a name. These come from the location files."""
    _variety: Variety | None = PrivateAttr(None)

    @property
    def variety(self) -> Variety | None:
        """A part of the game's rules, so no file holds it."""
        return self._variety

    def knowing(self, variety: Variety | None) -> Self:
        self._variety = variety
        return self

    @classmethod
    def of(cls, game: Readings, locations: Locations) -> Self:
        dex, atlas = game.dex, game.atlas
        event_names = {number: name for name, number in reversed(dex.events.spellings().items())}
        trainers = [thing for thing in atlas.things(Role.TRAINER, Role.LEADER) if thing.beaten is not None]
        meetings = meetings_of(game)
        return cls(
            game=game.name,
            names={
                "species": _spellings(dex.species, lambda species: species.name),
                "item": _spellings(dex.items, lambda item: item.name),
                "move": _spellings(dex.moves, lambda move: move.name),
                "map": _spellings(atlas.areas, lambda area: area.name),
                "badge": _spellings(dex.badges, str),
                "event": _spellings(dex.events, lambda number: str(event_names[number])),
                "trainer": {name: [] for thing in trainers for name in thing.names},
                "starter": {t.name: [t.species.number] for t in atlas.things(Role.STARTER) if t.species is not None},
                "center": _spellings(locations.centers, lambda things: city_of(atlas, things[0].place.map)),
                "mart": _spellings(locations.marts, lambda things: city_of(atlas, things[0].place.map)),
                "gym": _spellings(locations.gyms, lambda things: city_of(atlas, things[0].place.map)),
            },
            wild={a.name: _unique([each.species.name for each in a.encounters]) for a in atlas.areas if a.encounters},
            stock={
                city_of(atlas, clerks[0].place.map): _unique([item.name for clerk in clerks for item in clerk.stock])
                for clerks in locations.marts
            },
            things={area.name: [name for thing in area.things for name in thing.names] for area in atlas.areas},
            party_size=game.limits.party,
            offers={
                "gift": _unique([gift.species for gift in atlas.gift_pokemon]),
                "fossil": _unique([revival.species for revival in atlas.revivals]),
                "trade": _unique([trade.species for trade in atlas.trades]),
                "prize": _unique([prize.species for prize in atlas.prizes]),
            },
            other_sources=dict(game.atlas.other_sources),
            unobtainable=_unobtainable(game),
            meetings=meetings,
            abilities={name: list(known) for name in meetings if (known := dex.species[name].abilities)},
            keyboard=game.keyboard,
            landmarks={
                name: where.name if isinstance(where, Area) else where.place.map
                for name, where in locations.named_landmarks.items()
            },
        ).knowing(game.rules.variety)

    @classmethod
    def shipped(cls, game: str, data: Path | None = None) -> Self:
        """With `data`, a folder of a user's probe output lies over the shipped files."""
        folders = [data_folder(game), *filter(None, [data])]
        catalog = read_model([path for folder in folders if (path := folder / CATALOG_FILE).exists()][-1], cls)
        entries = [listing.entry for kind in KINDS for listing in listings(folders, kind)]
        catalog.landmarks = {entry.name: entry.map for entry in entries if entry.name is not None}
        return catalog

    @staticmethod
    def shipped_games() -> list[str]:
        """The games that can be checked with no cartridge: Red first, and the practice game last."""
        games = [path.parent.name for path in data_folder("").glob(f"*/{CATALOG_FILE}")]
        return sorted(games, key=lambda game: (game != "red", game == "practice", game))

    def find(self, kind: Kind, name: Name) -> str:
        """The usual spelling of a name or an id. `UnknownName` suggests near misses."""
        if kind == "event" and isinstance(name, int):
            return str(name)
        return self._indexes[kind][name]

    def get(self, kind: Kind, name: Name) -> str | None:
        return self._indexes[kind].get(name)

    def map_of(self, place: Name) -> str:
        """The map that a landmark is on, or the map itself."""
        found = self.find("place", place)
        return self.find("map", self.landmarks.get(found, found))

    def find_thing(self, map: Name, name: str) -> str:
        area = self.find("map", map)
        things = {each: each for each in self.things[area]}
        return NameIndex("person or thing", things, where=f" in {title(area)}")[name]

    def not_wild(self, species: str) -> str:
        if how := self.other_sources.get(species):
            return f"{species} is met only {how}, which ledgehop does not play"
        return f"{species} is not found in {title(self.game)} as a wild Pokémon"

    def require_wild(self, species: Name, map: Name | None) -> None:
        species = self.find("species", species)
        homes = [area for area, residents in self.wild.items() if species in residents]
        if not homes:
            raise UnknownName(self.not_wild(species))
        if map is not None and (area := self.find("map", map)) not in homes:
            raise UnknownName(f"{species} does not live in {title(area)}; try {_places(homes)}")

    def require_offered(self, kind: OfferKind, species: Name) -> None:
        species = self.find("species", species)
        if kind in self.offers and species not in (offered := self.offers[kind]):
            others = f" (only {', '.join(offered)})" if offered else ""
            raise UnknownName(f"{NOBODY_OFFERS[kind].format(species)} in {title(self.game)}{others}")

    def require_obtainable(self, species: Name) -> None:
        if (species := self.find("species", species)) in self.unobtainable:
            raise UnknownName(f"{species} cannot be had: {self.unobtainable[species]}")

    def require_sold(self, item: Name, city: Name | None) -> None:
        item = self.find("item", item)
        shops = [town for town, stock in self.stock.items() if item in stock]
        if not shops:
            raise UnknownName(f"no shop sells {item}")
        if city is not None and (town := self.find("mart", city)) not in shops:
            sold = ", ".join(self.stock[town])
            raise UnknownName(f"the shop in {title(town)} does not sell {item} (only {sold}); try {_places(shops)}")

    @cached_property
    def _indexes(self) -> dict[Kind, NameIndex[str]]:
        names_by_kind = self.names.copy()
        names_by_kind["place"] = self.names["map"] | {name: [] for name in self.landmarks}
        nouns = _NOUNS | {"place": "map or landmark" if self.landmarks else "map"}
        return {
            kind: NameIndex(
                nouns.get(kind, kind),
                {name: name for name in names},
                [(other, name) for name, others in names.items() for other in others],
            )
            for kind, names in names_by_kind.items()
        }


def _unobtainable(game: Readings) -> dict[str, str]:
    known, atlas = game.dex.species, game.atlas
    found = {each.species for area in atlas.areas for each in area.encounters}
    found |= {thing.species for thing in atlas.things(Role.POKEMON, Role.STARTER) if thing.species is not None}
    found |= {known[offer.species] for offer in atlas.offers}
    # A save may hold any species, from a trade with another game.
    found |= {known[way.into] for each in known for way in each.evolutions if way.level or way.item}
    ways = {way.into: f"it evolves from {each.name} only by {way.method}" for each in known for way in each.evolutions}
    return {each.name: ways.get(each.name, atlas.why_no_source(each.name)) for each in known if each not in found}


def _places(names: list[str]) -> str:
    return ", ".join(map(title, names[:6]))


def _unique(names: list[str]) -> list[str]:
    return list(dict.fromkeys(names))


def _spellings(index: NameIndex[T], usual: Callable[[T], str]) -> dict[str, list[Name]]:
    names: dict[str, list[Name]] = {}
    for spelling, value in index.spellings().items():
        others = names.setdefault(usual(value), [])
        if spelling != usual(value):
            others.append(spelling)
    return names

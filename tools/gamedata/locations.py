"""Where the healers, shops and gyms are: the files in `data/`, which probes write."""

from collections.abc import Iterator
from pathlib import Path
from typing import ClassVar, Generic, Literal, Self, TypeVar

from pydantic import BaseModel, ConfigDict

import ledgehop
from ledgehop.core.errors import BadInput
from ledgehop.core.game import Readings
from ledgehop.core.maps import Atlas, Role, Thing
from ledgehop.core.names import Name, NameIndex
from ledgehop.core.user_files import read_model

__all__ = [
    "KINDS",
    "Center",
    "Gym",
    "Landmark",
    "LocationFile",
    "Locations",
    "Mart",
    "Post",
    "data_folder",
    "settlement",
]


class Landmark(BaseModel):
    """A door in a city, and the map behind it."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)
    file: ClassVar[str] = "landmarks.json"

    map: str
    outside: str
    door: tuple[int, int]


class Post(Landmark):
    """Someone behind a door, and where to stand to talk to them."""

    roles: ClassVar[tuple[Role, ...]]

    person: str
    stand: tuple[int, int]
    facing: Literal["up", "down", "left", "right"]


class Center(Post):
    file: ClassVar[str] = "pokemon_centers.json"
    roles = (Role.HEALER,)


class Mart(Post):
    file: ClassVar[str] = "pokemarts.json"
    roles = (Role.CLERK, Role.VENDING_MACHINE)

    prices: dict[str, int]


class Gym(Post):
    file: ClassVar[str] = "gyms.json"
    roles = (Role.LEADER,)

    badge: str
    team: list[tuple[str, int]]


KINDS: tuple[type[Landmark], ...] = (Center, Mart, Gym, Landmark)

Entry = TypeVar("Entry", bound=Landmark)


class LocationFile(BaseModel, Generic[Entry]):
    model_config = ConfigDict(extra="forbid", defer_build=True)

    version: Literal[1] = 1
    cities: dict[str, list[Entry]] = {}

    @classmethod
    def read(cls, folder: Path, kind: type[Entry]) -> "LocationFile[Entry]":
        """A missing file has no entries."""
        model: type[LocationFile[Entry]] = LocationFile[kind]  # type: ignore[valid-type]
        return read_model(folder / kind.file, model) if (folder / kind.file).exists() else model()


def data_folder(game: str) -> Path:
    """The shipped data of a game."""
    return next(folder for root in ledgehop.__path__ if (folder := Path(root, "data")).is_dir()).resolve() / game


def settlement(atlas: Atlas, map_name: str) -> str:
    """The key that a map's entries stand under: its city, or else the outdoor map that it opens on."""
    area = atlas.areas[map_name]
    return area.city or area.outside or area.name


class Locations:
    """A game's healers, clerks and gym leaders by city. For a city that no file lists, the cartridge's tables serve."""

    def __init__(
        self, centers: NameIndex[list[Thing]], marts: NameIndex[list[Thing]], gyms: NameIndex[list[Thing]]
    ) -> None:
        self.centers, self.marts, self.gyms = centers, marts, gyms

    @classmethod
    def load(cls, game: Readings, folder: Path | None = None) -> Self:
        """From a folder of location files; the shipped one if none is given."""
        return cls._of(game.atlas, data_folder(game.name) if folder is None else Path(folder))

    @classmethod
    def unmapped(cls, game: Readings) -> Self:
        """From the cartridge's tables alone, which is what a probe starts from."""
        return cls._of(game.atlas, None)

    @classmethod
    def _of(cls, atlas: Atlas, folder: Path | None) -> Self:
        return cls(
            _index(atlas, "city with a Pokémon Center", folder, Center),
            _index(atlas, "city with a shop", folder, Mart),
            _index(atlas, "gym", folder, Gym),
        )

    def healers(self, city: Name | None = None) -> list[Thing]:
        return self.centers[city] if city is not None else [thing for things in self.centers for thing in things]

    def clerks(self, city: Name | None = None) -> list[Thing]:
        return self.marts[city] if city is not None else [thing for things in self.marts for thing in things]

    def leader(self, gym: Name) -> Thing:
        return self.gyms[gym][0]


def _index(atlas: Atlas, kind: str, folder: Path | None, entry: type[Post]) -> NameIndex[list[Thing]]:
    cities: dict[str, list[Thing]] = {}
    for thing in atlas.things(*entry.roles):
        cities.setdefault(settlement(atlas, thing.place.map), []).append(thing)
    if folder is not None:
        cities |= _listed(atlas, folder, entry)
    return NameIndex(
        kind, cities, ((alias, things) for things in cities.values() for alias in _aliases(atlas, things[0]))
    )


def _listed(atlas: Atlas, folder: Path, entry: type[Post]) -> dict[str, list[Thing]]:
    cities: dict[str, list[Thing]] = {}
    for post in (post for posts in LocationFile.read(folder, entry).cities.values() for post in posts):
        try:
            person = atlas.thing(post.map, post.person)
            if person.role not in entry.roles:
                raise BadInput(f"{person} is not a {entry.roles[0]}")
        except BadInput as error:
            raise BadInput(f"{folder / entry.file}: {error}") from None
        cities.setdefault(settlement(atlas, person.place.map), []).append(person)
    return cities


def _aliases(atlas: Atlas, thing: Thing) -> Iterator[Name]:
    inside = atlas.areas[thing.place.map]
    outside = atlas.areas[inside.outside or inside.name]
    yield from (outside.name, outside.id, inside.name, inside.id, inside.name.rpartition("_")[0])
    if thing.badge is not None:
        yield from (thing.name, thing.badge, f"{thing.badge} Badge")

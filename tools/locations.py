"""Where the healers, shops and gyms are: the files in `data/`, which probes write."""

from collections.abc import Iterator
from pathlib import Path
from typing import ClassVar, Generic, Literal, Self, TypeVar

import orjson
from pydantic import BaseModel, ConfigDict, ValidationError

import ledgehop
from ledgehop.core.errors import BadInput
from ledgehop.core.game import Readings
from ledgehop.core.maps import Atlas, Role, Thing
from ledgehop.core.names import Name, NameIndex

__all__ = [
    "Center",
    "Gym",
    "Landmark",
    "LocationFile",
    "Locations",
    "Mart",
    "Post",
    "data_folder",
    "read_model",
    "settlement",
    "write_model",
]

MAX_DATA_BYTES = 4 * 1024 * 1024

Model = TypeVar("Model", bound=BaseModel)


class Landmark(BaseModel):
    """A door in a city, and the map behind it."""

    model_config = ConfigDict(frozen=True, extra="forbid")
    file: ClassVar[str] = "landmarks.json"

    map: str
    outside: str
    door: tuple[int, int]


class Post(Landmark):
    """Someone behind a door, and where to stand to talk to them."""

    person: str
    stand: tuple[int, int]
    facing: Literal["up", "down", "left", "right"]


class Center(Post):
    file: ClassVar[str] = "pokemon_centers.json"


class Mart(Post):
    file: ClassVar[str] = "pokemarts.json"

    prices: dict[str, int]


class Gym(Post):
    file: ClassVar[str] = "gyms.json"

    badge: str
    team: list[tuple[str, int]]


Entry = TypeVar("Entry", bound=Landmark)


class LocationFile(BaseModel, Generic[Entry]):
    model_config = ConfigDict(extra="forbid")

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


def read_model(path: Path, model: type[Model]) -> Model:
    try:
        if path.stat().st_size > MAX_DATA_BYTES:
            raise BadInput(f"{path} is too large (the limit is {MAX_DATA_BYTES >> 20} MiB)")
        raw = path.read_bytes()
        return model.model_validate_json(raw.decode("utf-16" if raw[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig"))
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"]))
        raise BadInput(f"{path} is not valid: {f'{where}: ' if where else ''}{first['msg']}") from None
    except (OSError, UnicodeDecodeError) as error:
        raise BadInput(f"cannot read {path}: {error}") from None


def write_model(path: Path, model: BaseModel) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".tmp")
    draft.write_bytes(
        orjson.dumps(model.model_dump(mode="json"), option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)
    )
    draft.replace(path)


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
        folder = data_folder(game.name) if folder is None else folder
        return cls(
            _index(game.atlas, "city with a Pokémon Center", folder, Center, Role.HEALER),
            _index(game.atlas, "city with a shop", folder, Mart, Role.CLERK, Role.VENDING_MACHINE),
            _index(game.atlas, "gym", folder, Gym, Role.LEADER),
        )

    def healers(self, city: Name | None = None) -> list[Thing]:
        return self.centers[city] if city is not None else [thing for things in self.centers for thing in things]

    def clerks(self, city: Name | None = None) -> list[Thing]:
        return self.marts[city] if city is not None else [thing for things in self.marts for thing in things]

    def leader(self, gym: Name) -> Thing:
        return self.gyms[gym][0]


def _index(atlas: Atlas, kind: str, folder: Path, entry: type[Post], *roles: Role) -> NameIndex[list[Thing]]:
    cities: dict[str, list[Thing]] = {}
    for thing in atlas.things(*roles):
        cities.setdefault(settlement(atlas, thing.place.map), []).append(thing)
    for city, posts in LocationFile.read(folder, entry).cities.items():
        try:
            people = [atlas.thing(post.map, post.person) for post in posts]
        except BadInput as error:
            raise BadInput(f"{folder / entry.file}: {error}") from None
        if people:
            cities[city] = people
    return NameIndex(
        kind, cities, ((alias, things) for things in cities.values() for alias in _aliases(atlas, things[0]))
    )


def _aliases(atlas: Atlas, thing: Thing) -> Iterator[Name]:
    inside = atlas.areas[thing.place.map]
    outside = atlas.areas[inside.outside or inside.name]
    yield from (outside.name, outside.id, inside.name, inside.id, inside.name.rpartition("_")[0])
    if thing.badge is not None:
        yield from (thing.name, thing.badge, f"{thing.badge} Badge")

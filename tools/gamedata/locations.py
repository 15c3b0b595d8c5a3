"""Where to heal, shop and challenge, and the landmarks that have names."""

import shlex
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

from ledgehop.core.errors import BadInput
from ledgehop.core.game import Readings
from ledgehop.core.maps import Area, Atlas, Stance, Thing
from ledgehop.core.names import Name, NameIndex, fold
from ledgehop.tools.gamedata.entry_checks import checked_landmark, checked_post, city_of
from ledgehop.tools.gamedata.location_files import Center, Gym, Landmark, Listing, Mart, Post, data_folder, listings

__all__ = ["Locations", "WrongEntry", "cities"]


class WrongEntry(BadInput):
    """An entry that is not true of the cartridge. The message ends with a probe command, which may be added to."""


class Locations:
    """What the location files say, checked against the cartridge. For a city with no entry, its tables serve.

    Later `folders` lie over earlier ones, city by city.
    """

    def __init__(self, atlas: Atlas, folders: Sequence[Path] = ()) -> None:
        self._atlas, self._folders = atlas, folders
        self.stances: dict[Thing, Stance] = {}
        """Where to stand for each person who has an entry."""
        self.centers = self._people("city with a Pokémon Center", Center)
        self.marts = self._people("city with a shop", Mart)
        self.gyms = self._people("gym", Gym)
        self.named_landmarks = self._landmarks()
        """Each as the place to stand, or else as the map to be on."""
        self.landmarks = NameIndex("landmark", self.named_landmarks)

    @classmethod
    def load(cls, game: Readings, folder: Path | None = None) -> Self:
        """From a folder of location files; the shipped one if none is given."""
        return cls(game.atlas, [data_folder(game.name) if folder is None else Path(folder)])

    @classmethod
    def unmapped(cls, game: Readings) -> Self:
        """From the cartridge's tables alone, which is what a probe starts from."""
        return cls(game.atlas)

    def healers(self, city: Name | None = None) -> list[Thing]:
        return self.centers[city] if city is not None else [thing for things in self.centers for thing in things]

    def clerks(self, city: Name | None = None) -> list[Thing]:
        return self.marts[city] if city is not None else [thing for things in self.marts for thing in things]

    def leader(self, gym: Name) -> Thing:
        return self.gyms[gym][0]

    def _people(self, noun: str, kind: type[Post]) -> NameIndex[list[Thing]]:
        atlas = self._atlas
        in_cartridge: dict[str, list[Thing]] = {}
        for thing in sorted(atlas.things(*kind.roles), key=lambda each: atlas.areas[each.place.map].outdoors):
            in_cartridge.setdefault(city_of(atlas, thing.place.map), []).append(thing)
        listed: dict[str, list[Thing]] = {}
        for listing in listings(self._folders, kind):
            with self._blaming(listing):
                person, stance = checked_post(atlas, listing.city, listing.entry)
            self.stances[person] = stance
            listed.setdefault(listing.city, []).append(person)
        for city, found in listed.items():  # an entry names a door, so a stall in the open has none
            found += [thing for thing in in_cartridge.get(city, ()) if atlas.areas[thing.place.map].outdoors]
        people = in_cartridge | listed
        aliases = ((alias, things) for things in people.values() for alias in _aliases(atlas, things[0]))
        return NameIndex(noun, people, aliases)

    def _landmarks(self) -> dict[str, Stance | Area]:
        named: dict[str, Stance | Area] = {}
        for listing in listings(self._folders, Landmark):
            with self._blaming(listing):
                where = checked_landmark(self._atlas, listing.entry)
                if (name := listing.entry.name) is not None:
                    if fold(name) in map(fold, named):
                        raise BadInput("another landmark has that name")
                    named[name] = where
        return named

    @contextmanager
    def _blaming(self, listing: Listing[Any]) -> Iterator[None]:
        try:
            yield
        except BadInput as error:
            raise self._complaint(listing, error) from None

    def _complaint(self, listing: Listing[Any], error: BadInput) -> BadInput:
        """A probe rewrites the entries of the game's cities, and leaves alone those that a user has named."""
        if listing.entry.name is None and listing.city in cities(self._atlas):
            command = shlex.join(["ledgehop", "probe", "city", listing.city, "--data", str(listing.folder)])
            return WrongEntry(f"{listing}: {error}\nThis repairs it: {command}")
        by_hand = f"{listing}: {error}\nCorrect the entry by hand, or delete it."
        if (area := self._atlas.areas.get(listing.entry.map)) is None:
            return BadInput(by_hand)
        return WrongEntry(f"{by_hand} This shows the map: ledgehop probe map {area.name}")


def cities(atlas: Atlas) -> dict[str, Area]:
    """Every town, and every other outdoor map with a healer, a shop or a gym."""
    served = {city_of(atlas, thing.place.map) for thing in atlas.things(*Center.roles, *Mart.roles, *Gym.roles)}
    return {
        area.city or area.name: area for area in atlas.areas if area.outdoors and (area.city or area.name in served)
    }


def _aliases(atlas: Atlas, thing: Thing) -> Iterator[Name]:
    inside = atlas.areas[thing.place.map]
    outside = atlas.areas[inside.outside or inside.name]
    yield from (outside.name, outside.id, inside.name, inside.id, inside.name.rpartition("_")[0])
    if thing.badge is not None:
        yield from (*thing.names, thing.badge, f"{thing.badge} Badge")

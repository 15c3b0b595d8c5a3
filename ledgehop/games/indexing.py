"""What every adapter does to name what it has read from a cartridge."""

from collections import Counter, defaultdict, deque
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import takewhile

from ledgehop.core.dex import Dex, Item, Move, Species
from ledgehop.core.maps import Area, Atlas, Thing
from ledgehop.core.names import Name, NameIndex

_CITY_ENDINGS = ("city", "town", "island", "plateau")


def index_dex(
    species: Iterable[Species],
    moves: Collection[Move],
    items: Collection[Item],
    badges: Sequence[tuple[str, str]],
    events: Mapping[str, int],
) -> Dex:
    """`badges` has each one's name and its gym's."""
    species = sorted(species, key=lambda each: each.number)
    badge_aliases: list[tuple[Name, str]] = [
        (alias, name)
        for number, (name, gym) in enumerate(badges, 1)
        for alias in (number, f"{name} Badge", gym, gym.removesuffix("_gym"))
    ]
    return Dex(
        NameIndex("species", {each.name: each for each in species}, [(each.number, each) for each in species]),
        NameIndex("move", {move.name: move for move in moves}, [(move.id, move) for move in moves]),
        NameIndex("item", {item.name: item for item in items}, [(item.id, item) for item in items]),
        NameIndex("badge", {name: name for name, _ in badges}, badge_aliases),
        NameIndex("event", events, [(f"event_{name}", number) for name, number in events.items()]),
    )


def index_areas(areas: Collection[Area]) -> NameIndex[Area]:
    aliases: list[tuple[Name, Area]] = [(area.id, area) for area in areas]
    aliases += [(area.city, area) for area in areas if area.city and area.outdoors]
    return NameIndex("map", {area.name: area for area in areas}, aliases)


def require_cast(atlas: Atlas) -> None:
    """`UnknownName` says whom the story needs and the maps lack."""
    parcel = atlas.parcel
    for map_name, name in (*((parcel.giver, parcel.recipient) if parcel else ()), *atlas.league):
        atlas.thing(map_name, name)


def city_of(outside: str) -> str | None:
    town, _, ending = outside.rpartition("_")
    return town if ending in _CITY_ENDINGS else None


def outsides(outdoors: Mapping[int, str], doors: Mapping[int, Iterable[int]]) -> dict[int, str]:
    """For each map, the outdoor map that the fewest doors separate it from."""
    found, queue = dict(outdoors), deque(outdoors)
    while queue:
        number = queue.popleft()
        for behind in doors[number]:
            if behind in doors and behind not in found:
                found[behind] = found[number]
                queue.append(behind)
    return found


def sections(entries: Mapping[str, int]) -> dict[str, str]:
    """From each map's entry on the town map to a name for that: the words that its maps share, or its first map."""
    maps: defaultdict[int, list[str]] = defaultdict(list)
    for name, entry in entries.items():
        maps[entry].append(name)
    shared = {entry: _shared_start(names) for entry, names in maps.items()}
    uses = Counter(shared.values())
    return {
        name: shared[entry] if shared[entry] and uses[shared[entry]] == 1 else maps[entry][0]
        for name, entry in entries.items()
    }


def _shared_start(names: Sequence[str]) -> str:
    columns = zip(*(name.split("_") for name in names), strict=False)
    return "_".join(words[0] for words in takewhile(lambda words: len(set(words)) == 1, columns))


def numbered(things: Iterable[Thing]) -> tuple[Thing, ...]:
    """The second of a name on a map is "Rocket 2", and so on."""
    seen: Counter[str] = Counter()
    shown: Counter[str] = Counter()
    return tuple(
        replace(thing, name=_next(thing.name, seen), shown_as=thing.shown_as and _next(thing.shown_as, shown))
        for thing in things
    )


def _next(name: str, seen: Counter[str]) -> str:
    seen[name] += 1
    return name if seen[name] == 1 else f"{name} {seen[name]}"

"""Where and at which levels each species is met, as far as that bears on what it can be like."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Literal, NamedTuple

from ledgehop.core.game import Readings
from ledgehop.core.maps import Area, Encounter, Habitat, Role

__all__ = ["Meeting", "Way", "meetings_of", "wild_meeting"]

Way = Literal["steps", "rod", "standing", "starter", "gift", "fossil", "prize"]


class Meeting(NamedTuple):
    way: Way
    map: str
    lowest: int = 1
    highest: int = 100
    """The level of a starter or a standing Pokémon is not known until it is met."""
    step_rate: float = 0.0
    """The chance of an encounter at each step, where a step brings it."""


def wild_meeting(area: Area, encounter: Encounter) -> Meeting:
    lowest, highest = encounter.levels or (encounter.level, encounter.level)
    if encounter.habitat is Habitat.ROD:
        return Meeting("rod", area.name, lowest, highest)
    return Meeting("steps", area.name, lowest, highest, round(area.encounter_rates.get(encounter.habitat, 0.0), 4))


def meetings_of(game: Readings) -> dict[str, list[Meeting]]:
    """By species. Those that differ only in their levels are joined."""
    joined: dict[str, dict[Meeting, Meeting]] = defaultdict(dict)
    for species, meeting in _every_meeting(game):
        known = joined[species].get(key := meeting._replace(lowest=0, highest=0), meeting)
        lowest, highest = min(known.lowest, meeting.lowest), max(known.highest, meeting.highest)
        joined[species][key] = meeting._replace(lowest=lowest, highest=highest)
    return {species: list(meetings.values()) for species, meetings in joined.items()}


def _every_meeting(game: Readings) -> Iterator[tuple[str, Meeting]]:
    atlas = game.atlas
    for area in atlas.areas:
        yield from ((each.species.name, wild_meeting(area, each)) for each in area.encounters)
    for thing in atlas.things(Role.POKEMON, Role.STARTER):
        if thing.species is not None:
            yield thing.species.name, Meeting("standing" if thing.role is Role.POKEMON else "starter", thing.place.map)
    for gift in atlas.gift_pokemon:
        yield gift.species, Meeting("gift", gift.giver[0], gift.level, gift.level)
    for revival in atlas.revivals:
        yield revival.species, Meeting("fossil", revival.giver[0], revival.level, revival.level)
    for prize in atlas.prizes:
        yield prize.species, Meeting("prize", prize.giver[0], prize.level, prize.level)

"""Whether an entry of a location file is true of the cartridge. Each check raises `BadInput` with what is wrong."""

from collections import deque

from ledgehop.core.errors import BadInput
from ledgehop.core.maps import Area, Atlas, Cell, Direction, Place, Stance, Terrain, Thing
from ledgehop.core.names import NameIndex, title
from ledgehop.tools.gamedata.location_files import Entry, Landmark, Post

__all__ = ["checked_landmark", "checked_post", "city_of", "standing_places"]

_DIRECTIONS = NameIndex("way to face", {direction.button: direction for direction in Direction})
_SOLID = (Terrain.WALL, Terrain.COUNTER)
_STEPS_IN_A_BATTLE = 100


def city_of(atlas: Atlas, map_name: str) -> str:
    """The key that a map's entries stand under: its city, or else the outdoor map that it opens on."""
    area = atlas.areas[map_name]
    return area.city or area.outside or area.name


def checked_post(atlas: Atlas, city: str, post: Post) -> tuple[Thing, Stance]:
    """The person that an entry names, and where it says to stand."""
    area = atlas.areas[post.map]
    if city_of(atlas, area.name) != city:
        raise BadInput(f"{title(area.name)} belongs under {city_of(atlas, area.name)!r}")
    person = area.named[post.person]
    if person.role not in post.roles:
        raise BadInput(f"{person} is not a {post.roles[0]}")
    _check_door(atlas, post)
    if post.stand is None or post.facing is None:
        raise BadInput('it needs both "stand" and "facing"')
    stance, places = Stance(Place(area.name, *post.stand), _DIRECTIONS[post.facing]), standing_places(area, person)
    if stance not in places:
        possible = " or ".join(f"{place.cell} facing {facing.button}" for place, facing in places if facing)
        raise BadInput(f"nobody can talk to {person} from {post.stand} facing {post.facing}, only from {possible}")
    return person, stance


def checked_landmark(atlas: Atlas, landmark: Landmark) -> Stance | Area:
    """Where an entry says to stand, or else the map behind its door."""
    area = atlas.areas[landmark.map]
    if landmark.name is not None and landmark.name in atlas.areas:
        raise BadInput("a map has that name already")
    if landmark.door is not None or landmark.outside is not None:
        _check_door(atlas, landmark)
    elif landmark.name is None:
        raise BadInput('a landmark needs a "name", or else "outside" and "door"')
    if landmark.stand is None:
        return area
    if not area.contains(landmark.stand):
        raise BadInput(f"{landmark.stand} is outside {title(area.name)}, which is {area.width} by {area.height}")
    if area.at(landmark.stand) in _SOLID:
        raise BadInput(f"nobody can stand at {landmark.stand} in {title(area.name)}")
    return Stance(Place(area.name, *landmark.stand), None if landmark.facing is None else _DIRECTIONS[landmark.facing])


def standing_places(area: Area, person: Thing) -> list[Stance]:
    """Where to stand to talk to someone, the quickest from a door first. The staff's side of a counter is left out."""
    steps = _steps_from_doors(area, person)
    stances = [each for each in area.stances_for(person) if each.place.cell in steps]
    return sorted(stances, key=lambda stance: (steps[stance.place.cell], stance.facing is not Direction.UP))


def _steps_from_doors(area: Area, person: Thing) -> dict[Cell, int]:
    """For each cell that could ever be walked to, with every gate open. Being seen by a trainer costs a battle."""
    staying = [thing for thing in area.things if thing.actor is not None and thing.flag is None and not thing.wanders]
    staying = [] if area.mechanism else staying  # it may carry them out of the way
    taken = {thing.place.cell for thing in (person, *staying)}
    watched = {cell for thing in area.things for cell in thing.line_of_sight}
    steps = {exit.cell: 0 for exit in area.exits if not exit.moves_story_on}
    queue = deque(steps)
    while queue:
        cell = queue.popleft()
        for way in Direction:
            beyond = area.leaps.get((cell, way), way.of(cell))
            cost = steps[cell] + (_STEPS_IN_A_BATTLE if beyond in watched else 1)
            if cost < steps.get(beyond, cost + 1) and beyond not in taken and area.at(beyond) not in _SOLID:
                steps[beyond] = cost
                queue.append(beyond)
    return steps


def _check_door(atlas: Atlas, entry: Entry) -> None:
    if entry.outside is None or entry.door is None:
        raise BadInput('it needs both "outside" and "door"')
    outside, inside = atlas.areas[entry.outside], atlas.areas[entry.map]
    rooms = [exit.to.map for exit in outside.exits if exit.cell == entry.door and outside.outdoors]
    for room in rooms:  # the list grows by each room that is reached without going outdoors
        if not (area := atlas.areas[room]).outdoors:
            if area is inside:
                return
            rooms.extend({exit.to.map for exit in area.exits}.difference(rooms))
    raise BadInput(f"no door at {entry.door} in {title(outside.name)} leads to {title(inside.name)} from outdoors")

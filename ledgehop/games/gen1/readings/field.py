"""Where the player is, and what lies around."""

from collections.abc import Mapping

from ledgehop.core.errors import Stuck
from ledgehop.core.maps import Area, Cell, Direction, Place, Role, Thing
from ledgehop.core.state import TravelMode
from ledgehop.games.gen1.layout import DIRECTIONS
from ledgehop.games.gen1.readings.memory import Memory
from ledgehop.games.gen1.world import World

_TRAVEL_MODES = tuple(TravelMode)
_TOWNS = 11
_MAP_BORDER = 3


class FieldReader:
    def __init__(self, memory: Memory, world: World) -> None:
        self._byte, self._ram = memory.byte, memory.ram
        self._memory, self._world = memory, world

    def area(self) -> Area:
        try:
            return self._world.areas[self._byte(self._ram.map)]
        except KeyError as error:
            raise Stuck(f"the player is on map {error}, which the game does not use") from None

    def position(self) -> Place:
        return Place(self.area().name, self._byte(self._ram.x), self._byte(self._ram.y))

    def facing(self) -> Direction:
        return DIRECTIONS[self._byte(self._ram.facing) // 4 % 4]

    def travel_mode(self) -> TravelMode:
        return _TRAVEL_MODES[self._byte(self._ram.travel_mode) % 3]

    def may_use(self, field_move: str) -> bool:
        bits = self._byte(self._ram.badges)
        allowed = all(
            bits >> bit & 1 for bit, badge in enumerate(self._world.profile.badges) if badge.allows == field_move
        )
        return allowed and field_move in self._world.by_id.dex.moves

    def present(self, thing: Thing) -> bool:
        flags = self._ram.found_hidden_items if thing.role is Role.HIDDEN_ITEM else self._ram.hidden_actors
        return thing.flag is None or not self._memory.bit(flags, thing.flag)

    def actors(self) -> Mapping[Thing, Cell]:
        byte = self._byte
        return {
            thing: (
                byte(self._ram.actor_places + 16 * thing.actor + 1) - 4,
                byte(self._ram.actor_places + 16 * thing.actor) - 4,
            )
            for thing in self.area().things + self._parked_follower()
            if thing.actor is not None and self.present(thing)
        }

    def _parked_follower(self) -> tuple[Thing, ...]:
        """It belongs to no map, and is in the way only while it does not follow."""
        follower = self._world.profile.follower
        if follower is None or not self._memory.bit(*follower.parked):
            return ()
        return (Thing(follower.name, self.position(), Role.FOLLOWER, actor=follower.actor),)

    def cleared(self, place: Place) -> bool:
        area = self.area()
        if area.name != place.map:
            return False
        x, y, width = place.x // 2, place.y // 2, area.width // 2
        live = self._byte(self._ram.block_map + (y + _MAP_BORDER) * (width + 2 * _MAP_BORDER) + x + _MAP_BORDER)
        return live != self._world.layouts[area.id].blocks[y * width + x]

    def strong(self) -> bool:
        return self._memory.bit(self._ram.status_flags_1, 0)

    def repel_steps(self) -> int:
        return self._byte(self._ram.repel_steps)

    def home(self) -> Place:
        area = self._world.areas.get(self._byte(self._ram.home_map)) or self._world.areas[0]
        return Place(area.name, *(area.landing or (0, 0)))

    def escape_to(self, map_name: str) -> Place | None:
        return self.home()

    def fly_targets(self) -> tuple[Place, ...]:
        towns = [
            self._world.areas[number] for number in range(_TOWNS) if self._memory.bit(self._ram.visited_towns, number)
        ]
        return tuple(Place(town.name, *town.landing) for town in towns if town.landing is not None)

"""Where the player is, and what lies around."""

import struct
from collections.abc import Mapping

from ledgehop.core.errors import Stuck
from ledgehop.core.maps import Area, Cell, Direction, Place, Thing
from ledgehop.core.names import pair_id
from ledgehop.core.state import TravelMode
from ledgehop.games.gen3 import ram
from ledgehop.games.gen3.layout import DIRECTIONS
from ledgehop.games.gen3.readings.memory import Memory
from ledgehop.games.gen3.readings.story import StoryReader
from ledgehop.games.gen3.world import World

FIGURE_BYTES, BORDER = 0x24, 7
"""Live coordinates count from outside the map's border."""
_ON_BICYCLE, _AFLOAT = 0x06, 0x18
_LIVE_FIGURES, _POSTS, _POST_BYTES = 16, 64, 0x18


class FieldReader:
    def __init__(self, memory: Memory, world: World, story: StoryReader) -> None:
        self._byte, self._read, self._unpack = memory.byte, memory.read, memory.unpack
        self._world, self._by_id, self._profile = world, world.by_id, world.profile
        self._ram, self._blocks, self._flags = world.profile.ram, world.profile.save, world.profile.flags
        self._visit_flags = {town: flag for flag, town in enumerate(self._profile.towns, self._flags.visited_towns)}
        self._visit_flags |= {town: each.visited for town, each in self._profile.scripts.items() if each.visited}
        self._memory, self._story = memory, story

    def area(self) -> Area:
        if (area := self._world.areas.get(number := self._memory.map_at(self._blocks.map))) is None:
            raise Stuck(f"the player is on map {divmod(number, 256)}, which ledgehop does not know")
        return area

    def player_figure(self) -> int:
        """Where the player's own figure is."""
        return self._ram.figures + FIGURE_BYTES * self._byte(self._ram.avatar + 5)

    def position(self) -> Place:
        return Place(self.area().name, *self._unpack("2h", self._memory.in_world(self._blocks.position)))

    def facing(self) -> Direction:
        return DIRECTIONS.get(self._byte(self.player_figure() + 0x18) & 0xF, Direction.DOWN)

    def elevation(self) -> int:
        """A bridge leaves it as it was."""
        return self._byte(self.player_figure() + 0x0B) & 0xF

    def fast_cells(self) -> frozenset[Cell]:
        """Those of this map that take the Mach Bike's full speed."""
        return self._world.grounds[self.area().id].cycling.fast_cells(self._story)

    def travel_mode(self) -> TravelMode:
        flags = self._byte(self._ram.avatar)
        if flags & _AFLOAT:
            return TravelMode.SURFING
        return TravelMode.CYCLING if flags & _ON_BICYCLE else TravelMode.WALKING

    def may_use(self, field_move: str) -> bool:
        held = self._story.badges()
        allowed = all(badge.name in held for badge in self._profile.badges if badge.allows == field_move)
        return allowed and field_move in self._by_id.dex.moves

    def _hidden(self, flag: int, map_name: str) -> bool:
        return self._memory.flag(flag) and (flag > ram.LAST_LOCAL_FLAG or map_name == self.area().name)

    def present(self, thing: Thing) -> bool:
        if thing.flag is None:
            return True
        if thing.flag in self._profile.returning and thing.place.map != self.area().name:
            return not self._memory.flag(self._profile.returning[thing.flag])
        return not self._hidden(thing.flag, thing.place.map)

    def actors(self) -> Mapping[Thing, Cell]:
        """Only those near the screen are alive. The others wait at their posts, which a script may have moved."""
        area = self.area()
        posts = self._read(self._memory.in_world(self._blocks.figure_posts), _POST_BYTES * _POSTS)
        cells = {actor: (x, y) for actor, x, y in reversed(list(struct.iter_unpack("<B3x2h16x", posts)))}
        live = self._read(self._ram.figures, FIGURE_BYTES * _LIVE_FIGURES)
        for flags, actor, number, group, x, y in struct.iter_unpack("<B7x3B5x2h16x", live):
            if flags & 1 and pair_id(group, number) == area.id:
                cells[actor] = x - BORDER, y - BORDER
        return {
            thing: cells.get(thing.actor, thing.place.cell)
            for thing in area.things
            if thing.actor is not None and self.present(thing)
        }

    def cleared(self, place: Place) -> bool:
        area, ice = self._world.atlas.areas[place.map], self._profile.script(place.map).thin_ice
        if ice is not None and ice.first_variable is not None and place.cell in area.thin_ice:
            columns, rows = map(sorted, map(set, zip(*area.thin_ice, strict=True)))
            cracks = self._memory.variable(ice.first_variable + rows.index(place.y))
            return place.map == self.area().name and bool(cracks >> (place.x - columns[0]) & 1)
        if ice is not None and ice.first_flag is not None and place.cell in area.thin_ice:
            row_by_row = sorted(area.thin_ice, key=lambda cell: cell[::-1])
            return self._hidden(ice.first_flag + row_by_row.index(place.cell), place.map)
        figures = self._world.layouts[area.id].figures
        return any(figure.cell == place.cell and self._hidden(figure.flag, place.map) for figure in figures)

    def strong(self) -> bool:
        return self._memory.flag(self._flags.strength)

    def repel_steps(self) -> int:
        return self._memory.variable(self._flags.repel_steps)

    def home(self) -> Place:
        number = self._memory.map_at(self._blocks.home)
        if self._profile.tables.respawn_places is None and number in self._world.areas:  # a town may have two homes
            cell = self._unpack("4x2h", self._memory.in_world(self._blocks.home))
            return Place(self._world.areas[number].name, *cell)
        area = self._world.areas.get(number) or self._world.atlas.areas[self._profile.towns[0]]
        return Place(area.name, *(area.landing or (0, 0)))

    def escape_to(self, map_name: str) -> Place | None:
        """The game notes the way by which the player came in, so this is known only of the map that they are on."""
        mouth = self._world.areas.get(self._memory.map_at(self._blocks.cave_mouth))
        if mouth is None or map_name != self.area().name:
            return None
        return Place(mouth.name, *self._unpack("4x2h", self._memory.in_world(self._blocks.cave_mouth)))

    def fly_targets(self) -> tuple[Place, ...]:
        areas = self._world.atlas.areas
        visited = (areas[town] for town, flag in self._visit_flags.items() if self._memory.flag(flag))
        others = (place for place, flag in self._profile.other_landings.items() if self._memory.flag(flag))
        return (*(Place(town.name, *town.landing) for town in visited if town.landing), *others)

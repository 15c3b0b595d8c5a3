"""Memory as values: the player, the party, the bag and the story."""

import struct
from collections.abc import Hashable, Mapping
from dataclasses import replace
from functools import lru_cache, partial
from types import MappingProxyType

from ledgehop.core.battle import Fighter, Rules
from ledgehop.core.dex import Item, Species, Stat
from ledgehop.core.emulator import Emulator
from ledgehop.core.errors import Stuck, UnknownName
from ledgehop.core.maps import Area, Cell, Direction, Place, Thing
from ledgehop.core.names import Name, pair_id
from ledgehop.core.state import Bag, Limits, Pokemon, SaveList, TravelMode
from ledgehop.games.gen3 import pokemon, ram
from ledgehop.games.gen3.layout import DIRECTIONS
from ledgehop.games.gen3.memory import Gen3Memory
from ledgehop.games.gen3.pokemon import BOX_BYTES, PARTY_BYTES
from ledgehop.games.gen3.profile import FIRST_SCENE
from ledgehop.games.gen3.rules import BADGED_STATS
from ledgehop.games.gen3.text import decode
from ledgehop.games.gen3.world import World

FIGURE_BYTES, BORDER = 0x24, 7
"""Live coordinates count from outside the map's border."""

_OBEDIENCE = ((0x00, 10), (0x02, 30), (0x08, 50), (0x20, 70), (0x80, 255))
"""Badge bits, each with the level up to which traded Pokémon obey."""
_ON_BICYCLE, _AFLOAT = 0x06, 0x08
_LIVE_FIGURES, _POSTS, _POST_BYTES = 16, 64, 0x18
_FULL_STACK = 999


class Gen3Readings(Gen3Memory):
    from_save = False

    work_ram = ram.WORK_RAM

    def __init__(self, emulator: Emulator, world: World) -> None:
        super().__init__(emulator, world)
        self.name = world.profile.name
        self.limits = Limits(party=6, moves=4, bag=self._blocks.pockets[""][1], stack=99, box=30, boxes=14, level=100)
        self.dex, self.atlas = world.by_id.dex, world.atlas
        self.rules: Rules = world.rules
        # The same bytes are read again and again, and decoding costs more than reading.
        self._pokemon = lru_cache(maxsize=512)(partial(pokemon.decode_pokemon, world.by_id))
        self._bag = lru_cache(maxsize=1)(self._decode_bag)

    def _map_at(self, offset: int) -> int:
        return pair_id(*self._read(self._in_world(offset), 2))

    def _area(self) -> Area:
        if (area := self._world.areas.get(number := self._map_at(self._blocks.map))) is None:
            raise Stuck(f"the player is on map {divmod(number, 256)}, which ledgehop does not know")
        return area

    def _player(self) -> int:
        """Where the player's own figure is."""
        return self._ram.figures + FIGURE_BYTES * self._byte(self._ram.avatar + 5)

    def started(self) -> bool:
        return self._word(self._ram.world_pointer) in ram.WORK_RAM and self._map_at(self._blocks.map) != 0

    def character_names(self) -> tuple[str, ...]:
        return tuple(decode(self._read(at, 8)) for at in (self._in_profile(0), self._in_world(self._blocks.rival_name)))

    def position(self) -> Place:
        return Place(self._area().name, *self._unpack("2h", self._in_world(self._blocks.position)))

    def facing(self) -> Direction:
        return DIRECTIONS.get(self._byte(self._player() + 0x18) & 0xF, Direction.DOWN)

    def travel_mode(self) -> TravelMode:
        flags = self._byte(self._ram.avatar)
        return (
            TravelMode.SURFING if flags & _AFLOAT else TravelMode.CYCLING if flags & _ON_BICYCLE else TravelMode.WALKING
        )

    def _menu_order(self) -> list[int]:
        """A battle's party menu shuffles the party while it is open. This has the usual place of each of its rows."""
        if not self.in_battle() or self._word(self._ram.main + 4) != self._routines.party_screen:
            return list(range(self.limits.party))
        return [place for pair in self._read(self._ram.battle_party_order, 3) for place in divmod(pair, 16)]

    def _rows(self, *, foes: bool = False) -> dict[int, bytes]:
        """A party's members by their usual places."""
        data = self._read(self._ram.foe_party if foes else self._ram.party, 6 * PARTY_BYTES)
        order = range(6) if foes else self._menu_order()
        rows = sorted((place, data[at * PARTY_BYTES :][:PARTY_BYTES]) for at, place in enumerate(order))
        return {place: row for place, row in rows if row[pokemon.FLAGS] & pokemon.EXISTS}

    def party(self) -> tuple[Pokemon, ...]:
        if not self.started():
            return ()
        badges, player = self._badge_bits(), self._read(self._in_profile(self._blocks.player_id), 4)
        commanded = max(level for bit, level in _OBEDIENCE if badges & bit == bit)
        members = ((self._pokemon(row), row[4:8] == player) for row in self._rows().values())
        return tuple(
            [each if own or each.level <= commanded else replace(each, obedient=False) for each, own in members]
        )

    def _badge_bits(self) -> int:
        return self._byte(self._in_world(self._blocks.flags) + self._flags.badges // 8)

    def _badged(self) -> frozenset[Stat]:
        badges = self._badge_bits()
        return frozenset([stat for bit, stat in BADGED_STATS.items() if badges >> bit & 1])

    def fighters(self) -> tuple[Fighter, ...]:
        badged = self._badged()
        return tuple([self.rules.enter(member, badged) for member in self.party()])

    def wiped_out(self) -> bool:
        rows = [row for row in self._rows().values() if not row[pokemon.FLAGS] & pokemon.EGG]
        return bool(rows) and not any(row[pokemon.HP] or row[pokemon.HP + 1] for row in rows)

    def _box_rows(self, number: int) -> list[bytes]:
        size = self.limits.box * BOX_BYTES
        data = self._read(self._follow(self._ram.boxes_pointer) + 4 + number * size, size)
        return [data[at : at + BOX_BYTES] for at in range(0, size, BOX_BYTES)]

    def _box_places(self, number: int) -> dict[int, Pokemon]:
        rows = enumerate(self._box_rows(number))
        return {place: self._pokemon(row) for place, row in rows if row[pokemon.FLAGS] & pokemon.EXISTS}

    def boxes(self) -> tuple[tuple[Pokemon, ...], ...]:
        return tuple(tuple(self._box_places(number).values()) for number in range(self.limits.boxes))

    def box_number(self) -> int:
        return self._byte(self._follow(self._ram.boxes_pointer)) % self.limits.boxes

    def _secret_key(self) -> int:
        return self._word(self._in_profile(self._blocks.secret_key))

    def _pocket(self, name: str) -> list[int]:
        """Its item numbers, row by row."""
        offset, rows = self._blocks.pockets[name]
        return [number for number in self._unpack(f"{2 * rows}H", self._in_world(offset))[::2] if number]

    def bag(self) -> Bag:
        rows = sum(rows for _, rows in self._blocks.pockets.values())
        return self._bag(self._read(self._in_world(self._blocks.pockets[""][0]), 4 * rows), self._secret_key() & 0xFFFF)

    def _decode_bag(self, rows: bytes, key: int) -> Bag:
        first = self._blocks.pockets[""][0]
        bag: dict[Item, int] = {}
        for pocket, (offset, size) in self._blocks.pockets.items():
            for number, count in struct.iter_unpack("<2H", rows[offset - first :][: 4 * size]):
                if number:
                    item = self._by_id.any_item(number, pocket)
                    bag[item] = bag.get(item, 0) + (count ^ key)
        return MappingProxyType(bag)

    def _stored_stacks(self) -> list[tuple[int, int]]:
        """Item numbers with their quantities, row by row."""
        rows = struct.iter_unpack(
            "<2H", self._read(self._in_world(self._blocks.stored_items), 4 * self._blocks.stored_rows)
        )
        return [(number, count) for number, count in rows if number]

    def stored_items(self) -> Bag:
        return self._decode_bag(self._read(self._in_world(self._blocks.stored_items), 4 * self._blocks.stored_rows), 0)

    def bag_room(self) -> int:
        return self.limits.bag - len(self._pocket(""))

    def _room_in_bag(self, item: Item) -> int:
        has_a_row = item in self.bag() or len(self._pocket(item.pocket)) < self._blocks.pockets[item.pocket][1]
        return max(_FULL_STACK - self.bag().get(item, 0), 0) if has_a_row else 0

    def stored_room(self, item: Item) -> int:
        stored = self.stored_items()
        has_a_row = item in stored or len(self._stored_stacks()) < self._blocks.stored_rows
        return max(_FULL_STACK - stored.get(item, 0), 0) if has_a_row and not item.pocket else 0

    def _is_sound(self, which: SaveList) -> bool:
        """Lists of items have no count here, but the menus go wrong on an item in another's pocket."""
        if not self.started():
            return True
        match which:
            case SaveList.PARTY:
                places = list(self._rows())
                return self._byte(self._ram.party_count) <= self.limits.party and places == list(range(len(places)))
            case SaveList.BAG:
                stacks = ((number, pocket) for pocket in self._blocks.pockets for number in self._pocket(pocket))
                return all(self._by_id.any_item(number, pocket).pocket == pocket for number, pocket in stacks)
            case SaveList.STORED_ITEMS:
                return all(0 < count <= _FULL_STACK for _, count in self._stored_stacks())
            case SaveList.BOXES:
                return self._byte(self._follow(self._ram.boxes_pointer)) < self.limits.boxes

    def damaged(self) -> tuple[SaveList, ...]:
        return tuple(which for which in SaveList if not self._is_sound(which))

    def money(self) -> int:
        return self._word(self._in_world(self._blocks.money)) ^ self._secret_key()

    def badges(self) -> tuple[str, ...]:
        bits = self._badge_bits() if self.started() else 0
        return tuple([badge.name for bit, badge in enumerate(self._profile.badges) if bits >> bit & 1])

    def owns(self, species: Species) -> bool:
        return species.playable and self._bit(self._in_profile(self._blocks.pokedex_owned), species.number - 1)

    def event(self, event: Name) -> bool:
        number = event if isinstance(event, int) else self.dex.events[event]
        if 0 <= number < 8 * self._blocks.flag_bytes:
            return self.started() and self._flag(number)
        if 0 <= number - FIRST_SCENE < ram.VARIABLE_COUNT << 8:
            return self.started() and self._variable(number >> 8) >= number & 0xFF
        raise UnknownName(f"there is no event {number}")

    def champion(self) -> bool:
        return self.event(self._flags.champion)

    def league_wins(self) -> int:
        counted = self._word(self._in_world(self._blocks.hall_of_fame_entries)) ^ self._secret_key()
        return max(counted, self.champion())  # the flag is set a little before the count

    def may_use(self, field_move: str) -> bool:
        held = self.badges()
        allowed = all(badge.name in held for badge in self._profile.badges if badge.allows == field_move)
        return allowed and field_move in self.dex.moves

    def _hidden(self, flag: int, map_name: str) -> bool:
        return self._flag(flag) and (flag > ram.LAST_LOCAL_FLAG or map_name == self._area().name)

    def present(self, thing: Thing) -> bool:
        return thing.flag is None or not self._hidden(thing.flag, thing.place.map)

    def actors(self) -> Mapping[Thing, Cell]:
        """Only those near the screen are alive. The others wait at their posts, which a script may have moved."""
        area = self._area()
        posts = self._read(self._in_world(self._blocks.figure_posts), _POST_BYTES * _POSTS)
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

    def cleared(self, tree: Place) -> bool:
        figures = self._world.layouts[self.atlas.areas[tree.map].id].figures
        return any(figure.cell == tree.cell and self._hidden(figure.flag, tree.map) for figure in figures)

    def strong(self) -> bool:
        return self._flag(self._flags.strength)

    def repel_steps(self) -> int:
        return self._variable(self._flags.repel_steps)

    def home(self) -> Place:
        area = self._world.areas.get(self._map_at(self._blocks.home)) or self.atlas.areas[self._profile.towns[0]]
        return Place(area.name, *(area.landing or (0, 0)))

    def fly_targets(self) -> tuple[Place, ...]:
        if self._world.layouts[self._area().id].section not in self._ids.fly_sections:
            return ()
        towns = enumerate((self.atlas.areas[name] for name in self._profile.towns), self._flags.visited_towns)
        return tuple(Place(town.name, *town.landing) for flag, town in towns if self._flag(flag) and town.landing)

    def team(self, trainer: Thing) -> tuple[Pokemon, ...]:
        if trainer.trainer is None:
            return ()
        override = self._profile.script(trainer.place.map).overrides.get(trainer.actor or 0)
        later = 2 - self._variable(self._flags.starter) % 3 if override is not None and override.by_starter else 0
        return self._world.trainers.team(trainer.trainer[1] + later)

    def milestone(self) -> Hashable:
        flags = self._read(self._in_world(self._blocks.flags), self._blocks.flag_bytes)[
            (ram.LAST_LOCAL_FLAG + 1) // 8 :
        ]
        scenes = self._read(
            self._in_world(self._blocks.variables) + 2 * self._flags.scenes.start, 2 * len(self._flags.scenes)
        )
        return flags, scenes, tuple(self.bag().items()), tuple([member.exp for member in self.party()])

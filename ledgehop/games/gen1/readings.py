"""Memory as values."""

from collections.abc import Hashable, Mapping
from dataclasses import replace
from functools import lru_cache, partial
from types import MappingProxyType

from ledgehop.core.battle import BattleKind, BattleState, Fighter, Rules
from ledgehop.core.dex import Item, Species, Stat
from ledgehop.core.emulator import Emulator
from ledgehop.core.errors import Stuck, UnknownName
from ledgehop.core.maps import Area, Cell, Direction, Place, Role, Thing
from ledgehop.core.names import Name
from ledgehop.core.state import Bag, Limits, Pokemon, SaveList, TravelMode
from ledgehop.games.gen1 import lists, ram
from ledgehop.games.gen1.layout import DIRECTIONS
from ledgehop.games.gen1.pokemon import (
    BOX_BYTES,
    MAX_HP,
    OWNER,
    decode_box,
    decode_pokemon,
    known_moves,
    stats_at,
    status,
)
from ledgehop.games.gen1.rom import bcd
from ledgehop.games.gen1.rules import BADGED_STATS
from ledgehop.games.gen1.saves import stored_box
from ledgehop.games.gen1.stats import decode_ivs
from ledgehop.games.gen1.text import decode_string
from ledgehop.games.gen1.world import World
from ledgehop.games.stand_ins import without_glitch_moves

_TRAVEL_MODES = tuple(TravelMode)
_OBEDIENCE = ((0x00, 10), (0x02, 30), (0x08, 50), (0x20, 70), (0x80, 255))
"""Badge bits, each with the level up to which traded Pokémon obey."""
_WILD, _TRAINER = 1, 2
_SAFARI = 2
_SHINY_BITS, _SHINY_DVS = 0x2FFF, 0x2AAA
"""The DVs that shine in Gold and Silver."""
_TOWNS = 11
_BOXES_IN_USE = 0x80
_MAP_BORDER = 3


class Gen1Readings:
    from_save = False

    limits = Limits(party=6, moves=4, bag=20, stack=99, box=20, boxes=12, level=100)
    work_ram = ram.WORK_RAM

    def __init__(self, emulator: Emulator, world: World) -> None:
        self.name = world.profile.name
        self.dex, self.atlas = world.by_id.dex, world.atlas
        self.rules: Rules = world.rules
        self._world, self._by_id, self._profile = world, world.by_id, world.profile
        self._byte, self._read, self._battery = emulator.byte, emulator.read, emulator.battery
        # The same bytes are read again and again, and decoding costs more than reading.
        self._pokemon = lru_cache(maxsize=32)(partial(decode_pokemon, world.by_id))
        self._box_members = lru_cache(maxsize=16)(partial(decode_box, world.by_id))
        self._party = lru_cache(maxsize=1)(self._decode_party)
        self._bag = lru_cache(maxsize=1)(self._decode_bag)

    def _bit(self, address: int, index: int) -> bool:
        return bool(self._byte(address + index // 8) >> index % 8 & 1)

    def _area(self) -> Area:
        try:
            return self._world.areas[self._byte(ram.MAP)]
        except KeyError as error:
            raise Stuck(f"the player is on map {error}, which the game does not use") from None

    def started(self) -> bool:
        return self._bit(ram.STATUS_FLAGS_6, 0)

    def character_names(self) -> tuple[str, ...]:
        places = (ram.PLAYER_NAME, ram.RIVAL_NAME) if self._profile.starters_at else (ram.PLAYER_NAME,)
        return tuple(decode_string(self._read(at, ram.NAME_STRIDE)) for at in places)

    def position(self) -> Place:
        return Place(self._area().name, self._byte(ram.X), self._byte(ram.Y))

    def facing(self) -> Direction:
        return DIRECTIONS[self._byte(ram.FACING) // 4 % 4]

    def travel_mode(self) -> TravelMode:
        return _TRAVEL_MODES[self._byte(ram.TRAVEL_MODE) % 3]

    def _party_species(self) -> bytes:
        return lists.PARTY.entries(self._read(ram.PARTY_COUNT, lists.PARTY.size))

    def party(self) -> tuple[Pokemon, ...]:
        species, read = self._party_species(), self._read
        rows = read(ram.PARTY, len(species) * ram.PARTY_STRIDE)
        last = rows[-ram.PARTY_STRIDE :]
        if last and last[0] != species[-1] and not any(last[MAX_HP]):  # counted, but not filled in until it is named
            rows = rows[: -ram.PARTY_STRIDE]
        names = read(ram.PARTY_NICKNAMES, len(species) * ram.NAME_STRIDE)
        return self._party(rows, names, self._byte(ram.BADGES), read(ram.PLAYER_ID, 2))

    def _decode_party(self, rows: bytes, names: bytes, badges: int, player: bytes) -> tuple[Pokemon, ...]:
        commanded = max(level for bit, level in _OBEDIENCE if badges & bit == bit)
        return tuple(
            replace(pokemon, obedient=False)
            if pokemon.level > commanded and rows[slot * ram.PARTY_STRIDE :][OWNER] != player
            else pokemon
            for slot, pokemon in enumerate(self._decode_team(rows, names))
        )

    def _decode_team(self, rows: bytes, names: bytes = b"") -> list[Pokemon]:
        size, name_size = ram.PARTY_STRIDE, ram.NAME_STRIDE
        slots = range(len(rows) // size)
        return [self._pokemon(rows[i * size :][:size], names[i * name_size :][:name_size]) for i in slots]

    def _badged(self) -> frozenset[Stat]:
        badges = self._byte(ram.BADGES)
        return frozenset([stat for bit, stat in BADGED_STATS.items() if badges >> bit & 1])

    def fighters(self) -> tuple[Fighter, ...]:
        badged = self._badged()
        return tuple([self.rules.enter(pokemon, badged) for pokemon in self.party()])

    def _raw_boxes(self) -> dict[int, bytes]:
        """By number. The others mean nothing until the player has changed boxes once."""
        boxes = {}
        if self._byte(ram.BOX_NUMBER) & _BOXES_IN_USE:
            battery = self._battery()
            boxes = {number: stored_box(battery, number) for number in range(self.limits.boxes)}
        return boxes | {self.box_number(): self._read(ram.BOX_COUNT, BOX_BYTES)}

    def boxes(self) -> tuple[tuple[Pokemon, ...], ...]:
        raw = self._raw_boxes()
        return tuple(self._box_members(raw[number]) if number in raw else () for number in range(self.limits.boxes))

    def box_number(self) -> int:
        return (self._byte(ram.BOX_NUMBER) & ~_BOXES_IN_USE) % self.limits.boxes

    def _bag_list(self) -> bytes:
        return self._read(ram.BAG_COUNT, lists.BAG.size)

    def _bag_rows(self) -> bytes:
        return lists.BAG.entries(self._bag_list())

    def bag(self) -> Bag:
        return self._bag(self._bag_rows())

    def _decode_bag(self, rows: bytes) -> Bag:
        return MappingProxyType({self._by_id.any_item(item): sum(lists.stacks_of(rows, item)) for item in rows[::2]})

    def _stored_list(self) -> bytes:
        return self._read(ram.STORED_ITEM_COUNT, lists.STORED_ITEMS.size)

    def _stored_rows(self) -> bytes:
        return lists.STORED_ITEMS.entries(self._stored_list())

    def stored_items(self) -> Bag:
        return self._decode_bag(self._stored_rows())

    def bag_room(self) -> int:
        return self.limits.bag - self._byte(ram.BAG_COUNT) if self._is_sound(SaveList.BAG) else 0

    def stored_room(self, item: Item) -> int:
        return lists.STORED_ITEMS.room_for(self._stored_list(), item.id)

    def _is_sound(self, which: SaveList) -> bool:
        if not self.started():
            return True
        match which:
            case SaveList.PARTY:
                return lists.PARTY.is_sound(self._read(ram.PARTY_COUNT, lists.PARTY.size))
            case SaveList.BAG:
                return lists.BAG.is_sound(self._bag_list())
            case SaveList.STORED_ITEMS:
                return lists.STORED_ITEMS.is_sound(self._stored_list())
            case SaveList.BOXES:
                exists = self._byte(ram.BOX_NUMBER) & ~_BOXES_IN_USE < self.limits.boxes
                return exists and all(map(lists.BOX.is_sound, self._raw_boxes().values()))

    def damaged(self) -> tuple[SaveList, ...]:
        return tuple(which for which in SaveList if not self._is_sound(which))

    def money(self) -> int:
        return bcd(self._read(ram.MONEY, 3))

    def badges(self) -> tuple[str, ...]:
        bits = self._byte(ram.BADGES)
        return tuple([badge.name for bit, badge in enumerate(self._profile.badges) if bits >> bit & 1])

    def owns(self, species: Species) -> bool:
        return species.playable and self._bit(ram.POKEDEX_OWNED, species.number - 1)

    def event(self, event: Name) -> bool:
        number = event if isinstance(event, int) else self.dex.events[event]
        if not -8 * 256 <= number < 8 * ram.EVENT_BYTES:  # a few story flags lie just below the events
            raise UnknownName(f"there is no event {number}")
        return self._bit(ram.EVENTS, number)

    def champion(self) -> bool:
        return self.league_wins() > 0

    def league_wins(self) -> int:
        return self._byte(ram.HALL_OF_FAME_TEAMS)

    def may_use(self, field_move: str) -> bool:
        bits = self._byte(ram.BADGES)
        allowed = all(bits >> bit & 1 for bit, badge in enumerate(self._profile.badges) if badge.allows == field_move)
        return allowed and field_move in self.dex.moves

    def present(self, thing: Thing) -> bool:
        flags = ram.FOUND_HIDDEN_ITEMS if thing.role is Role.HIDDEN_ITEM else ram.HIDDEN_ACTORS
        return thing.flag is None or not self._bit(flags, thing.flag)

    def actors(self) -> Mapping[Thing, Cell]:
        byte = self._byte
        return {
            thing: (byte(ram.ACTOR_PLACES + 16 * thing.actor + 1) - 4, byte(ram.ACTOR_PLACES + 16 * thing.actor) - 4)
            for thing in self._area().things
            if thing.actor is not None and self.present(thing)
        }

    def cleared(self, tree: Place) -> bool:
        area = self._area()
        if area.name != tree.map:
            return False
        x, y, width = tree.x // 2, tree.y // 2, area.width // 2
        live = self._byte(ram.BLOCK_MAP + (y + _MAP_BORDER) * (width + 2 * _MAP_BORDER) + x + _MAP_BORDER)
        return live != self._world.layouts[area.id].blocks[y * width + x]

    def strong(self) -> bool:
        return self._bit(ram.STATUS_FLAGS_1, 0)

    def repel_steps(self) -> int:
        return self._byte(ram.REPEL_STEPS)

    def home(self) -> Place:
        area = self._world.areas.get(self._byte(ram.HOME_MAP)) or self._world.areas[0]
        return Place(area.name, *(area.landing or (0, 0)))

    def fly_targets(self) -> tuple[Place, ...]:
        towns = [self._world.areas[number] for number in range(_TOWNS) if self._bit(ram.VISITED_TOWNS, number)]
        return tuple(Place(town.name, *town.landing) for town in towns if town.landing is not None)

    def team(self, trainer: Thing) -> tuple[Pokemon, ...]:
        if trainer.trainer is None:
            return ()
        trainer_class, party = trainer.trainer
        part = self._profile.script(trainer.place.map).cast.get(trainer.actor or 0)
        if part is not None and part.rival_parties is not None:
            starters = bytes(self._world.rom[at] for at in self._profile.starters_at)
            party += max(starters.find(self._byte(ram.RIVAL_STARTER)), 0)
        return self._world.team(trainer_class, party, trainer.badge)

    def in_battle(self) -> bool:
        return self._byte(ram.IN_BATTLE) in (_WILD, _TRAINER)

    def battle(self) -> BattleState | None:
        if not self.in_battle():
            return None
        mode = self._byte(ram.IN_BATTLE)
        kind, party = self._battle_kind(mode), self.party()
        foe = self._fighter(ram.FOE, ram.FOE_RAW_STATS, ram.FOE_STAGES, ram.FOE_BATTLE_FLAGS, ram.FOE_DISABLED)
        me = self._fighter(ram.ME, ram.MY_RAW_STATS, ram.MY_STAGES, ram.MY_BATTLE_FLAGS, ram.MY_DISABLED)
        if not party:
            return None
        slot, foe_slot = min(self._byte(ram.ACTIVE_SLOT), len(party) - 1), self._byte(ram.FOE_SLOT)
        if kind is BattleKind.SAFARI:  # nobody is sent out
            me = self.rules.enter(party[0])
        elif not me.species.playable and (me.species is not party[slot].species or not self._byte(ram.ME + 14)):
            return None  # what lies there before a Pokémon is sent out looks like a glitch
        if not foe.species.playable and not 0 < self._byte(ram.FOE) == self._byte(ram.FOE_SPECIES):
            return None
        foe_count = min(self._byte(ram.FOE_PARTY_COUNT), self.limits.party) if mode == _TRAINER else 0
        foes = self._decode_team(self._read(ram.FOE_PARTY, foe_count * ram.PARTY_STRIDE))
        return BattleState(
            kind,
            self.rules,
            without_glitch_moves(me._replace(badged=self._badged(), obedient=party[slot].obedient)),
            slot,
            party,
            (foe._replace(bided=int.from_bytes(self._read(ram.FOE_BIDED, 2), "big")) if foe.biding else foe,),
            tuple([pokemon for at, pokemon in enumerate(foes) if pokemon.hp and at != foe_slot]),
            self.bag() if self._is_sound(SaveList.BAG) else {},
            trainer_class=self._byte(ram.TRAINER_CLASS) if mode == _TRAINER else None,
            escape_attempts=self._byte(ram.ESCAPE_ATTEMPTS),
            can_catch=kind in (BattleKind.WILD, BattleKind.SAFARI) and self._has_room(),
            shiny=mode == _WILD and int.from_bytes(self._read(ram.FOE + 12, 2), "big") & _SHINY_BITS == _SHINY_DVS,
        )

    def _has_room(self) -> bool:
        if not self._is_sound(SaveList.PARTY):
            return False
        if self._byte(ram.PARTY_COUNT) < self.limits.party:
            return True
        return self._byte(ram.BOX_COUNT) < self.limits.box and self._is_sound(SaveList.BOXES)

    def _battle_kind(self, mode: int) -> BattleKind:
        if mode == _TRAINER:
            return BattleKind.TRAINER
        if self._byte(ram.BATTLE_TYPE) == _SAFARI:
            return BattleKind.SAFARI
        here = self.position()
        script = self._profile.script(here.map)
        if script.haunted_without is not None and self.dex.items[script.haunted_without] not in self.bag():
            return BattleKind.GHOST
        scripted = self._byte(ram.NEXT_OPPONENT) != 0
        return BattleKind.GUARDIAN if scripted and here.cell == script.guardian_at else BattleKind.WILD

    def _fighter(self, at: int, raw_at: int, stages_at: int, flags_at: int, disabled_at: int) -> Fighter:
        row = self._read(at, 29)
        first, second, third = self._read(flags_at, 3)
        moves, stats = known_moves(self._by_id, row[8:12], row[25:29]), stats_at(row, 15)
        disabled = self._byte(disabled_at) >> 4
        return Fighter(
            self._by_id.any_species(row[0]),
            level=row[14],
            hp=row[1] << 8 | row[2],
            stats=stats,
            raw=stats_at(self._read(raw_at, 10), 0)._replace(hp=stats.hp),
            types=self._by_id.types(row[5], row[6]),
            moves=moves,
            status=status(row[4]),
            stages=tuple([max(-6, min(6, stage - 7)) for stage in self._read(stages_at, 6)]),
            screened=frozenset([stat for bit, stat in ((2, Stat.SPECIAL), (4, Stat.DEFENSE)) if third & bit]),
            disabled=moves[disabled - 1].move if 0 < disabled <= len(moves) else None,
            biding=bool(first & 0x01),
            trapping=bool(first & 0x20),
            vanished=bool(first & 0x40),
            confused=bool(first & 0x80),
            sure_hit=bool(second & 0x01),
            focused=bool(second & 0x04),
            recharging=bool(second & 0x20),
            seeded=bool(second & 0x80),
            ivs=decode_ivs(row[12:14]),
        )

    def wiped_out(self) -> bool:
        byte = self._byte
        count = min(byte(ram.PARTY_COUNT), self.limits.party)
        for hp in range(ram.PARTY + 1, ram.PARTY + count * ram.PARTY_STRIDE, ram.PARTY_STRIDE):
            if byte(hp + 1) or byte(hp):
                return False
        return bool(self.party())

    def milestone(self) -> Hashable:
        story = self._read(ram.EVENTS, ram.EVENT_BYTES) + self._read(ram.HIDDEN_ACTORS, 32)
        return story, self._bag_rows(), tuple([pokemon.exp for pokemon in self.party()])

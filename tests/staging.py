"""Sets a scene by writing a game's memory, which ledgehop itself never does."""

import struct

import pytest
from staging_gen3 import Gen3Writes

from ledgehop.core.dex import Status
from ledgehop.core.errors import GoalFailed
from ledgehop.core.maps import Role
from ledgehop.core.state import SaveList
from ledgehop.games.gen1.ram import NAME_STRIDE, PARTY_STRIDE
from ledgehop.games.gen3.game import Gen3Game
from ledgehop.runner import run_mission

_BOX_STRIDE = 33
_BOX_ROWS, _BOX_TRAINER_NAMES, _BOX_NICKNAMES = 22, 0x2AA, 0x386
"""From the box's count."""
_WILD_LEVEL = 7
"""From the count of escape attempts."""
_BAG_SLOTS = 20
_DVS = bytes([0x98, 0x88])
"""Those that `Rules.typical` assumes."""
_STATUS_BYTES = {
    Status.OK: 0,
    Status.ASLEEP: 5,
    Status.POISONED: 0x08,
    Status.BURNED: 0x10,
    Status.FROZEN: 0x20,
    Status.PARALYZED: 0x40,
}
_EXP_CURVES = {
    0: lambda level: level**3,
    1: lambda level: level**3 * _erratic_percent(level) // 100,
    2: lambda level: level**3 * ((level + 1) // 3 + 24 if level <= 15 else min(level + 14, level // 2 + 32)) // 50,
    3: lambda level: 6 * level**3 // 5 - 15 * level**2 + 100 * level - 140,
    4: lambda level: 4 * level**3 // 5,
    5: lambda level: 5 * level**3 // 4,
}


def _erratic_percent(level):
    return 200 - 2 * level if level <= 50 else 150 - level if level <= 68 else (1911 - 10 * level) // 15


def achieve(ctx, *goals):
    """Run goals as a mission of their own, and return the events that were logged meanwhile."""
    events = []
    ctx.sinks.append(events.append)
    try:
        run_mission(goals, ctx, f"test_{len(ctx.progress.done)}")
    finally:
        ctx.sinks.remove(events.append)
    return events


def smoothly(ctx, *goals):
    """As `achieve`, where `ledgehop check` has no complaint and no retry may hide a fault."""
    assert [problem for goal in goals for problem in goal.problems(ctx.catalog)] == []
    events = achieve(ctx, *goals)
    assert logged(events, "attempt_failed", "cause") == []
    return events


def failure(ctx, goal):
    """The message of a goal that gives up at its first attempt."""
    goal.max_retries = 0
    with pytest.raises(GoalFailed) as raised:
        achieve(ctx, goal)
    return str(raised.value)


def after_the_first():
    """A hunt's filter that passes over exactly one Pokémon, and any that the dice make just like it."""
    first = []

    def is_later(pokemon):
        first[:] = first or [pokemon.ivs]
        return pokemon.ivs != first[0]

    return is_later


def team(ctx):
    return [pokemon.species.name for pokemon in ctx.game.party()]


def boxed(game):
    """Who is in the current box."""
    return [pokemon.species.name for pokemon in game.boxes()[game.box_number()]]


def held(ctx):
    return {item.name: count for item, count in ctx.game.bag().items()}


def logged(events, kind, field=None):
    """The events of one kind, or one field of each."""
    return [event if field is None else event[field] for event in events if event["event"] == kind]


class Stage:
    """Every method returns the stage, so that calls chain. The writes here are Gen 1's."""

    def __new__(cls, ctx):
        return super().__new__(_Gen3Stage if isinstance(ctx.game, Gen3Game) else cls)

    def __init__(self, ctx):
        self.game = ctx.game
        self._world = ctx.game._world

    @property
    def ram(self):
        return self._world.profile.ram

    @property
    def memory(self):
        return self.game.clock.emulator._pyboy.memory

    def write(self, address, data):
        for offset, byte in enumerate(data):
            self.memory[address + offset] = byte
        return self

    def bit(self, address, index, on=True):
        at, mask = address + index // 8, 1 << index % 8
        byte = self.game.clock.emulator.byte(at)
        return self.write(at, [byte | mask if on else byte & ~mask])

    def money(self, amount):
        return self.write(self.ram.money, bytes.fromhex(f"{amount:06}"))

    def bag(self, items):
        """The whole bag, as names with quantities."""
        rows = [byte for name, count in items.items() for byte in (self.game.dex.items[name].id, count)]
        return self.write(self.ram.bag_count, [len(items), *rows, 0xFF])

    def stacks(self, *stacks, stored=False):
        """The bag or the PC row by row, each as an item's number and a quantity."""
        rows = [byte for stack in stacks for byte in stack]
        return self.write(self.ram.stored_item_count if stored else self.ram.bag_count, [len(stacks), *rows, 0xFF])

    def damage(self, which):
        """The list's count is 255, as the item duplication trick can leave it."""
        counts = (self.ram.party_count, self.ram.bag_count, self.ram.stored_item_count, self.ram.box_count)
        return self.write(dict(zip(SaveList, counts, strict=True))[which], [255])

    def glitch(self, slot, index=None):
        """The member becomes one that the dex does not list: by default, the first such."""
        index = index or min(set(range(1, 256)) - self._world.by_id.species.keys())
        return self.write(self.ram.party_count + 1 + slot, [index]).write(self._at(slot), [index])

    def move_number(self, slot, move_slot, number):
        return self.write(self._at(slot) + 8 + move_slot, [number])

    def give(self, items):
        """A bag that would overflow loses its cheapest items."""
        given = {self.game.dex.items[name]: count for name, count in items.items()}
        held = dict(self.game.bag()) | given
        spare = sorted((item for item in held if item.price and item not in given), key=lambda item: item.price)
        lost = spare[: max(len(held) - _BAG_SLOTS, 0) if not isinstance(self.game, Gen3Game) else 0]
        return self.bag({item.id: count for item, count in held.items() if item not in lost})

    def badges(self, *names):
        order = [badge.name for badge in self._world.profile.badges]
        return self.write(self.ram.badges, [sum(1 << order.index(self.game.dex.badges[name]) for name in names)])

    def event(self, name, on=True):
        return self.bit(self.ram.events, name if isinstance(name, int) else self.game.dex.events[name], on)

    def without_trainers(self):
        """Every trainer who would spot the player is beaten already."""
        for trainer in self.game.atlas.things(Role.TRAINER):
            if trainer.line_of_sight and hasattr(trainer.beaten, "event"):
                self.event(trainer.beaten.event)
        return self

    def party(self, *members):
        """The whole party, each as (species, level) or (species, level, moves)."""
        indexes = []
        for slot, member in enumerate(members):
            row = self._row(*member)
            indexes.append(row[0])
            self.write(self._at(slot), row)._name(self.ram.party + 6 * PARTY_STRIDE, self.ram.party_nicknames, slot)
        return self.write(self.ram.party_count, [len(members), *indexes, 0xFF])

    def nicknames(self, *names):
        """Of the party, in letters only."""
        for slot, name in enumerate(names):
            letters = bytes(0x80 + ord(c) - ord("A") if c.isupper() else 0xA0 + ord(c) - ord("a") for c in name)
            self.write(self.ram.party_nicknames + slot * NAME_STRIDE, letters.ljust(NAME_STRIDE, b"\x50"))
        return self

    def box(self, *members):
        """The whole of the current box."""
        indexes = []
        for slot, member in enumerate(members):
            row = self._row(*member)
            indexes.append(row[0])
            self.write(self.ram.box_count + _BOX_ROWS + _BOX_STRIDE * slot, row[:_BOX_STRIDE])
            self._name(self.ram.box_count + _BOX_TRAINER_NAMES, self.ram.box_count + _BOX_NICKNAMES, slot)
        return self.write(self.ram.box_count, [len(members), *indexes, 0xFF])

    def hp(self, slot, hp):
        return self.write(self._at(slot) + 1, hp.to_bytes(2))

    def status(self, slot, status):
        return self.write(self._at(slot) + 4, [_STATUS_BYTES[status]])

    def pp(self, slot, *pps):
        return self.write(self._at(slot) + 29, pps)

    def about_to_level(self, slot):
        pokemon = self.game.party()[slot]
        return self.write(self._at(slot) + 14, (self._exp(pokemon.species, pokemon.level + 1) - 1).to_bytes(3))

    def champion(self, *others):
        """A lead that wins every fight of the practice game, and no trainer or wild Pokémon to meet."""
        return self.party(("Lagoonel", 50, ["Bump", "Undertow"]), *others).without_trainers().repel()

    def fill_bag(self, items=None, *, without=()):
        """These items, and one each of the cheapest others until the bag is full."""
        dex, items = self.game.dex.items, items or {}
        named = {dex[name] for name in (*items, *without)}
        others = [item for item in dex if item.price and not item.essential and not item.pocket and item not in named]
        others.sort(key=lambda item: item.price)
        return self.bag(items | {item.id: 1 for item in others[: self.game.limits.bag - len(items)]})

    def place(self, name, cell):
        """Move a figure of the current map."""
        actor = self.game.atlas.thing(self.game.position().map, name).actor
        return self.write(self.ram.actor_places + 16 * actor, [cell[1] + 4, cell[0] + 4])

    def traded(self, slot):
        return self.write(self._at(slot) + 12, [self.memory[self.ram.player_id] ^ 1])

    def repel(self, steps=255):
        return self.write(self.ram.repel_steps, [steps])

    def copy_battery_to(self, other):
        """Another game, not yet switched on, gets this one's saved data."""
        memory = other.clock.emulator._pyboy.memory
        for bank in range(self._battery_banks()):
            memory[bank, 0xA000:0xBFFF] = self.memory[bank, 0xA000:0xBFFF]
        return self

    def wild_battle(self, species, level):
        """Start one as a script would."""
        self.write(self.ram.escape_attempts + _WILD_LEVEL, [level])
        return self.write(self.ram.next_opponent, [self._index(self.game.dex.species[species])])

    def in_battle(self, *, mine, hp=None, status=None, moves=None, max_hp=None):
        """Change the Pokémon that is out, on either side."""
        at = self.ram.me if mine else self.ram.foe
        if hp is not None:
            self.write(at + 1, hp.to_bytes(2))
        if max_hp is not None:
            self.write(at + 15, max_hp.to_bytes(2))
        if status is not None:
            self.write(at + 4, [_STATUS_BYTES[status]])
        if moves is not None:
            known = [self.game.dex.moves[name] for name in moves]
            self.write(at + 8, bytes(move.id for move in known).ljust(4, b"\0"))
            self.write(at + 25, bytes(move.pp for move in known).ljust(4, b"\0"))
        return self

    def _at(self, slot):
        return self.ram.party + slot * PARTY_STRIDE

    def _battery_banks(self):
        return {2: 1, 3: 4}[self._world.rom[0x149]]

    def _index(self, species):
        return next(index for index, each in self._world.by_id.species.items() if each is species)

    def _base_stats(self, species):
        tables = self._world.profile.tables
        at = tables.stray_base_stats.get(species.number, tables.base_stats + 28 * (species.number - 1))
        return self._world.rom.read(at, 28)

    def _growth(self, species):
        return self._base_stats(species)[19]

    def _exp(self, species, level):
        return max(_EXP_CURVES[self._growth(species)](level), 0)

    def _row(self, name, level, moves=None):
        species = self.game.dex.species[name]
        typical = self.game.rules.typical(species, level)
        known = [each.move for each in typical.moves] if moves is None else [self.game.dex.moves[m] for m in moves]
        self.bit(self.ram.pokedex_owned, species.number - 1)
        return b"".join(
            [
                struct.pack(">BHBB", self._index(species), typical.hp, level, 0),
                self._base_stats(species)[6:9],
                bytes(move.id for move in known).ljust(4, b"\0"),
                bytes(self.memory[self.ram.player_id : self.ram.player_id + 2]),
                self._exp(species, level).to_bytes(3),
                bytes(10),
                _DVS,
                bytes(move.pp for move in known).ljust(4, b"\0"),
                struct.pack(">B5H", level, *typical.stats[:5]),
            ]
        )

    def _name(self, trainer_names, nicknames, slot):
        self.write(
            trainer_names + slot * NAME_STRIDE, self.memory[self.ram.player_name : self.ram.player_name + NAME_STRIDE]
        )
        self.write(nicknames + slot * NAME_STRIDE, bytes([0x80 + slot]).ljust(NAME_STRIDE, b"\x50"))


class _Gen3Stage(Gen3Writes, Stage):
    pass

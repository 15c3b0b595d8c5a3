"""`Stage`'s writes, for FireRed and Emerald."""

import struct

from ledgehop.core.dex import Stat, Status
from ledgehop.core.state import SaveList
from ledgehop.games.gen3 import pokemon, ram
from ledgehop.games.gen3.moves import STAGED_STATS
from ledgehop.games.gen3.profile import FIRST_SCENE

_SPARE_MEMORY = 0x0203FF00
_SEEN_IN_PROFILE, _SEEN_IN_WORLD = 0x5C, {"firered": (0x5F8, 0x3A18), "emerald": (0x988, 0x3B24)}
_IVS = sum(15 << shift for shift in range(0, 30, 5))
"""Those that `Rules.typical` assumes."""
_STATUS_BITS = {
    Status.OK: 0,
    Status.ASLEEP: 5,
    Status.POISONED: 0x08,
    Status.BURNED: 0x10,
    Status.FROZEN: 0x20,
    Status.PARALYZED: 0x40,
}
_FRIENDSHIP, _MOVES, _PPS = 9, 12, 20
_EGG_STEPS = {"firered": 0x309A, "emerald": 0x314C}


class Gen3Writes:
    @property
    def _save(self):
        return self._world.profile.save

    def write(self, address, data):
        start = address & 0xFFFFFF
        self.game.clock.emulator._regions[address >> 24][start : start + len(data)] = bytes(data)
        return self

    def pack(self, layout, address, *values):
        return self.write(address, struct.pack(f"<{layout}", *values))

    def money(self, amount):
        return self.pack("I", self.game._memory.in_world(self._save.money), amount ^ self.game._memory.secret_key())

    def coins(self, count):
        return self.pack(
            "H", self.game._memory.in_world(self._save.coins), count ^ self.game._memory.secret_key() & 0xFFFF
        )

    def bag(self, items):
        dex, key = self.game.dex.items, self.game._memory.secret_key() & 0xFFFF
        stacks = {dex[name]: count for name, count in items.items()}
        for pocket, case in self._world.profile.menus.cases.items():
            if any(item.pocket == pocket for item in stacks):
                stacks.setdefault(dex[case], 1)
        for pocket, (offset, size) in self._save.pockets.items():
            rows = [(item.id, count) for item, count in stacks.items() if item.pocket == pocket]
            for row, (number, count) in enumerate([*rows, *[(0, 0)] * size][:size]):
                self.pack("2H", self.game._memory.in_world(offset) + 4 * row, number, count ^ key)
        return self

    def stacks(self, *stacks, stored=False):
        offset, size = (self._save.stored_items, self._save.stored_rows) if stored else self._save.pockets[""]
        key = 0 if stored else self.game._memory.secret_key() & 0xFFFF
        for row, (number, count) in enumerate([*stacks, *[(0, 0)] * size][:size]):
            self.pack("2H", self.game._memory.in_world(offset) + 4 * row, number, count ^ key)
        return self

    def damage(self, which):
        match which:
            case SaveList.PARTY:
                return self.write(self.ram.party_count, [255])
            case SaveList.BAG:
                return self.stacks((self.game.dex.items["Bicycle"].id, 1))
            case SaveList.STORED_ITEMS:
                return self.stacks((self.game.dex.items["Potion"].id, 0xFFFF), stored=True)
        return self.write(self.game._memory.follow(self.ram.boxes_pointer), [255])

    def glitch(self, slot, index=252):
        return self._change(slot, 0, struct.pack("<H", index))

    def move_number(self, slot, move_slot, number):
        return self._change(slot, _MOVES + 2 * move_slot, struct.pack("<H", number))

    def badges(self, *names):
        held = {self.game.dex.badges[name] for name in names}
        for flag, badge in enumerate(self._world.profile.badges, self._world.profile.flags.badges):
            self.event(flag, badge.name in held)
        return self

    def event(self, name, on=True):
        number = name if isinstance(name, int) else self.game.dex.events[name]
        if number >= FIRST_SCENE:
            return self._set_variable(number >> 8, (number & 0xFF) * on)
        return self.bit(self.game._memory.in_world(self._save.flags), number, on)

    def repel(self, steps=255):
        return self._set_variable(self._world.profile.flags.repel_steps, steps)

    def party(self, *members):
        """As for Gen 1; a fourth part of a member is the item that it holds."""
        rows = b"".join(self._row(slot, *member) for slot, member in enumerate(members))
        return self.write(self.ram.party, rows.ljust(6 * pokemon.PARTY_BYTES, b"\0")).write(
            self.ram.party_count, [len(members)]
        )

    def box(self, *members):
        size = self.game.limits.box * pokemon.BOX_BYTES
        rows = b"".join(self._row(10 + slot, *member)[: pokemon.BOX_BYTES] for slot, member in enumerate(members))
        first = self.game._memory.follow(self.ram.boxes_pointer) + 4
        return self.write(first + size * self.game.box_number(), rows.ljust(size, b"\0"))

    def hp(self, slot, hp):
        return self.pack("H", self._at(slot) + pokemon.HP, hp)

    def status(self, slot, status):
        return self.pack("I", self._at(slot) + pokemon.BOX_BYTES, _STATUS_BITS[status])

    def pp(self, slot, *pps):
        return self._change(slot, _PPS, bytes(pps))

    def about_to_level(self, slot):
        member = self.game.party()[slot]
        return self._change(slot, 4, struct.pack("<I", self._exp(member.species, member.level + 1) - 1))

    def egg(self, slot, *, hatching=False):
        """One that is hatching does so at the next step."""
        self.write(self._at(slot) + pokemon.FLAGS, [pokemon.EXISTS | 4])
        if hatching:
            self._change(slot, _FRIENDSHIP, b"\0").write(self.game._memory.in_world(_EGG_STEPS[self.game.name]), [254])
        return self._change(slot, 40, struct.pack("<I", _IVS | 1 << 30))

    def bad_egg(self, slot):
        """Its checksum fails."""
        return self.bit(self._at(slot) + 28, 0, not self.game._memory.bit(self._at(slot) + 28, 0))

    def copy_battery_to(self, other):
        other.clock.emulator._battery[:] = self.game.clock.emulator.battery()
        return self

    def wild_battle(self, species, level):
        return self._run(
            struct.pack("<BHBHBB", 0xB6, self._index(self.game.dex.species[species]), level, 0, 0xB7, 0x6B)
        )

    def trainer_battle(self, number):
        return self._run(struct.pack("<2B2HIB", 0x5C, 3, number, 0, _SPARE_MEMORY + 12, 0x6B) + b"\x02\xff")

    def weather(self, bits):
        return self.pack("H", self.ram.weather, bits)

    def warp(self, name, x, y):
        return self._run(struct.pack("<4B2hB", 0x39, *divmod(self.game.atlas.areas[name].id, 256), 0xFF, x, y, 0x27))

    def in_battle(self, *, mine, hp=None, status=None, moves=None, max_hp=None, ability=None, held=None, stages=None):
        at, dex = self.ram.battlers + 0x58 * (not mine), self.game.dex
        abilities = {"": 0} | {name: number for number, name in self._world.by_id.abilities.items()}
        for layout, offset, value in (
            ("H", 0x28, hp),
            ("H", 0x2C, max_hp),
            ("I", 0x4C, _STATUS_BITS.get(status)),
            ("B", 0x20, abilities.get(ability)),
            ("H", 0x2E, held and dex.items[held].id),
        ):
            if value is not None:
                self.pack(layout, at + offset, value)
        if moves is not None:
            known = [dex.moves[name] for name in moves]
            self.pack("4H", at + 12, *[*(move.id for move in known), 0, 0, 0][:4])
            self.write(at + 0x24, bytes(move.pp for move in known).ljust(4, b"\0"))
        if stages is not None:
            self.write(at + 0x19, [6 + dict(zip(Stat, stages, strict=True))[stat] for stat in STAGED_STATS])
        return self

    def _run(self, commands):
        """As a script of the map would."""
        self.write(_SPARE_MEMORY, commands + b"\x02").write(self.ram.script, [0, 1]).pack(
            "I", self.ram.script + 8, _SPARE_MEMORY
        )
        return self.write(self.ram.script_status, [0]).write(self.ram.controls_locked, [1])

    def _set_variable(self, number, value):
        return self.pack(
            "H", self.game._memory.in_world(self._save.variables) + 2 * (number - ram.FIRST_VARIABLE), value
        )

    def _at(self, slot):
        return self.ram.party + slot * pokemon.PARTY_BYTES

    def _growth(self, species):
        return self._world.rom[self._world.profile.tables.species + 28 * self._index(species) + 19]

    def _change(self, slot, offset, data):
        row = self.game._memory.read(self._at(slot), pokemon.PARTY_BYTES)
        plain = bytearray(pokemon.unscramble(row))
        plain[offset : offset + len(data)] = data
        return self.write(self._at(slot), sealed(row, plain))

    def _row(self, slot, name, level, moves=None, held=None):
        game, dex = self.game, self.game.dex
        species = dex.species[name]
        typical = game.rules.typical(species, level)
        known = [each.move for each in typical.moves] if moves is None else [dex.moves[move] for move in moves]
        for at in (
            *map(game._memory.in_profile, (self._save.pokedex_owned, _SEEN_IN_PROFILE)),
            *map(game._memory.in_world, _SEEN_IN_WORLD[game.name]),
        ):
            self.bit(at, species.number - 1)
        plain = struct.pack(
            "<2HIxB2x4H4B12x4xI4x",
            *(self._index(species), dex.items[held].id if held else 0, self._exp(species, level), 70),
            *[*(move.id for move in known), 0, 0, 0][:4],
            *[*(move.pp for move in known), 0, 0, 0][:4],
            _IVS,
        )
        player = game._memory.read(game._memory.in_profile(0), self._save.player_id + 4)
        personality = 50 * (slot + 1)  # an even nature, the first ability, and another order of parts for each
        head = struct.pack("<I4s10s2B7s5x", personality, player[-4:], bytes([0xBB + slot, 0xFF]), 2, 2, player)
        tail = struct.pack("<I2B7H", 0, level, 0xFF, typical.hp, *typical.stats)
        return sealed(head + bytes(48) + tail, plain)


def sealed(row, plain):
    """The row with these four parts shuffled, summed and encrypted."""
    shuffled = b"".join(plain[12 * part :][:12] for part in pokemon.part_order(int.from_bytes(row[:4], "little")))
    head = row[:28] + struct.pack("<H2x", pokemon.checksum(shuffled))
    return head + pokemon.cipher(head + shuffled) + row[pokemon.BOX_BYTES :]

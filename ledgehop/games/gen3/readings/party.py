"""The player's Pokémon."""

from dataclasses import replace
from functools import lru_cache, partial

from ledgehop.core.battle import Fighter
from ledgehop.core.dex import Species, Stat
from ledgehop.core.state import Pokemon
from ledgehop.games.gen3 import pokemon
from ledgehop.games.gen3.pokemon import BOX_BYTES, PARTY_BYTES
from ledgehop.games.gen3.readings.memory import Memory
from ledgehop.games.gen3.rules import BADGED_STATS
from ledgehop.games.gen3.world import World

_OBEDIENCE = ((0x00, 10), (0x02, 30), (0x08, 50), (0x20, 70), (0x80, 255))
"""Badge bits, each with the level up to which traded Pokémon obey."""
_BESIDE_A_PARTNER = 3


class PartyReader:
    def __init__(self, memory: Memory, world: World) -> None:
        self._byte, self._word, self._read = memory.byte, memory.word, memory.read
        self._world, self._limits, self._routines = world, world.limits, world.profile.routines
        self._ram, self._blocks = world.profile.ram, world.profile.save
        self._memory = memory
        # The same bytes are read again and again, and decoding costs more than reading.
        self.decoded_pokemon = lru_cache(maxsize=512)(partial(pokemon.decode_pokemon, world.by_id))

    def menu_order(self) -> list[int]:
        """A battle's party menu shuffles the party while it is open. This has the usual place of each of its rows."""
        if not self._memory.in_battle() or self._word(self._ram.main + 4) != self._routines.party_screen:
            return list(range(self._limits.party))
        return [place for pair in self._read(self._ram.battle_party_order, 3) for place in divmod(pair, 16)]

    def party_rows(self, *, foes: bool = False) -> dict[int, bytes]:
        """A party's members by their usual places."""
        data = self._read(self._ram.foe_party if foes else self._ram.party, 6 * PARTY_BYTES)
        order = range(6) if foes else self.menu_order()
        rows = sorted((place, data[at * PARTY_BYTES :][:PARTY_BYTES]) for at, place in enumerate(order))
        size = self._limits.party if foes or not self._has_partner() else _BESIDE_A_PARTNER
        return {place: row for place, row in rows[:size] if row[pokemon.FLAGS] & pokemon.EXISTS}

    def _has_partner(self) -> bool:
        return (
            bool(self._word(self._ram.battle_type) & self._world.profile.ids.partner_battle)
            and self._memory.in_battle()
        )

    def party(self) -> tuple[Pokemon, ...]:
        if not self._memory.started():
            return ()
        badges, player = self._memory.badge_bits(), self._read(self._memory.in_profile(self._blocks.player_id), 4)
        commanded = max(level for bit, level in _OBEDIENCE if badges & bit == bit)
        members = ((self.decoded_pokemon(row), row[4:8] == player) for row in self.party_rows().values())
        return tuple(
            [each if own or each.level <= commanded else replace(each, obedient=False) for each, own in members]
        )

    def badged_stats(self) -> frozenset[Stat]:
        badges = self._memory.badge_bits()
        return frozenset([stat for bit, stat in BADGED_STATS.items() if badges >> bit & 1])

    def fighters(self) -> tuple[Fighter, ...]:
        badged = self.badged_stats()
        return tuple([self._world.rules.enter(member, badged) for member in self.party()])

    def wiped_out(self) -> bool:
        rows = [row for row in self.party_rows().values() if not row[pokemon.FLAGS] & pokemon.EGG]
        return bool(rows) and not any(row[pokemon.HP] or row[pokemon.HP + 1] for row in rows)

    def box_rows(self, number: int) -> list[bytes]:
        size = self._limits.box * BOX_BYTES
        data = self._read(self._memory.follow(self._ram.boxes_pointer) + 4 + number * size, size)
        return [data[at : at + BOX_BYTES] for at in range(0, size, BOX_BYTES)]

    def box_places(self, number: int) -> dict[int, Pokemon]:
        rows = enumerate(self.box_rows(number))
        return {place: self.decoded_pokemon(row) for place, row in rows if row[pokemon.FLAGS] & pokemon.EXISTS}

    def boxes(self) -> tuple[tuple[Pokemon, ...], ...]:
        return tuple(tuple(self.box_places(number).values()) for number in range(self._limits.boxes))

    def box_number(self) -> int:
        return self._byte(self._memory.follow(self._ram.boxes_pointer)) % self._limits.boxes

    def owns(self, species: Species) -> bool:
        owned = self._memory.in_profile(self._blocks.pokedex_owned)
        return species.playable and self._memory.bit(owned, species.number - 1)

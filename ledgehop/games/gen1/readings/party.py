"""The player's Pokémon."""

from dataclasses import replace
from functools import lru_cache, partial

from ledgehop.core.battle import Fighter
from ledgehop.core.dex import Species, Stat
from ledgehop.core.state import Pokemon
from ledgehop.games.gen1 import lists
from ledgehop.games.gen1.lists import LIMITS
from ledgehop.games.gen1.pokemon import MAX_HP, OWNER, decode_box, decode_pokemon
from ledgehop.games.gen1.ram import NAME_STRIDE, PARTY_STRIDE
from ledgehop.games.gen1.readings.memory import Memory
from ledgehop.games.gen1.readings.save_lists import SaveLists
from ledgehop.games.gen1.rules import BADGED_STATS
from ledgehop.games.gen1.world import World

_OBEDIENCE = ((0x00, 10), (0x02, 30), (0x08, 50), (0x20, 70), (0x80, 255))
"""Badge bits, each with the level up to which traded Pokémon obey."""


class PartyReader:
    def __init__(self, memory: Memory, world: World, save_lists: SaveLists) -> None:
        self._byte, self._read, self._ram = memory.byte, memory.read, memory.ram
        self._memory, self._world, self._lists = memory, world, save_lists
        # The same bytes are read again and again, and decoding costs more than reading.
        self._pokemon = lru_cache(maxsize=32)(partial(decode_pokemon, world.by_id))
        self._box_members = lru_cache(maxsize=16)(partial(decode_box, world.by_id))
        self._decoded_party = lru_cache(maxsize=1)(self._decode_party)

    def party(self) -> tuple[Pokemon, ...]:
        ram = self._ram
        species, read = lists.PARTY.entries(self._lists.party_list()), self._read
        rows = read(ram.party, len(species) * PARTY_STRIDE)
        last = rows[-PARTY_STRIDE:]
        if last and last[0] != species[-1] and not any(last[MAX_HP]):  # counted, but not filled in until it is named
            rows = rows[:-PARTY_STRIDE]
        names = read(ram.party_nicknames, len(species) * NAME_STRIDE)
        return self._decoded_party(rows, names, self._byte(ram.badges), read(ram.player_id, 2))

    def _decode_party(self, rows: bytes, names: bytes, badges: int, player: bytes) -> tuple[Pokemon, ...]:
        commanded = max(level for bit, level in _OBEDIENCE if badges & bit == bit)
        return tuple(
            replace(pokemon, obedient=False)
            if pokemon.level > commanded and rows[slot * PARTY_STRIDE :][OWNER] != player
            else pokemon
            for slot, pokemon in enumerate(self.decode_team(rows, names))
        )

    def decode_team(self, rows: bytes, names: bytes = b"") -> list[Pokemon]:
        size, name_size = PARTY_STRIDE, NAME_STRIDE
        slots = range(len(rows) // size)
        return [self._pokemon(rows[i * size :][:size], names[i * name_size :][:name_size]) for i in slots]

    def badged(self) -> frozenset[Stat]:
        badges = self._byte(self._ram.badges)
        return frozenset([stat for bit, stat in BADGED_STATS.items() if badges >> bit & 1])

    def fighters(self) -> tuple[Fighter, ...]:
        badged = self.badged()
        return tuple([self._world.rules.enter(pokemon, badged) for pokemon in self.party()])

    def boxes(self) -> tuple[tuple[Pokemon, ...], ...]:
        raw = self._lists.raw_boxes()
        return tuple(self._box_members(raw[number]) if number in raw else () for number in range(LIMITS.boxes))

    def owns(self, species: Species) -> bool:
        return species.playable and self._memory.bit(self._ram.pokedex_owned, species.number - 1)

    def wiped_out(self) -> bool:
        byte, ram = self._byte, self._ram
        count = min(byte(ram.party_count), LIMITS.party)
        for hp in range(ram.party + 1, ram.party + count * PARTY_STRIDE, PARTY_STRIDE):
            if byte(hp + 1) or byte(hp):
                return False
        return bool(self.party())

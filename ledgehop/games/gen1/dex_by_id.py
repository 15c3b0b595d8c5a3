"""A cartridge's species, moves and items, by the numbers that its memory uses."""

from functools import lru_cache

from ledgehop.core.dex import Dex, Evolution, EvolutionMethod, Item, Move, Species
from ledgehop.games.capitals import tidy
from ledgehop.games.gen1.items import HMS, TMS, read_items
from ledgehop.games.gen1.moves import read_moves, type_name
from ledgehop.games.gen1.profile import Profile
from ledgehop.games.gen1.rom import Rom
from ledgehop.games.gen1.stats import GROWTH_CURVES, with_one_special
from ledgehop.games.gen1.text import decode_string
from ledgehop.games.indexing import index_dex
from ledgehop.games.stand_ins import GLITCH_TYPE, glitch_item, glitch_move, glitch_species, unplayable

_BASE_STATS_SIZE = 28
_NAME_SIZE = 10
_LAST_TYPE = 0x1A
_BY_LEVEL, _BY_ITEM, _BY_TRADE = 1, 2, 3
_METHODS = {_BY_LEVEL: EvolutionMethod.LEVEL, _BY_ITEM: EvolutionMethod.ITEM, _BY_TRADE: EvolutionMethod.TRADE}


class DexById:
    def __init__(self, rom: Rom, profile: Profile) -> None:
        self._rom = rom
        self._tables = tables = profile.tables
        self._refusers = profile.refuses_to_evolve
        self.types = lru_cache(maxsize=None)(self._types)
        machines = b"" if tables.machines is None else rom.read(tables.machines, TMS + HMS)
        self.moves = read_moves(rom, tables, permanent=machines[TMS:])
        self._machine_moves = [self.moves[number] for number in machines]
        self.items = read_items(rom, tables, self._machine_moves)
        dex_order = rom.read(tables.dex_order, tables.species_index_count)
        self.species = {index: self._read_species(index, number) for index, number in enumerate(dex_order, 1) if number}
        self.dex = self._index(profile)

    def any_species(self, index: int) -> Species:
        if index in self.species:
            return self.species[index]
        in_a_gap = 0 < index <= self._tables.species_index_count
        return unplayable("MissingNo.", index) if in_a_gap else glitch_species(index)

    def any_move(self, number: int) -> Move:
        return self.moves.get(number) or glitch_move(number)

    def any_item(self, number: int) -> Item:
        return self.items.get(number) or glitch_item(number)

    def type(self, number: int) -> str:
        return type_name(self._rom, self._tables, number) if number <= _LAST_TYPE else GLITCH_TYPE

    def _types(self, first: int, second: int) -> tuple[str, ...]:
        return (self.type(first),) if first == second else (self.type(first), self.type(second))

    def _name(self, index: int) -> str:
        return tidy(decode_string(self._rom.read(self._tables.species_names + _NAME_SIZE * (index - 1), _NAME_SIZE)))

    def _read_species(self, index: int, number: int) -> Species:
        rom, tables = self._rom, self._tables
        at = tables.stray_base_stats.get(number, tables.base_stats + _BASE_STATS_SIZE * (number - 1))
        row = rom.read(at, _BASE_STATS_SIZE)
        evolutions = []
        at = rom.follow(tables.evolutions_and_moves + 2 * (index - 1))
        while method := rom[at]:
            size = 4 if method == _BY_ITEM else 3
            level = rom[at + 1] if method == _BY_LEVEL else None
            item = self.items[rom[at + 1]].name if method == _BY_ITEM else None
            evolutions.append(
                Evolution(self._name(rom[at + size - 1]), _METHODS.get(method, EvolutionMethod.OTHER), level, item)
            )
            at += size
        learnset = [(1, self.moves[move]) for move in row[15:19] if move]
        learnset += [(level, self.moves[move]) for level, move in rom.rows(at + 1, 2, end=0)]
        machine_bits = int.from_bytes(row[20:27], "little")
        return Species(
            number,
            self._name(index),
            self.types(row[6], row[7]),
            with_one_special(*row[1:6]),
            catch_rate=row[8],
            base_exp=row[9],
            learnset=tuple(learnset),
            machines=frozenset(move for bit, move in enumerate(self._machine_moves) if machine_bits >> bit & 1),
            evolutions=() if self._name(index) in self._refusers else tuple(evolutions),
            growth=GROWTH_CURVES[row[19]],
        )

    def _index(self, profile: Profile) -> Dex:
        moves = [move for move in self.moves.values() if move.name]
        items = [item for item in self.items.values() if item.name and (item.move is None or item.move.name)]
        badges = [(badge.name, badge.gym) for badge in profile.badges]
        return index_dex(self.species.values(), moves, items, badges, profile.events)

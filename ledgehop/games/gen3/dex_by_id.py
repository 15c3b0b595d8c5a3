"""A cartridge's species, moves and items, by the numbers that its memory uses."""

from bisect import bisect_right
from collections.abc import Callable, Iterator

from ledgehop.core.dex import Dex, Evolution, EvolutionMethod, Individual, Item, Move, Species, Stats
from ledgehop.games.gen3.items import HMS, TMS, read_items
from ledgehop.games.gen3.moves import TYPES, read_moves
from ledgehop.games.gen3.profile import Profile
from ledgehop.games.gen3.rom import Rom
from ledgehop.games.gen3.stats import stats_at
from ledgehop.games.indexing import index_dex
from ledgehop.games.stand_ins import glitch_item, glitch_move, glitch_species

_SPECIES_NUMBERS = (*range(1, 252), *range(277, 412))
_SPECIES_BYTES, _NAME_BYTES, _ABILITY_NAME_BYTES, _ABILITIES = 28, 11, 13, 78
_WEIGHT, _FLEE_RATE = 14, 24
_EVOLUTIONS_EACH, _GROWTH_RATE, _LEVELS = 5, 19, 101
_METHODS = {
    1: EvolutionMethod.FRIENDSHIP,  # 2 and 3 also ask for a time of day, which FireRed does not have
    **dict.fromkeys((4, *range(8, 14)), EvolutionMethod.LEVEL),
    **dict.fromkeys((5, 6), EvolutionMethod.TRADE),
    7: EvolutionMethod.ITEM,
}


def _attack_over_defense(pokemon: Individual, level: int) -> int:
    stats = stats_at(pokemon, level)
    return stats.attack - stats.defense


_ONLY_FOR: dict[int, Callable[[Individual, int], bool]] = {
    8: lambda pokemon, level: _attack_over_defense(pokemon, level) > 0,
    9: lambda pokemon, level: _attack_over_defense(pokemon, level) == 0,
    10: lambda pokemon, level: _attack_over_defense(pokemon, level) < 0,
    11: lambda pokemon, _: (pokemon.identity >> 16) % 10 < 5,
    12: lambda pokemon, _: (pokemon.identity >> 16) % 10 >= 5,
}


class DexById:
    def __init__(self, rom: Rom, profile: Profile) -> None:
        self._rom, self._dex_entry_bytes = rom, profile.sizes.dex_entry_bytes
        self._regional_dex = profile.regional_dex
        self._tables = tables = profile.tables
        machines = rom.unpack(f"{TMS + HMS}H", tables.machine_moves)
        self.details = read_moves(rom, tables, permanent=machines[TMS:])
        self.moves = {move.id: move for move in self.details}
        self._machine_moves = [self.moves[number] for number in machines]
        self.held_effects = read_items(rom, profile, self._machine_moves)
        self.items = {item.id: item for item in self.held_effects}
        self.abilities = {
            number: rom.name(tables.ability_names + _ABILITY_NAME_BYTES * number, _ABILITY_NAME_BYTES)
            for number in range(1, _ABILITIES)
        }
        self._curves: dict[int, tuple[int, ...]] = {}
        self.species = {index: self._read_species(index) for index in _SPECIES_NUMBERS}
        self.flee_rates = {
            species: rom[tables.species + _SPECIES_BYTES * index + _FLEE_RATE]
            for index, species in self.species.items()
        }
        """In the Safari Zone."""
        starters = rom.unpack("3H", tables.starters) if tables.starters else ()
        self.bagged_starters = [self.species[index] for index in starters]
        self.dex: Dex = index_dex(
            self.species.values(),
            self.details,
            self.held_effects,
            [(b.name, b.gym) for b in profile.badges],
            profile.events,
        )

    def any_species(self, index: int) -> Species:
        return self.species.get(index) or glitch_species(index)

    def any_move(self, number: int) -> Move:
        return self.moves.get(number) or glitch_move(number)

    def any_item(self, number: int, pocket: str = "") -> Item:
        return self.items.get(number) or glitch_item(number, pocket)

    def level(self, index: int, exp: int) -> int:
        """A box keeps only the experience."""
        rate = self._rom[self._tables.species + _SPECIES_BYTES * index + _GROWTH_RATE] if index in self.species else 0
        return bisect_right(self._growth(rate), exp) - 1

    def weight(self, species: Species) -> int:
        """In tenths of a kilogram."""
        return self._rom.half(self._tables.dex_entries + self._dex_entry_bytes * species.number + _WEIGHT)

    def _growth(self, rate: int) -> tuple[int, ...]:
        if rate not in self._curves:
            self._curves[rate] = self._rom.unpack(f"{_LEVELS}I", self._tables.experience + 4 * _LEVELS * rate)
        return self._curves[rate]

    def _name(self, index: int) -> str:
        return self._rom.name(self._tables.species_names + _NAME_BYTES * index, _NAME_BYTES)

    def _read_species(self, index: int) -> Species:
        rom, tables = self._rom, self._tables
        row = rom.read(tables.species + _SPECIES_BYTES * index, _SPECIES_BYTES)
        learnset = rom.halves_until(rom.word(tables.learnsets + 4 * index), 0xFFFF)
        [machine_bits] = rom.unpack("Q", tables.machine_learnsets + 8 * index)
        return Species(
            rom.half(tables.dex_numbers + 2 * (index - 1)),
            self._name(index),
            tuple(dict.fromkeys(TYPES[number] for number in row[6:8])),
            Stats(*row[:6]),
            catch_rate=row[8],
            base_exp=row[9],
            learnset=tuple((entry >> 9, self.moves[entry & 0x1FF]) for entry in learnset),
            machines=frozenset(move for bit, move in enumerate(self._machine_moves) if machine_bits >> bit & 1),
            evolutions=tuple(self._evolutions(index)),
            abilities=tuple(self.abilities[number] for number in row[22:24] if number),
            growth=self._growth(row[_GROWTH_RATE]),
        )

    def _evolutions(self, index: int) -> Iterator[Evolution]:
        at = self._tables.evolutions + 8 * _EVOLUTIONS_EACH * index
        for number, argument, into in self._rom.rows("3H2x", at, _EVOLUTIONS_EACH):
            if number:
                method = _METHODS.get(number, EvolutionMethod.OTHER)
                item = self.items[argument].name if method is EvolutionMethod.ITEM else None
                level = argument if method is EvolutionMethod.LEVEL else None
                last, unlocked = self._regional_dex or (into, None)
                needs = unlocked if into > last else None
                yield Evolution(self._name(into), method, level, item, needs, _ONLY_FOR.get(number))

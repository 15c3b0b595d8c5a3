"""Looks at English Red and Blue. Addresses go by their names in pret/pokered."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from string import ascii_lowercase, ascii_uppercase, digits

from replay import GameBoy

from auditor.looks import NO_BATTLE, Battle, Look, Move, Place, Pokemon, decode, families

TITLES = (b"POKEMON RED\0", b"POKEMON BLUE")
END = 0x50
LETTERS = {
    **dict(enumerate(ascii_uppercase + "():;[]" + ascii_lowercase + "é", 0x80)),
    **dict(enumerate(digits, 0xF6)),
    0x54: "POKé",
    0x7F: " ",
    0xE0: "'",
    0xE3: "-",
    0xE7: "!",
    0xE8: ".",
    0xEF: "♂",
    0xF5: "♀",
}

wPlayerMonNumber, wPlayerSelectedMove, wPlayerUsedMove, wCurItem = 0xCC2F, 0xCCDC, 0xCCF1, 0xCF91
wEnemyMonSpecies2, wEnemyMonLevel, wBattleMonSpecies, wTrainerName = 0xCFD8, 0xCFF3, 0xD014, 0xD04A
wTrainerClass, wIsInBattle, wBattleType, wPlayerBattleStatus1 = 0xD031, 0xD057, 0xD05A, 0xD062
wPartyCount, wPokedexOwned, wNumBagItems, wObtainedBadges = 0xD163, 0xD2F7, 0xD31D, 0xD356
wCurMap, wCurMapTileset, wCurrentBoxNum, wNumHoFTeams = 0xD35E, 0xD367, 0xD5A0, 0xD5A2
wPlayerStarter, wStatusFlags6, wEnemyPartyCount, wEnemyMon1Level = 0xD717, 0xD732, 0xD89C, 0xD8C5
wDayCareInUse, wBoxCount, wBoxDataEnd, wStack, sBox1 = 0xDA48, 0xDA80, 0xDEE2, 0xDFFF, 0xA000

ItemNames, MonsterNames, MoveNames = (0x01, 0x472B), (0x07, 0x421E), (0x2C, 0x4000)
TrainerDataPointers, EvosMovesPointerTable = (0x0E, 0x5D3B), (0x0E, 0x705C)
ExternalMapEntries, InternalMapEntries = (0x1C, 0x5313), (0x1C, 0x5382)
AFTER_USE_ITEM, AFTER_HEALING_MACHINE = 0x5072, 0x702A
"""Where two calls return to, in UseBagItem and in DisplayPokemonCenterDialogue_."""

SPECIES_COUNT, BOX_BYTES, BOXES_IN_USE, GAME_TIMER_COUNTING, CHARGING_UP = 190, 0x462, 0x80, 0x01, 0x10
FIRST_INDOOR_MAP, OAKS_LAB, VIRIDIAN_GYM, POKEMON_TOWER = 0x25, 0x28, 0x2D, range(0x8E, 0x95)
TILESETS_WITH_A_NURSE = (2, 6)
BALLS, SILPH_SCOPE, POKE_FLUTE = {1, 2, 3, 4}, 0x48, 0x49
WILD, TRAINER, OLD_MAN = 1, 2, 1
LEADERS, GIOVANNI, LORELEI, BRUNO, AGATHA, LANCE, RIVAL3 = range(0x22, 0x29), 0x1D, 0x2C, 0x21, 0x2E, 0x2F, 0x2B


class RedBlue:
    def __init__(self, rom: bytes, console: GameBoy) -> None:
        self.rom, self.memory, self.registers = rom, console.memory, console.pyboy.register_file
        self.items, self.moves = (["", *self._table(*at).split(bytes([END]))] for at in (ItemNames, MoveNames))
        self.families = families(self._evolutions())
        self.league_cap = max(
            *(self._strongest(member, teams=1) for member in (LORELEI, BRUNO, AGATHA, LANCE)),
            self._strongest(RIVAL3, teams=3),
        )
        # Few bytes change from one look to the next.
        for name in ("_place", "_bag", "_party", "_stored"):
            setattr(self, name, lru_cache(maxsize=1)(getattr(self, name)))

    def look(self) -> Look | None:
        memory = self.memory
        if not memory[wStatusFlags6] & GAME_TIMER_COUNTING:  # a restart clears it, and the intro takes seconds
            return None
        starter, stacks = memory[wPlayerStarter], self._read(wNumBagItems + 1, 2 * min(memory[wNumBagItems], 20))
        party = self._party(self._read(wPartyCount, wPokedexOwned - wPartyCount), starter)
        look = Look(
            place=self._place(memory[wCurMap]),
            party=party,
            stored=self._stored(
                memory[wCurrentBoxNum], self._read(wDayCareInUse, wBoxDataEnd - wDayCareInUse), starter
            ),
            bag=self._bag(stacks),
            has_ball=not BALLS.isdisjoint(stacks[::2]),
            badges=memory[wObtainedBadges].bit_count(),
            hall_of_fame_entries=memory[wNumHoFTeams],
            nurse_heals=memory[wCurMapTileset] in TILESETS_WITH_A_NURSE and self._returns_to(AFTER_HEALING_MACHINE),
            battle=self._battle(has_scope=SILPH_SCOPE in stacks[::2]),
        )
        if look.battle == NO_BATTLE or not memory[wBattleMonSpecies]:
            return look
        # A move stays here until the next is used, or until someone comes out or the foe has fainted.
        move = memory[wPlayerUsedMove] or (memory[wPlayerBattleStatus1] & CHARGING_UP and memory[wPlayerSelectedMove])
        # The call lasts until the flute's text has been answered.
        plays_flute = memory[wCurItem] == POKE_FLUTE and self._returns_to(AFTER_USE_ITEM)
        return look._replace(
            out=tuple(member.identity for member in (party or ())[memory[wPlayerMonNumber] :][:1]),
            move=Move(0, _text(self.moves[move])) if move else None,
            flute=_text(self.items[POKE_FLUTE]) if plays_flute else None,
        )

    def _read(self, address: int, length: int) -> bytes:
        return bytes(self.memory[address : address + length]) if length else b""

    def _returns_to(self, address: int) -> bool:
        """Whether the processor is inside the call that returns there."""
        top = self.registers.SP
        return 0 < wStack - top < 0x100 and address.to_bytes(2, "little") in self._read(top, wStack - top)

    def _battle(self, *, has_scope: bool) -> Battle:
        memory = self.memory
        if memory[wIsInBattle] == WILD:
            species, haunted = memory[wEnemyMonSpecies2], memory[wCurMap] in POKEMON_TOWER and not has_scope
            kind = "tutorial" if memory[wBattleType] == OLD_MAN else "ghost" if haunted else "wild"
            return Battle(kind, f"{self._species(species)} L{memory[wEnemyMonLevel]}", self._family(species))
        if memory[wIsInBattle] != TRAINER:
            return NO_BATTLE
        trainer, cap = memory[wTrainerClass], None
        if trainer in LEADERS or (trainer, memory[wCurMap]) == (GIOVANNI, VIRIDIAN_GYM):
            cap = max(memory[wEnemyMon1Level + 44 * slot] for slot in range(memory[wEnemyPartyCount]))
        name = _text(self._read(wTrainerName, 13))
        return Battle("trainer", name, level_cap=self.league_cap if trainer == LORELEI else cap)

    def _place(self, number: int) -> Place:
        if number < FIRST_INDOOR_MAP:
            name = self._table(*ExternalMapEntries)[3 * number + 1 :]
        else:
            groups = self._table(*InternalMapEntries)
            name = next((groups[at + 2 :] for at in range(0, 0x100, 4) if number < groups[at]), groups[2:])
        area = _text(self._table(ExternalMapEntries[0], int.from_bytes(name[:2], "little"))[:20])
        return Place(number, area, number == OAKS_LAB)

    def _bag(self, stacks: bytes) -> tuple[tuple[str, int], ...]:
        bag: Counter[str] = Counter()
        for item, count in zip(stacks[::2], stacks[1::2], strict=True):
            bag[_text(self.items[item]) if 0 < item <= 0x53 else f"item {item}"] += count
        return tuple(sorted(bag.items()))

    def _party(self, data: bytes, starter: int) -> tuple[Pokemon, ...] | None:
        return self._list(data, starter, room=6, size=44)

    def _stored(self, current: int, data: bytes, starter: int) -> tuple[Pokemon, ...] | None:
        """The other boxes change only when the current one does, so they need no place in the cache's key."""
        boxes = [data[wBoxCount - wDayCareInUse :]]
        for number in range(12 if current & BOXES_IN_USE else 0):
            if number != current - BOXES_IN_USE:
                at = sBox1 + BOX_BYTES * (number % 6)
                boxes.append(bytes(self.memory[2 + number // 6, at : at + BOX_BYTES]))
        lists = [self._list(box, starter, room=20, size=33) for box in boxes]
        day_care = (self._pokemon(data[23:56], data[1:12], starter),) if data[0] else ()
        return None if None in lists else sum(lists, ()) + day_care

    def _list(self, data: bytes, starter: int, *, room: int, size: int) -> tuple[Pokemon, ...] | None:
        """None while a newcomer is being named: its species is listed then, but its record is not written."""
        count, records, nicknames = data[0], data[2 + room :], data[2 + room + room * (size + 11) :]
        if count > room or data[1 : 1 + count] != records[: count * size : size]:
            return None
        return tuple(self._pokemon(records[size * n :][:size], nicknames[11 * n :][:11], starter) for n in range(count))

    def _pokemon(self, record: bytes, name: bytes, starter: int) -> Pokemon:
        species, family, nickname = self._species(record[0]), self._family(record[0]), _text(name)
        attack, defense, speed, special = (int(digit, 16) for digit in record[27:29].hex())
        hp = (attack & 1) << 3 | (defense & 1) << 2 | (speed & 1) << 1 | special & 1
        ivs = {"hp": hp, "attack": attack, "defense": defense, "speed": speed, "special": special}
        return Pokemon(
            identity=f"{family} {record[12:14].hex()} {record[27:29].hex()}",
            species=species,
            family=family,
            nickname=None if nickname == species else nickname,
            level=record[33 if len(record) > 33 else 3],
            fainted=not any(record[1:3]),
            could_be_starter=family == self._family(starter),
            traits=(("ivs", ivs), ("shiny", bool(attack & 2) and defense == speed == special == 10)),
        )

    def _table(self, bank: int, address: int) -> bytes:
        """The cartridge from there to the end of the bank."""
        return self.rom[0x4000 * (bank - 1) + address : 0x4000 * (bank + 1)]

    def _entry(self, table: tuple[int, int], number: int) -> bytes:
        """What a table of pointers, counted from 1, points at."""
        return self._table(table[0], int.from_bytes(self._table(*table)[2 * number - 2 : 2 * number], "little"))

    def _species(self, index: int) -> str:
        return _text(self._table(*MonsterNames)[10 * index - 10 : 10 * index])

    def _family(self, index: int) -> str:
        return self._species(self.families.get(index, index))

    def _evolutions(self) -> Iterator[tuple[int, int]]:
        for species in range(1, SPECIES_COUNT + 1):
            entries, at = self._entry(EvosMovesPointerTable, species), 0
            while entries[at]:
                at += 4 if entries[at] == 2 else 3  # by a stone, or else by level or trade
                yield species, entries[at - 1]

    def _strongest(self, trainer: int, *, teams: int) -> int:
        """A team is one level and its species, or 0xFF and then a level for each."""
        listed = self._entry(TrainerDataPointers, trainer).split(b"\0")[:teams]
        return max(max(team[1::2]) if team[0] == 0xFF else team[0] for team in listed)


@lru_cache(maxsize=1024)
def _text(text: bytes) -> str:
    return decode(text, LETTERS, END)

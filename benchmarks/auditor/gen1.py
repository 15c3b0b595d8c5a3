"""Looks at English Red, Blue and Yellow."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from string import ascii_lowercase, ascii_uppercase, digits

from replay import GameBoy

from auditor.gen1_addresses import ADDRESSES
from auditor.looks import NO_BATTLE, Battle, Look, Move, Place, Pokemon, decode, families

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

wStack, sBox1 = 0xDFFF, 0xA000
SPECIES_COUNT, BOX_BYTES, BOXES_IN_USE, GAME_TIMER_COUNTING, CHARGING_UP = 190, 0x462, 0x80, 0x01, 0x10
FIRST_INDOOR_MAP, OAKS_LAB, VIRIDIAN_GYM, POKEMON_TOWER = 0x25, 0x28, 0x2D, range(0x8E, 0x95)
TILESETS_WITH_A_NURSE = (2, 6)
BALLS, SILPH_SCOPE, POKE_FLUTE = {1, 2, 3, 4}, 0x48, 0x49
WILD, TRAINER = 1, 2
TUTORIALS = (1, 4)
"""The old man's, and in Yellow the professor's catch of Pikachu."""
LEADERS, GIOVANNI, LORELEI, BRUNO, AGATHA, LANCE, RIVAL3 = range(0x22, 0x29), 0x1D, 0x2C, 0x21, 0x2E, 0x2F, 0x2B


class Gen1:
    def __init__(self, rom: bytes, console: GameBoy) -> None:
        self.at = ADDRESSES[rom[0x134:0x140]]
        self.rom, self.memory, self.registers = rom, console.memory, console.pyboy.register_file
        self.items, self.moves = (
            ["", *self._table(*at).split(bytes([END]))] for at in (self.at.ItemNames, self.at.MoveNames)
        )
        self.families = families(self._evolutions())
        self.league_cap = max(
            *(self._strongest(member, teams=1) for member in (LORELEI, BRUNO, AGATHA, LANCE)),
            self._strongest(RIVAL3, teams=3),
        )
        # Few bytes change from one look to the next.
        for name in ("_place", "_bag", "_party", "_stored"):
            setattr(self, name, lru_cache(maxsize=1)(getattr(self, name)))

    def look(self) -> Look | None:
        memory, at = self.memory, self.at
        if not memory[at.wStatusFlags6] & GAME_TIMER_COUNTING:  # a restart clears it, and the intro takes seconds
            return None
        starter = memory[at.wPlayerStarter]
        stacks = self._read(at.wNumBagItems + 1, 2 * min(memory[at.wNumBagItems], 20))
        party = self._party(self._read(at.wPartyCount, at.wPokedexOwned - at.wPartyCount), starter)
        look = Look(
            place=self._place(memory[at.wCurMap]),
            party=party,
            stored=self._stored(
                memory[at.wCurrentBoxNum], self._read(at.wDayCareInUse, at.wBoxDataEnd - at.wDayCareInUse), starter
            ),
            bag=self._bag(stacks),
            has_ball=not BALLS.isdisjoint(stacks[::2]),
            badges=memory[at.wObtainedBadges].bit_count(),
            hall_of_fame_entries=memory[at.wNumHoFTeams],
            nurse_heals=memory[at.wCurMapTileset] in TILESETS_WITH_A_NURSE
            and self._returns_to(at.after_healing_machine),
            battle=self._battle(has_scope=SILPH_SCOPE in stacks[::2]),
        )
        if look.battle == NO_BATTLE or not memory[at.wBattleMonSpecies]:
            return look
        # A move stays here until the next is used, or until someone comes out or the foe has fainted.
        move = memory[at.wPlayerUsedMove] or (
            memory[at.wPlayerBattleStatus1] & CHARGING_UP and memory[at.wPlayerSelectedMove]
        )
        # The call lasts until the flute's text has been answered.
        plays_flute = memory[at.wCurItem] == POKE_FLUTE and self._returns_to(at.after_use_item)
        return look._replace(
            out=tuple(member.identity for member in (party or ())[memory[at.wPlayerMonNumber] :][:1]),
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
        memory, at = self.memory, self.at
        if memory[at.wIsInBattle] == WILD:
            species, haunted = memory[at.wEnemyMonSpecies2], memory[at.wCurMap] in POKEMON_TOWER and not has_scope
            kind = "tutorial" if memory[at.wBattleType] in TUTORIALS else "ghost" if haunted else "wild"
            return Battle(kind, f"{self._species(species)} L{memory[at.wEnemyMonLevel]}", self._family(species))
        if memory[at.wIsInBattle] != TRAINER:
            return NO_BATTLE
        trainer, cap = memory[at.wTrainerClass], None
        if trainer in LEADERS or (trainer, memory[at.wCurMap]) == (GIOVANNI, VIRIDIAN_GYM):
            cap = max(memory[at.wEnemyMon1Level + 44 * slot] for slot in range(memory[at.wEnemyPartyCount]))
        name = _text(self._read(at.wTrainerName, 13))
        return Battle("trainer", name, level_cap=self.league_cap if trainer == LORELEI else cap)

    def _place(self, number: int) -> Place:
        if number < FIRST_INDOOR_MAP:
            name = self._table(*self.at.ExternalMapEntries)[3 * number + 1 :]
        else:
            groups = self._table(*self.at.InternalMapEntries)
            name = next((groups[at + 2 :] for at in range(0, 0x100, 4) if number < groups[at]), groups[2:])
        area = _text(self._table(self.at.ExternalMapEntries[0], int.from_bytes(name[:2], "little"))[:20])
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
        boxes = [data[self.at.wBoxCount - self.at.wDayCareInUse :]]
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
        return _text(self._table(*self.at.MonsterNames)[10 * index - 10 : 10 * index])

    def _family(self, index: int) -> str:
        return self._species(self.families.get(index, index))

    def _evolutions(self) -> Iterator[tuple[int, int]]:
        for species in range(1, SPECIES_COUNT + 1):
            entries, at = self._entry(self.at.EvosMovesPointerTable, species), 0
            while entries[at]:
                at += 4 if entries[at] == 2 else 3  # by a stone, or else by level or trade
                yield species, entries[at - 1]

    def _strongest(self, trainer: int, *, teams: int) -> int:
        """A team is one level and its species, or 0xFF and then a level for each."""
        listed = self._entry(self.at.TrainerDataPointers, trainer).split(b"\0")[:teams]
        return max(max(team[1::2]) if team[0] == 0xFF else team[0] for team in listed)


@lru_cache(maxsize=1024)
def _text(text: bytes) -> str:
    return decode(text, LETTERS, END)

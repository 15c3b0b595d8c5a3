"""Looks at English FireRed and LeafGreen. Addresses go by their names in pret/pokefirered."""

import struct
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from string import ascii_lowercase, ascii_uppercase, digits
from typing import NamedTuple

from replay import GameBoyAdvance
from savefile import FireRedSave, experience_table

from auditor.looks import NO_BATTLE, Battle, Look, Move, Place, Pokemon, decode, families


class Edition(NamedTuple):
    """The addresses that differ."""

    HandleTurnActionSelectionState: int
    RunTurnActionsFunctions: int
    gTrainers: int
    gSpeciesNames: int
    gMoveNames: int
    gAbilityNames: int
    gSpeciesInfo: int
    gEvolutionTable: int
    gItems: int
    sMapNames: int


def _edition(offsets: str) -> Edition:
    return Edition(*(int(each, 16) for each in offsets.split()))


ROM = 0x08000000
EDITIONS = {
    (b"BPRE", 0): _edition("14041 155c9 23eac8 245ee0 247094 24fc40 254784 259754 3db028 3f1cac"),
    (b"BPGE", 0): _edition("14041 155c9 23eaa4 245ebc 247070 24fc1c 254760 259734 3dae64 3f1ae8"),
    (b"BPRE", 1): _edition("14055 155dd 23eb38 245f50 247104 24fcb0 2547f4 2597c4 3db098 3f1d1c"),
    (b"BPGE", 1): _edition("14055 155dd 23eb14 245f2c 2470e0 24fc8c 2547d0 2597a4 3daed4 3f1b58"),
}
"""By game code and revision, as offsets into the cartridge."""
END = 0xFF
LETTERS = {
    **dict(enumerate(digits + "!?.-", 0xA1)),
    **dict(enumerate(ascii_uppercase + ascii_lowercase, 0xBB)),
    0x00: " ",
    0x1B: "é",
    0xB4: "'",
    0xB5: "♂",
    0xB6: "♀",
}
STATS = ("hp", "attack", "defense", "speed", "special_attack", "special_defense")
NATURES = (
    *("Hardy", "Lonely", "Brave", "Adamant", "Naughty", "Bold", "Docile", "Relaxed", "Impish", "Lax"),
    *("Timid", "Hasty", "Serious", "Jolly", "Naive", "Modest", "Mild", "Quiet", "Bashful", "Rash"),
    *("Calm", "Gentle", "Sassy", "Careful", "Quirky"),
)

gBattleTypeFlags, gActionsByTurnOrder, gBattlerByTurnOrder = 0x02022B4C, 0x02023BDA, 0x02023BDE
gCurrentTurnActionNumber, gBattleMons, gCurrentMove, gLastUsedItem = 0x02023BE2, 0x02023BE4, 0x02023D4A, 0x02023D68
gHitMarker, gEnemyParty, gPlayerParty, gTrainerBattleOpponent_A = 0x02023DD0, 0x0202402C, 0x02024284, 0x020386AE
gMapHeader, sPlayTimeCounterState, sFieldEffectActiveList, gMain = 0x02036DFC, 0x03000E7C, 0x03000FC8, 0x030030F0
gBattleMainFunc, gSaveBlock1Ptr, gSaveBlock2Ptr, gPokemonStoragePtr = 0x03004F84, 0x03005008, 0x0300500C, 0x03005010

BAG, BALL_POCKET, BAG_END, BADGE_FLAGS, GAME_STATS, ENCRYPTION_KEY = 0x310, 0x430, 0x5F8, 0xFE4, 0x1200, 0xF20
GAME_CLEAR_BIT, STAT_ENTERED_HOF, IN_BATTLE_AT, IN_BATTLE, MAP_SECTION_AT = 12, 10, 0x439, 0x02, 0x14
SPECIES_COUNT, MAPSEC_PALLET_TOWN, MAPSEC_NONE, OAKS_LAB, FLDEFF_POKECENTER_HEAL = 412, 88, 197, 0x0403, 25
DOUBLE, TRAINER, TUTORIALS, GHOST_UNVEILED, GHOST, TOWERS = 1, 1 << 3, 1 << 9 | 1 << 16, 1 << 13, 1 << 15, 0x80900
USE_MOVE, USE_ITEM, HITMARKER_OBEYS, FLUTES, CLASS_LEADER = 0, 1, 1 << 25, (39, 40, 41, 350), 84
LEAGUES = {410: (*range(410, 414), *range(438, 441)), 735: range(735, 742)}
"""All the members and the champion's three teams, by Lorelei's number. The second is the rematch."""


class FireRed:
    def __init__(self, rom: bytes, console: GameBoyAdvance) -> None:
        self.rom, self.at = rom, EDITIONS[rom[0xAC:0xB0], rom[0xBC]]
        self.number, self.read = console.read, console.read_bytes
        self.families = families(self._evolutions())
        # Few bytes change from one look to the next.
        self._bag, self._list = lru_cache(maxsize=1)(self._bag), lru_cache(maxsize=8)(self._list)

    def look(self) -> Look | None:
        number, read = self.number, self.read
        if not number(sPlayTimeCounterState):  # a restart clears it, and it starts after the Quest Log's replay
            return None
        world, key = number(gSaveBlock1Ptr, 4), number(number(gSaveBlock2Ptr, 4) + ENCRYPTION_KEY, 4)
        flags, battle = number(world + BADGE_FLAGS, 2), self._battle()
        boxes = read(number(gPokemonStoragePtr, 4) + 4, 14 * 30 * 80)
        day_care = b"".join(read(world + at, 80) for at in FireRedSave.DAY_CARES)
        lent = battle is not None and battle.kind == "tutorial"  # the bag, and on Teachy TV the party too
        look = Look(
            place=self._place(int.from_bytes(read(world + 4, 2))),
            party=None if lent else self._list(read(gPlayerParty, 600), 100),
            stored=self._list(boxes + day_care, 80),
            bag=self._bag(read(world + BAG, BAG_END - BAG), key & 0xFFFF),
            has_ball=not lent and any(struct.unpack("<26H", read(world + BALL_POCKET, 52))[::2]),
            badges=(flags & 0xFF).bit_count(),
            # The flag is set some frames before the first entry is counted.
            hall_of_fame_entries=number(world + GAME_STATS + 4 * STAT_ENTERED_HOF, 4) ^ key
            or flags >> GAME_CLEAR_BIT & 1,
            nurse_heals=FLDEFF_POKECENTER_HEAL in read(sFieldEffectActiveList, 32),
            battle=battle,
        )
        return look if battle == NO_BATTLE or lent else self._with_turn(look)

    def _with_turn(self, look: Look) -> Look:
        number, step = self.number, self.number(gBattleMainFunc, 4) - ROM
        # Before the first turn, all this is left from the last battle. Replacing the fainted is a step of its own.
        if step not in (self.at.HandleTurnActionSelectionState, self.at.RunTurnActionsFunctions):
            return look
        battlers = (0, 2) if number(gBattleTypeFlags, 4) & DOUBLE else (0,)
        records = [self.read(gBattleMons + 0x58 * battler, 0x58) for battler in battlers]
        look = look._replace(out=tuple((record[0x48:0x4C] + record[0x54:]).hex() for record in records))
        turn = number(gCurrentTurnActionNumber)
        battler, action = number(gBattlerByTurnOrder + turn), number(gActionsByTurnOrder + turn)
        if step != self.at.RunTurnActionsFunctions or turn >= 2 * len(battlers) or battler not in battlers:
            return look
        # An action lasts through its text, and through its animation or the pause that stands for one.
        if action == USE_MOVE and number(gHitMarker, 4) & HITMARKER_OBEYS:
            return look._replace(move=Move(battler // 2, self._name(self.at.gMoveNames, number(gCurrentMove, 2), 13)))
        if action == USE_ITEM and (item := number(gLastUsedItem, 2)) in FLUTES:
            return look._replace(flute=self._name(self.at.gItems, item, 44))
        return look

    def _battle(self) -> Battle | None:
        if not self.number(gMain + IN_BATTLE_AT) & IN_BATTLE:
            return NO_BATTLE
        flags = self.number(gBattleTypeFlags, 4)
        if flags & TUTORIALS:
            return Battle("tutorial")
        if flags & TOWERS:
            return Battle("trainer", "a tower's trainer")
        if flags & TRAINER:
            trainer = self.number(gTrainerBattleOpponent_A, 2)
            record = self._row(self.at.gTrainers, trainer, 40)
            capping = (trainer,) if record[1] == CLASS_LEADER else LEAGUES.get(trainer, ())
            return Battle("trainer", _text(record[4:16]), level_cap=max(map(self._strongest, capping), default=None))
        if not (foes := self._list(self.read(gEnemyParty, 100), 100)):
            return None
        kind = "ghost" if flags & GHOST and not flags & GHOST_UNVEILED else "wild"
        return Battle(kind, f"{foes[0].species} L{foes[0].level}", foes[0].family)

    def _place(self, number: int) -> Place:
        section, area = self.number(gMapHeader + MAP_SECTION_AT), ""
        if MAPSEC_PALLET_TOWN <= section < MAPSEC_NONE:
            name = int.from_bytes(self._row(self.at.sMapNames, section - MAPSEC_PALLET_TOWN, 4), "little") - ROM
            area = _text(self.rom[name : name + 20])
        return Place(number, area, number == OAKS_LAB)

    def _bag(self, pockets: bytes, key: int) -> tuple[tuple[str, int], ...]:
        bag: Counter[str] = Counter()
        for item, count in struct.iter_unpack("<2H", pockets):
            if item:
                bag[self._name(self.at.gItems, item, 44)] += count ^ key
        return tuple(sorted(bag.items()))

    def _list(self, data: bytes, size: int) -> tuple[Pokemon, ...] | None:
        """None if the game has one of them decrypted just now. Bad Eggs are left out."""
        listed = tuple(
            self._pokemon(data[at : at + size]) for at in range(0, len(data), size) if data[at + 19] & 3 == 2
        )
        return None if None in listed else listed

    def _pokemon(self, record: bytes) -> Pokemon | None:
        personality, trainer = struct.unpack_from("<2I", record)
        plain, order = FireRedSave.cipher(record, record[32:80]), FireRedSave.ORDERS[personality % 24]
        if sum(struct.unpack("<24H", plain)) & 0xFFFF != int.from_bytes(record[28:30], "little"):
            return None
        number, _, exp = struct.unpack_from("<2HI", plain, 12 * order.index(0))
        _, met_in, origins, genes = struct.unpack_from("<2BHI", plain, 12 * order.index(3))
        if number >= SPECIES_COUNT:
            return None
        species, nickname = self._name(self.at.gSpeciesNames, number, 11), _text(record[8:18])
        info, mixed, in_party = self._row(self.at.gSpeciesInfo, number, 28), personality ^ trainer, len(record) > 80
        return Pokemon(
            identity=record[:8].hex(),
            species=species,
            family=self._name(self.at.gSpeciesNames, self.families.get(number, number), 11),
            nickname=None if nickname == species else nickname,
            level=record[84] if in_party else bisect_right(experience_table(info[19]), exp) - 1,
            fainted=in_party and not any(record[86:88]),
            could_be_starter=(met_in, origins & 0x7F) == (MAPSEC_PALLET_TOWN, 5),
            egg=bool(genes >> 30 & 1),
            traits=(
                ("ivs", {stat: genes >> 5 * place & 31 for place, stat in enumerate(STATS)}),
                ("shiny", (mixed >> 16) ^ (mixed & 0xFFFF) < 8),
                ("nature", NATURES[personality % 25]),
                ("ability", self._name(self.at.gAbilityNames, info[0x16 + (genes >> 31)], 13)),
            ),
        )

    def _row(self, table: int, number: int, size: int) -> bytes:
        return self.rom[table + size * number : table + size * (number + 1)]

    def _name(self, table: int, number: int, size: int) -> str:
        return _text(self._row(table, number, size))

    def _evolutions(self) -> Iterator[tuple[int, int]]:
        for species in range(SPECIES_COUNT):
            entries = struct.iter_unpack("<3H2x", self._row(self.at.gEvolutionTable, species, 40))
            yield from ((species, target) for method, _, target in entries if method)

    def _strongest(self, trainer: int) -> int:
        has_moves, count, team = struct.unpack("<B31xB3xI", self._row(self.at.gTrainers, trainer, 40))
        return max(self._row(team - ROM, slot, 16 if has_moves & 1 else 8)[2] for slot in range(count))


@lru_cache(maxsize=1024)
def _text(text: bytes) -> str:
    return decode(text, LETTERS, END)

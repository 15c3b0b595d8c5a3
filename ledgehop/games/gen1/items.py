"""The item tables, and what Gen 1's item numbers do."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ledgehop.core.dex import Item, ItemKind, Move, Stat, Status
from ledgehop.games.gen1.profile import Tables
from ledgehop.games.gen1.rom import Rom, bcd

MASTER_BALL, ULTRA_BALL, GREAT_BALL, POKE_BALL, SAFARI_BALL = 0x01, 0x02, 0x03, 0x04, 0x08
OLD_ROD, GOOD_ROD, SUPER_ROD = 0x4C, 0x4D, 0x4E
FIRST_HM, FIRST_TM = 0xC4, 0xC9
HMS, TMS = 5, 50

_ALL = 999
_KINDS: Mapping[ItemKind, Mapping[int, int]] = {
    ItemKind.BALL: {MASTER_BALL: 4, ULTRA_BALL: 3, GREAT_BALL: 2, POKE_BALL: 1, SAFARI_BALL: 3},
    ItemKind.POTION: {0x10: _ALL, 0x11: _ALL, 0x12: 200, 0x13: 50, 0x14: 20, 0x3C: 50, 0x3D: 60, 0x3E: 80},
    ItemKind.CURE: dict.fromkeys((0x0B, 0x0C, 0x0D, 0x0E, 0x0F, 0x34), 0),
    ItemKind.REVIVE: {0x35: 1, 0x36: 2},
    ItemKind.ETHER: {0x50: 10, 0x51: _ALL},
    ItemKind.ELIXIR: {0x52: 10, 0x53: _ALL},
    ItemKind.BOOST: dict.fromkeys((0x2E, 0x41, 0x42, 0x43, 0x44), 1),
    ItemKind.VITAMIN: dict.fromkeys(range(0x23, 0x28), 0),
    ItemKind.CANDY: {0x28: 1},
    ItemKind.STONE: dict.fromkeys((0x0A, 0x20, 0x21, 0x22, 0x2F), 0),
    ItemKind.REPEL: {0x1E: 100, 0x38: 200, 0x39: 250},
    ItemKind.ROPE: {0x1D: 0},
    ItemKind.BICYCLE: {0x06: 0},
    ItemKind.ROD: {OLD_ROD: 1, GOOD_ROD: 2, SUPER_ROD: 3},
    ItemKind.FLUTE: {0x49: 0},
    ItemKind.TREASURE: {0x31: 0},
}
"""Item numbers with their `Item.power`."""
_EVERY_AILMENT = frozenset(Status) - {Status.OK}
_CURES = {
    0x0B: frozenset({Status.POISONED}),
    0x0C: frozenset({Status.BURNED}),
    0x0D: frozenset({Status.FROZEN}),
    0x0E: frozenset({Status.ASLEEP}),
    0x0F: frozenset({Status.PARALYZED}),
    0x10: _EVERY_AILMENT,
    0x34: _EVERY_AILMENT,
    0x49: frozenset({Status.ASLEEP}),
}
_BOOSTS = {0x2E: Stat.ACCURACY, 0x41: Stat.ATTACK, 0x42: Stat.DEFENSE, 0x43: Stat.SPEED, 0x44: Stat.SPECIAL}


def read_items(rom: Rom, tables: Tables, machine_moves: Sequence[Move]) -> dict[int, Item]:
    items = {
        number: Item(
            number,
            name,
            bcd(rom.read(tables.item_prices + 3 * (number - 1), 3)),
            cures=_CURES.get(number, frozenset()),
            stat=_BOOSTS.get(number),
            essential=bool(rom[tables.key_items + (number - 1) // 8] >> (number - 1) % 8 & 1),
        )
        for number, name in enumerate(rom.names(tables.item_names, tables.item_count), 1)
    }
    for kind, powers in _KINDS.items():
        for number in powers.keys() & items.keys():
            items[number] = replace(items[number], kind=kind, power=powers[number])
    if tables.machine_prices is not None:
        for index, move in enumerate(machine_moves[:TMS]):
            thousands = rom[tables.machine_prices + index // 2] >> (0 if index % 2 else 4) & 0xF
            number = FIRST_TM + index
            items[number] = Item(number, f"TM{index + 1:02}", 1000 * thousands, ItemKind.MACHINE, move=move)
    for index, move in enumerate(machine_moves[TMS:]):
        number = FIRST_HM + index
        items[number] = Item(number, f"HM{index + 1:02}", 0, ItemKind.MACHINE, move=move, essential=True)
    return items

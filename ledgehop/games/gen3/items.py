"""The item table, and what Gen 3's item numbers do."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ledgehop.core.dex import Item, ItemKind, Move, Stat, Status
from ledgehop.games.capitals import tidy
from ledgehop.games.gen3.profile import Profile
from ledgehop.games.gen3.rom import Rom
from ledgehop.games.gen3.text import decode

MASTER_BALL, ULTRA_BALL, GREAT_BALL, SAFARI_BALL, NET_BALL, NEST_BALL, REPEAT_BALL, TIMER_BALL = 1, 2, 3, 5, 6, 8, 9, 10
GUARD_SPEC = 73
RODS = (262, 263, 264)
EXP_SHARE = 182
MAIL = range(121, 133)
FIRST_MACHINE, TMS, HMS = 289, 50, 8
CHOICE_BAND = 29
"""Its `HeldEffect.effect`."""


class HeldEffect(NamedTuple):
    """What an item does when held."""

    effect: int
    strength: int


_ALL = 999
_KINDS: Mapping[ItemKind, Mapping[int, int]] = {
    ItemKind.BALL: {**dict.fromkeys(range(4, 13), 1), MASTER_BALL: 4, ULTRA_BALL: 3, GREAT_BALL: 2, SAFARI_BALL: 2},
    ItemKind.POTION: {13: 20, 19: _ALL, 20: _ALL, 21: 200, 22: 50, 26: 50, 27: 60, 28: 80, 29: 100, 30: 50, 31: 200}
    | {44: 20, 139: 10, 142: 30},
    ItemKind.CURE: dict.fromkeys((*range(14, 19), 23, 32, 38, *range(133, 138), 141), 0),
    ItemKind.REVIVE: {24: 1, 25: 2, 33: 2},
    ItemKind.ETHER: {34: 10, 35: _ALL, 138: 10},
    ItemKind.ELIXIR: {36: 10, 37: _ALL},
    ItemKind.BOOST: dict.fromkeys((GUARD_SPEC, *range(75, 80)), 1),
    ItemKind.VITAMIN: dict.fromkeys((*range(63, 68), 70), 0),
    ItemKind.CANDY: {68: 1},
    ItemKind.STONE: dict.fromkeys(range(93, 99), 0),
    ItemKind.MACHINE: dict.fromkeys(range(FIRST_MACHINE, FIRST_MACHINE + TMS + HMS), 0),
    ItemKind.REPEL: {86: 100, 83: 200, 84: 250},
    ItemKind.ROPE: {85: 0},
    ItemKind.BICYCLE: dict.fromkeys((259, 272, 360), 0),
    ItemKind.ROD: {number: rank for rank, number in enumerate(RODS, 1)},
    ItemKind.FLUTE: {350: 0},
    ItemKind.TREASURE: dict.fromkeys((103, 104, *range(106, 111)), 0),
}
"""Item numbers with their `Item.power`."""
_POWERS = {number: (kind, power) for kind, powers in _KINDS.items() for number, power in powers.items()}
_CURE_ALLS = (19, 23, 32, 38, 141)
_CURES = {
    Status.POISONED: (14, 135),
    Status.BURNED: (15, 136),
    Status.FROZEN: (16, 137),
    Status.ASLEEP: (17, 134, 350),
    Status.PARALYZED: (18, 133),
}
_BOOSTS = dict(enumerate((Stat.ATTACK, Stat.DEFENSE, Stat.SPEED, Stat.ACCURACY, Stat.SPECIAL), 75))


def read_items(rom: Rom, profile: Profile, machine_moves: Sequence[Move]) -> dict[Item, HeldEffect]:
    items, taught = {}, dict(enumerate(machine_moves, FIRST_MACHINE))
    for number, row in enumerate(rom.rows("14sHHBB4xBxB17x", profile.tables.items, profile.sizes.items)):
        name, own_number, price, effect, strength, important, pocket = row
        if own_number:  # the table has gaps
            kind, power = _POWERS.get(number, (ItemKind.OTHER, 0))
            item = Item(
                number,
                re.sub(r"^[TH]m(?=[\d ])", lambda short: short[0].upper(), tidy(decode(name))),
                price,
                kind,
                power,
                frozenset(status for status, cures in _CURES.items() if number in (*cures, *_CURE_ALLS)),
                _BOOSTS.get(number),
                taught.get(number),
                essential=bool(important) or profile.ids.pockets[pocket] == "key",
                pocket=profile.ids.pockets[pocket],
            )
            items[item] = HeldEffect(effect, strength)
    return items

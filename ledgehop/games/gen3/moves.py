"""The move table, and what Gen 3's effect numbers mean."""

from collections.abc import Collection
from dataclasses import replace
from enum import IntEnum
from typing import NamedTuple

from ledgehop.core.dex import Effect, Move, Reach, Stat, Status
from ledgehop.games.gen3.profile import Tables
from ledgehop.games.gen3.rom import Rom

TYPES = (
    "Normal", "Fighting", "Flying", "Poison", "Ground", "Rock", "Bug", "Ghost", "Steel", "???",
    "Fire", "Water", "Grass", "Electric", "Psychic", "Ice", "Dragon", "Dark",
)  # fmt: skip
SPECIAL_TYPES = frozenset(TYPES[TYPES.index("Fire") :])
STAGED_STATS = (Stat.ATTACK, Stat.DEFENSE, Stat.SPEED, Stat.SPECIAL, Stat.SPECIAL_DEFENSE, Stat.ACCURACY, Stat.EVASION)
"""In the game's order."""
STRUGGLE = 165


class EffectId(IntEnum):
    """The effect numbers that change how damage or accuracy is worked out."""

    DRAGON_RAGE = 41
    PSYWAVE = 88
    SNORE = 92
    FLAIL = 99
    FALSE_SWIPE = 101
    TRIPLE_KICK = 104
    RETURN = 121
    PRESENT = 122
    FRUSTRATION = 123
    MAGNITUDE = 126
    SONIC_BOOM = 130
    HIDDEN_POWER = 135
    FUTURE_SIGHT = 148
    SOLAR_BEAM = 151
    THUNDER = 152
    BEAT_UP = 154
    FAKE_OUT = 158
    SPIT_UP = 161
    FACADE = 169
    BRICK_BREAK = 186
    ENDEAVOR = 189
    ERUPTION = 190
    LOW_KICK = 196
    WEATHER_BALL = 203


class MoveDetails(NamedTuple):
    """What the rules need of a move, and nothing above them."""

    effect: int
    aims_at_foe: bool
    makes_contact: bool


_COUNT, _NAME_BYTES = 354, 13
_USER, _FOES_SIDE = 0x10, 0x40
_REACHES = {0x08: Reach.BOTH_FOES, 0x20: Reach.ALL_OTHERS}
_CONTACT = 0x01
_EFFECT_NUMBERS = {
    Effect.DRAIN: (3,), Effect.EXPLODE: (7,), Effect.DREAM_EATER: (8,), Effect.NEVER_MISS: (17, 78), Effect.BIDE: (26,),
    Effect.LOCK_IN: (27, 117, 159), Effect.MULTI_HIT: (29, 104), Effect.HEAL: (32, 37, 132, 133, 134, 157),
    Effect.ONE_HIT_KO: (38,), Effect.CHARGE: (39, 75, 145, 151, 170), Effect.HALVE_HP: (40,),
    Effect.FIXED_DAMAGE: (41, 87, 88, 130, 189), Effect.TWO_HITS: (44, 77), Effect.RECOIL: (48, 198),
    Effect.CONFUSE: (49, 76, 118, 166, 199), Effect.RECHARGE: (80,), Effect.SEED: (84,), Effect.COUNTER: (89, 144),
    Effect.VANISH: (155,), Effect.FORCE_OUT: (28,), Effect.PERISH: (114,),
}  # fmt: skip
"""Wrap and its like are plain attacks here: they no longer keep the target from moving. Nor does Rage lock in."""
_EFFECTS = {number: effect for effect, numbers in _EFFECT_NUMBERS.items() for number in numbers}
_AILMENT_NUMBERS = {
    Status.ASLEEP: (1,),
    Status.POISONED: (2, 33, 66, 77, 202, 209),
    Status.BURNED: (4, 125, 167, 200),
    Status.FROZEN: (5,),
    Status.PARALYZED: (6, 67, 152),
}
_AILMENTS = {number: status for status, numbers in _AILMENT_NUMBERS.items() for number in numbers}
_STAGES = {
    **{
        first + offset: (stat, stages)
        for first, stages in ((10, 1), (18, -1), (50, 2), (58, -2), (68, -1))
        for offset, stat in enumerate(STAGED_STATS)
    },
    108: (Stat.EVASION, 1),
    156: (Stat.DEFENSE, 1),
    # Of a move that changes two stats, the one that matters more.
    205: (Stat.ATTACK, -1),
    206: (Stat.DEFENSE, 1),
    208: (Stat.ATTACK, 1),
    211: (Stat.SPECIAL, 1),
    212: (Stat.ATTACK, 1),
}
SECOND_STATS = {
    205: Stat.DEFENSE,
    206: Stat.SPECIAL_DEFENSE,
    208: Stat.DEFENSE,
    211: Stat.SPECIAL_DEFENSE,
    212: Stat.SPEED,
}
"""By effect number. Each changes by as many stages as `Move.stat`."""
_HIGH_CRIT = (43, 75, 200, 209)
_FLINCHING = (31, 75, 92, 146, 150)


def read_moves(rom: Rom, tables: Tables, permanent: Collection[int]) -> dict[Move, MoveDetails]:
    moves = {}
    for number, row in enumerate(rom.rows("7BbB3x", tables.moves + 12, _COUNT), 1):
        effect, power, kind, accuracy, pp, chance, target, priority, flags = row
        move = Move(
            number,
            rom.name(tables.move_names + _NAME_BYTES * number, _NAME_BYTES),
            TYPES[kind],
            power,
            (accuracy or 100) / 100,
            pp,
            _EFFECTS.get(effect, Effect.NONE if power or effect in _AILMENTS or effect in _STAGES else Effect.OTHER),
            _AILMENTS.get(effect, Status.OK),
            chance=chance / 100 if power and chance else 1.0,
            priority=priority,
            high_crit=effect in _HIGH_CRIT,
            permanent=number in permanent,
            flinch=chance / 100 if effect in _FLINCHING else 0.0,
            reach=_REACHES.get(target, Reach.ONE),
        )
        if effect in _STAGES:
            move = replace(move, stat=_STAGES[effect][0], stages=_STAGES[effect][1])
        moves[move] = MoveDetails(effect, not target & (_USER | _FOES_SIDE), bool(flags & _CONTACT))
    return moves

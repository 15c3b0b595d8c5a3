"""Gen 1's rules with made-up creatures, and maps drawn in text, for tests that need no game."""

import json
from pathlib import Path
from types import SimpleNamespace

from ledgehop.core.battle import BattleKind, BattleState
from ledgehop.core.dex import Effect, Item, ItemKind, Move, Species, Stat, Stats, Status
from ledgehop.core.maps import Area, Direction, Exit, Habitat, Place, Terrain
from ledgehop.core.state import KnownMove, Pokemon
from ledgehop.games.gen1.rom import Rom
from ledgehop.games.gen1.rules import Gen1Rules
from ledgehop.games.gen1.variety import Gen1Variety

SMOGON = json.loads((Path(__file__).parent / "oracles" / "smogon_damage.json").read_text(encoding="utf-8"))

_TYPE_NAMES = {
    **dict(enumerate(["Normal", "Fighting", "Flying", "Poison", "Ground", "Rock", "Bird", "Bug", "Ghost"])),
    **dict(enumerate(["Fire", "Water", "Grass", "Electric", "Psychic", "Ice", "Dragon"], 0x14)),
}
_TYPE_NUMBERS = {name: number for number, name in _TYPE_NAMES.items()}

PLAIN_TRAINER, CAREFUL_TRAINER, CLEVER_TRAINER = 1, 2, 3
"""Picks moves at random; avoids needless ailments; weighs types too."""

TACKLE = Move(33, "Tackle", "Normal", 35, 0.95, 35)
BODY_SLAM = Move(34, "Body Slam", "Normal", 85, 1.0, 15, inflicts=Status.PARALYZED, chance=0.3)
QUICK_ATTACK = Move(98, "Quick Attack", "Normal", 40, 1.0, 30, priority=1)
SLASH = Move(163, "Slash", "Normal", 70, 1.0, 20, high_crit=True)
CUT = Move(15, "Cut", "Normal", 50, 0.95, 30, permanent=True)
EMBER = Move(52, "Ember", "Fire", 40, 1.0, 25, inflicts=Status.BURNED, chance=0.1)
WATER_GUN = Move(55, "Water Gun", "Water", 40, 1.0, 25)
SURF = Move(57, "Surf", "Water", 95, 1.0, 15, permanent=True)
THUNDERBOLT = Move(85, "Thunderbolt", "Electric", 95, 1.0, 15)
THUNDER = Move(87, "Thunder", "Electric", 120, 0.7, 10)
PSYCHIC = Move(94, "Psychic", "Psychic", 90, 1.0, 10, stat=Stat.SPECIAL, stages=-1, chance=1 / 3)
LICK = Move(122, "Lick", "Ghost", 20, 1.0, 30)
ABSORB = Move(71, "Absorb", "Grass", 20, 1.0, 20, Effect.DRAIN)
DIG = Move(91, "Dig", "Ground", 100, 1.0, 10, Effect.VANISH)
SKULL_BASH = Move(130, "Skull Bash", "Normal", 100, 1.0, 15, Effect.CHARGE)
TAKE_DOWN = Move(36, "Take Down", "Normal", 90, 0.85, 20, Effect.RECOIL)
THRASH = Move(37, "Thrash", "Normal", 90, 1.0, 20, Effect.LOCK_IN)
FURY_ATTACK = Move(31, "Fury Attack", "Normal", 15, 0.85, 20, Effect.MULTI_HIT)
SWIFT = Move(129, "Swift", "Normal", 60, 1.0, 20, Effect.NEVER_MISS)
WRAP = Move(35, "Wrap", "Normal", 15, 0.85, 20, Effect.TRAP)
HYPER_BEAM = Move(63, "Hyper Beam", "Normal", 150, 0.9, 5, Effect.RECHARGE)
SELFDESTRUCT = Move(120, "Selfdestruct", "Normal", 130, 1.0, 5, Effect.EXPLODE)
RAGE = Move(99, "Rage", "Normal", 20, 1.0, 20, Effect.RAGE)
BIDE = Move(117, "Bide", "Normal", 0, 1.0, 10, Effect.BIDE)
COUNTER = Move(68, "Counter", "Fighting", 1, 1.0, 20, Effect.COUNTER, priority=-1)
NIGHT_SHADE = Move(101, "Night Shade", "Ghost", 0, 1.0, 15, Effect.FIXED_DAMAGE)
DRAGON_RAGE = Move(82, "Dragon Rage", "Dragon", 1, 1.0, 10, Effect.FIXED_DAMAGE)
SUPER_FANG = Move(162, "Super Fang", "Normal", 1, 0.9, 10, Effect.HALVE_HP)
HORN_DRILL = Move(32, "Horn Drill", "Normal", 1, 0.3, 5, Effect.ONE_HIT_KO)
DREAM_EATER = Move(138, "Dream Eater", "Psychic", 100, 1.0, 15, Effect.DREAM_EATER)
GROWL = Move(45, "Growl", "Normal", 0, 1.0, 40, stat=Stat.ATTACK, stages=-1)
SAND_ATTACK = Move(28, "Sand-Attack", "Normal", 0, 1.0, 15, stat=Stat.ACCURACY, stages=-1)
SWORDS_DANCE = Move(14, "Swords Dance", "Normal", 0, 1.0, 30, stat=Stat.ATTACK, stages=2)
SLEEP_POWDER = Move(79, "Sleep Powder", "Grass", 0, 0.75, 15, inflicts=Status.ASLEEP)
POISON_POWDER = Move(77, "Poisonpowder", "Poison", 0, 0.75, 35, inflicts=Status.POISONED)
THUNDER_WAVE = Move(86, "Thunder Wave", "Electric", 0, 1.0, 20, inflicts=Status.PARALYZED)
LEECH_SEED = Move(73, "Leech Seed", "Grass", 0, 0.9, 10, Effect.SEED)
CONFUSE_RAY = Move(109, "Confuse Ray", "Ghost", 0, 1.0, 10, Effect.CONFUSE)
RECOVER = Move(105, "Recover", "Normal", 0, 1.0, 20, Effect.HEAL)
SPLASH = Move(150, "Splash", "Normal", 0, 1.0, 40, Effect.OTHER)
MOVES = [each for each in list(globals().values()) if isinstance(each, Move)]
STRUGGLE = Move(165, "Struggle", "Normal", 50, 1.0, 10, Effect.RECOIL)

_EVERY_AILMENT = frozenset(Status) - {Status.OK}
MASTER_BALL = Item(1, "Master Ball", 0, ItemKind.BALL, 4)
ULTRA_BALL = Item(2, "Ultra Ball", 1200, ItemKind.BALL, 3)
GREAT_BALL = Item(3, "Great Ball", 600, ItemKind.BALL, 2)
POKE_BALL = Item(4, "Poké Ball", 200, ItemKind.BALL, 1)
POTION = Item(0x14, "Potion", 300, ItemKind.POTION, 20)
SUPER_POTION = Item(0x13, "Super Potion", 700, ItemKind.POTION, 50)
FULL_RESTORE = Item(0x10, "Full Restore", 3000, ItemKind.POTION, 999, _EVERY_AILMENT)
ANTIDOTE = Item(0x0B, "Antidote", 100, ItemKind.CURE, cures=frozenset({Status.POISONED}))
FULL_HEAL = Item(0x34, "Full Heal", 600, ItemKind.CURE, cures=_EVERY_AILMENT)
FLUTE = Item(0x49, "Poké Flute", 0, ItemKind.FLUTE, cures=frozenset({Status.ASLEEP}), essential=True)
REVIVE = Item(0x35, "Revive", 1500, ItemKind.REVIVE, 1)
ETHER = Item(0x50, "Ether", 0, ItemKind.ETHER, 10)
ELIXIR = Item(0x52, "Elixer", 0, ItemKind.ELIXIR, 10)
X_ATTACK = Item(0x41, "X Attack", 500, ItemKind.BOOST, 1, stat=Stat.ATTACK)
X_SPECIAL = Item(0x44, "X Special", 350, ItemKind.BOOST, 1, stat=Stat.SPECIAL)
X_ACCURACY = Item(0x2E, "X Accuracy", 950, ItemKind.BOOST, 1, stat=Stat.ACCURACY)
NUGGET = Item(0x31, "Nugget", 10000, ItemKind.TREASURE)
ITEMS = [each for each in list(globals().values()) if isinstance(each, Item)]


def rules_with(chart):
    """From rows of attacking type, defending type and tenths."""
    rows = bytes(byte for row in chart for byte in (_TYPE_NUMBERS[row[0]], _TYPE_NUMBERS[row[1]], row[2])) + b"\xff"
    tables = SimpleNamespace(type_chart=0, trainer_move_choices=len(rows), trainer_class_count=3)
    by_id = SimpleNamespace(type=_TYPE_NAMES.__getitem__, moves={STRUGGLE.id: STRUGGLE})
    return Gen1Rules(Rom(rows + b"\0" + b"\1\0" + b"\1\3\0"), tables, by_id, Gen1Variety())


RULES = rules_with(SMOGON["chart"])


def species(*types, base=(70, 70, 70, 70, 70), catch_rate=120):
    types = types or ("Normal",)
    return Species(
        1, f"{'-'.join(types)} toy", types, Stats(*base, base[-1]), catch_rate, 100, ((1, TACKLE),), frozenset(), ()
    )


def pokemon(*moves, kind=None, level=30, hp=None, status=Status.OK, pp=None):
    """`kind` is a species or a type, and `pp` has one number a move."""
    kind = kind if isinstance(kind, Species) else species(kind or "Normal")
    stats, moves = RULES.typical(kind, level).stats, moves or (TACKLE,)
    known = tuple(map(KnownMove, moves, pp or [move.pp for move in moves]))
    return Pokemon(kind, level, stats.hp if hp is None else hp, stats, known, status)


def fighter(*moves, kind=None, level=30, hp=None, status=Status.OK, pp=None, **volatile):
    return RULES.enter(pokemon(*moves, kind=kind, level=level, hp=hp, status=status, pp=pp))._replace(**volatile)


def battle(me, foe, *, kind=BattleKind.TRAINER, bench=(), more_foes=(), later=(), bag=None, **rest):
    party = (Pokemon(me.species, me.level, me.hp, me.raw, me.moves, me.status), *bench)
    rest.setdefault("can_catch", kind in (BattleKind.WILD, BattleKind.SAFARI))
    rest.setdefault("trainer_class", PLAIN_TRAINER if kind is BattleKind.TRAINER else None)
    return BattleState(kind, RULES, me, 0, party, (foe, *more_foes), tuple(later), bag or {}, **rest)


_TERRAIN = {"#": Terrain.WALL, "v": Terrain.WALL, '"': Terrain.WILD, "~": Terrain.WATER, "=": Terrain.COUNTER}


def drawn(picture, **rest):
    """An area, and where each letter stands in it.

    `#` is a wall, `"` grass, `~` water, `=` a counter, `v` a ledge down and `D` a door. Anything else is floor.
    """
    rows = picture.split()
    marks = {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row)}
    area = Area(
        0,
        "toy",
        len(rows[0]),
        len(rows),
        bytes(_TERRAIN.get(mark, Terrain.FLOOR) for mark in marks.values()),
        leaps={((x, y - 1), Direction.DOWN): (x, y + 1) for (x, y), mark in marks.items() if mark == "v"},
        exits=tuple(Exit(cell, Place("elsewhere", 0, 0)) for cell, mark in marks.items() if mark == "D"),
        encounter_rates={Habitat.LAND: 0.1},
        **rest,
    )
    return area, {mark: cell for cell, mark in marks.items() if mark.isupper()}

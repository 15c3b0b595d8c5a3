"""Gen 3's damage formula, with the game's own order of rounding."""

from collections.abc import Sequence
from typing import NamedTuple

from ledgehop.core.battle import Fighter, Weather
from ledgehop.core.dex import Effect, Stat, Status
from ledgehop.games.gen3.items import CHOICE_BAND, HeldEffect
from ledgehop.games.gen3.moves import SPECIAL_TYPES, EffectId

STAGE_INDEX = {stat: index for index, stat in enumerate(Stat)}

_TYPE_BOOSTERS = {
    31: "Bug", 42: "Steel", 46: "Ground", 47: "Rock", 48: "Grass", 49: "Dark", 50: "Fighting", 51: "Electric",
    52: "Water", 53: "Flying", 54: "Poison", 55: "Ice", 56: "Ghost", 57: "Psychic", 58: "Fire", 59: "Dragon",
    60: "Normal",
}  # fmt: skip
_SPECIES_BOOSTERS = {
    (34, Stat.SPECIAL): (15, (380, 381)),
    (34, Stat.SPECIAL_DEFENSE): (15, (380, 381)),
    (35, Stat.SPECIAL): (20, (366,)),
    (36, Stat.SPECIAL_DEFENSE): (20, (366,)),
    (45, Stat.SPECIAL): (20, (25,)),
    (64, Stat.DEFENSE): (20, (132,)),
    (65, Stat.ATTACK): (20, (104, 105)),
}
"""For a held effect and a stat: the boost in tenths, and the Pokédex numbers that get it."""
_LOW_HP_BOOSTS = {"Overgrow": "Grass", "Blaze": "Fire", "Torrent": "Water", "Swarm": "Bug"}
_WEATHER_TENTHS = {
    (Weather.RAIN, "Fire"): 5,
    (Weather.RAIN, "Water"): 15,
    (Weather.SUN, "Fire"): 15,
    (Weather.SUN, "Water"): 5,
}


class Strike(NamedTuple):
    """A move as it is used just now."""

    power: int
    type: str
    effect: Effect = Effect.NONE
    effect_id: int = 0
    spread: bool = False
    doubled: bool = False
    typeless: bool = False


class Side(NamedTuple):
    fighter: Fighter
    held_effect: HeldEffect


def staged(value: int, stage: int) -> int:
    return value * (2 + max(stage, 0)) // (2 - min(stage, 0))


def badged(fighter: Fighter, stat: Stat, value: int) -> int:
    """One badge serves both special stats."""
    return value * 110 // 100 if (Stat.SPECIAL if stat is Stat.SPECIAL_DEFENSE else stat) in fighter.badged else value


def _species_boost(side: Side, stat: Stat, value: int) -> int:
    tenths, owners = _SPECIES_BOOSTERS.get((side.held_effect.effect, stat), (10, ()))
    return value * tenths // 10 if side.fighter.species.number in owners else value


def _attack(side: Side, defender: Fighter, strike: Strike, stat: Stat) -> int:
    fighter, held_effect = side
    ability, physical = fighter.traits.ability, stat is Stat.ATTACK
    value = fighter.raw.attack if physical else fighter.raw.special_attack
    if physical and ability in ("Huge Power", "Pure Power"):
        value *= 2
    value = badged(fighter, stat, value)
    if _TYPE_BOOSTERS.get(held_effect.effect) == strike.type:
        value = value * (100 + held_effect.strength) // 100
    if physical and held_effect.effect == CHOICE_BAND:
        value = value * 3 // 2
    value = _species_boost(side, stat, value)
    if defender.traits.ability == "Thick Fat" and strike.type in ("Fire", "Ice"):
        value //= 2
    if physical and (ability == "Hustle" or (ability == "Guts" and fighter.status is not Status.OK)):
        value = value * 3 // 2
    return value


def _defense(side: Side, strike: Strike, stat: Stat) -> int:
    fighter, physical = side.fighter, stat is Stat.DEFENSE
    value = badged(fighter, stat, fighter.raw.defense if physical else fighter.raw.special_defense)
    value = _species_boost(side, stat, value)
    if physical and fighter.traits.ability == "Marvel Scale" and fighter.status is not Status.OK:
        value = value * 3 // 2
    return value // 2 if strike.effect is Effect.EXPLODE else value


def damage(striker: Side, target: Side, strike: Strike, tenths: Sequence[int], *, critical: bool) -> int:
    """The highest roll. `tenths` are the type chart's matching rows, in its order."""
    attacker, defender = striker.fighter, target.fighter
    special = strike.type in SPECIAL_TYPES
    offence, defence = (Stat.SPECIAL, Stat.SPECIAL_DEFENSE) if special else (Stat.ATTACK, Stat.DEFENSE)
    up, down = attacker.stages[STAGE_INDEX[offence]], defender.stages[STAGE_INDEX[defence]]
    if critical:  # it ignores the stages that would weaken it
        up, down = max(up, 0), min(down, 0)
    power = strike.power
    if _LOW_HP_BOOSTS.get(attacker.traits.ability) == strike.type and attacker.hp <= attacker.max_hp // 3:
        power = power * 3 // 2
    value = staged(_attack(striker, defender, strike, offence), up) * power * (2 * attacker.level // 5 + 2)
    value = value // max(staged(_defense(target, strike, defence), down), 1) // 50

    if not special and attacker.status is Status.BURNED and attacker.traits.ability != "Guts":
        value //= 2
    screened = (Stat.SPECIAL if special else Stat.DEFENSE) in defender.screened
    if screened and not critical and strike.effect_id != EffectId.BRICK_BREAK:
        value = 2 * (value // 3) if defender.paired else value // 2
    if strike.spread and defender.paired:
        value //= 2
    if strike.effect_id == EffectId.SOLAR_BEAM and attacker.weather not in (Weather.CLEAR, Weather.SUN):
        value //= 2
    value = value * _WEATHER_TENTHS.get((attacker.weather, strike.type), 10) // 10 if special else max(value, 1)

    value = (value + 2) * (1 + critical) * (1 + strike.doubled)
    if strike.type in attacker.types and not strike.typeless:
        value = value * 15 // 10
    for factor in tenths:
        value = max(value * factor // 10, 1)
    return value

"""Gen 3's battle arithmetic: abilities, held items, weather and double battles."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from math import isqrt, prod

from ledgehop.core.battle import Fighter, Hit, Lure, Remedy, Temper, Weather
from ledgehop.core.dex import Effect, Item, ItemKind, Move, Species, Stat, Stats, Status
from ledgehop.core.state import Pokemon
from ledgehop.games.gen3 import abilities, items
from ledgehop.games.gen3.damage import STAGE_INDEX, Side, Strike, badged, damage, staged
from ledgehop.games.gen3.dex_by_id import DexById
from ledgehop.games.gen3.items import HeldEffect
from ledgehop.games.gen3.move_power import fixed_damage, strike_of
from ledgehop.games.gen3.moves import SECOND_STATS, SPECIAL_TYPES, STRUGGLE, TYPES, EffectId
from ledgehop.games.gen3.pokemon import new_pokemon
from ledgehop.games.gen3.profile import Tables
from ledgehop.games.gen3.rom import Rom
from ledgehop.games.gen3.variety import VARIETY

BADGED_STATS = {0: Stat.ATTACK, 2: Stat.SPEED, 4: Stat.DEFENSE, 6: Stat.SPECIAL}
"""By badge bit."""
NO_STAGES = (0,) * len(Stat)

_NOTHING = Hit(0.0, 0, 0, 0.0, 0, 0)
_CHART_ROWS = 112
_ACCURACY_PERCENT = (33, 36, 43, 50, 60, 75, 100, 133, 166, 200, 233, 266, 300)
_CRIT_CHANCES = (1 / 16, 1 / 8, 1 / 4, 1 / 3, 1 / 2)
_STRIKES = {Effect.MULTI_HIT: 3.0, Effect.TWO_HITS: 2.0}
_AVERAGE_IV, _CONFUSION_POWER = 15, 40
_BRIGHT_POWDER, _MACHO_BRACE, _SMOKE_BALL, _SCOPE_LENS = 22, 24, 37, 41
_CRIT_BOOSTERS = {(63, 113), (66, 83)}
"""Held effects, each with the Pokédex number that it serves."""
_SOUNDS = (45, 46, 47, 48, 103, 173, 253, 304, 319, 320)
_HEALING_BERRY, _LUM_BERRY, _LEFTOVERS = 1, 9, 43
_PINCH_BERRIES = range(10, 15)
"""The Figy Berry and its like, which heal a share of the bar."""
_CURING_BERRIES = {Status.PARALYZED: 2, Status.ASLEEP: 3, Status.POISONED: 4, Status.BURNED: 5, Status.FROZEN: 6}
_RAMPAGES = (37, 80, 200)
"""Thrash, Petal Dance and Outrage."""
_SLEEP_TURNS = 2.0
_UNRANKED = (Effect.EXPLODE, Effect.DREAM_EATER, Effect.CHARGE, Effect.RECHARGE)
"""A trainer who looks for the hardest hit neither counts these nor holds their damage against them."""
_ROAR_STAGE, _ROARED_AT = 3, frozenset(Stat) - {Stat.SPEED, Stat.ACCURACY}
"""Such a trainer uses Roar or Whirlwind only once one of these stats is so high."""
_BALL_TENTHS = {items.ULTRA_BALL: 20, items.GREAT_BALL: 15, items.SAFARI_BALL: 15}
_SAFARI_STEP = 1275
"""In hundredths. The Safari Zone rounds a catch rate down to a multiple of this."""
_LEAST_BAITED, _MOST_STEPS = 3, 20
_MOOD_TURNS, _LONGEST_MOOD = range(2, 7), 6
"""What bait or a rock adds, each as likely, and the most that it comes to."""
_TELEPORT = 153


def _ball_tenths(foe: Fighter, ball: Item) -> int:
    """A Dive Ball is better only under water, and no supported game has such a map."""
    match ball.id:
        case items.NET_BALL if not {"Water", "Bug"}.isdisjoint(foe.types):
            return 30
        case items.REPEAT_BALL if foe.caught_before:
            return 30
        case items.NEST_BALL:
            return max(40 - foe.level, 10)
        case items.TIMER_BALL:
            return min(10 + foe.turn, 40)
    return _BALL_TENTHS.get(ball.id, 10)


def _catch_chance(foe: Fighter, catch_rate: int, ball_tenths: int) -> float:
    odds = catch_rate * ball_tenths // 10 * (3 * foe.max_hp - 2 * foe.hp) // (3 * foe.max_hp)
    odds = odds * {Status.OK: 10, Status.ASLEEP: 20, Status.FROZEN: 20}.get(foe.status, 15) // 10
    if odds > 254:
        return 1.0
    return min(1048560 // isqrt(isqrt(16711680 // odds)) / 65536, 1.0) ** 4 if odds else 0.0


class Gen3Rules:
    variety = VARIETY

    def __init__(
        self, rom: Rom, tables: Tables, by_id: DexById, smart_classes: Collection[int], safari_urge: int | None = None
    ) -> None:
        self._safari_urge, self.lures = safari_urge, tuple(Lure) if safari_urge is None else ()
        rows = (row for row in rom.rows("3B", tables.type_chart, _CHART_ROWS) if row[0] < len(TYPES))
        self._chart = [(TYPES[attacking], TYPES[defending], tenths) for attacking, defending, tenths in rows]
        self._by_id, self._smart_classes = by_id, smart_classes
        self.types = tuple(kind for kind in TYPES if kind.isalpha())
        self.struggle = by_id.moves[STRUGGLE]
        self._tenths = lru_cache(maxsize=None)(self._look_up)

    def _look_up(self, move_type: str, types: tuple[str, ...]) -> tuple[int, ...]:
        return tuple(tenths for used, against, tenths in self._chart if used == move_type and against in types)

    def effectiveness(self, move_type: str, defender_types: Sequence[str]) -> float:
        return prod((tenths / 10 for tenths in self._tenths(move_type, tuple(defender_types))), start=1.0)

    def held_effect(self, fighter: Fighter) -> HeldEffect:
        return HeldEffect(0, 0) if fighter.traits.held is None else self._by_id.held_effects[fighter.traits.held]

    def hit(self, attacker: Fighter, defender: Fighter, move: Move) -> Hit:
        chance, ability = self._accuracy(attacker, defender, move), defender.traits.ability
        if ability == "Soundproof" and move.id in _SOUNDS:
            return _NOTHING
        if not move.power:
            return Hit(chance if self._takes_hold(defender, move) else 0.0, 0, 0, 0.0, 0, 0)
        strike = strike_of(self._by_id, attacker, defender, move)
        tenths = () if strike is None or strike.typeless else self._tenths(strike.type, defender.types)
        if strike is None or 0 in tenths or abilities.ABSORBS.get(ability) == strike.type:
            return _NOTHING
        if ability == "Wonder Guard" and not strike.typeless and prod(tenths) <= 10 ** len(tenths):
            return _NOTHING
        if (fixed := fixed_damage(attacker, defender, strike)) is not None:
            return Hit(chance, *fixed, 0.0, *fixed) if fixed[1] else _NOTHING

        sides = Side(attacker, self.held_effect(attacker)), Side(defender, self.held_effect(defender))
        rolls = []
        for critical in (False, True):
            high = damage(*sides, strike, tenths, critical=critical)
            rolls += [max(high * 85 // 100, 1), high]
        if strike.effect_id == EffectId.FALSE_SWIPE:
            rolls = [min(roll, defender.hp - 1) for roll in rolls]
        low, high, crit_low, crit_high = rolls
        crit_chance = self._crit_chance(attacker, defender, move)
        return Hit(chance, low, high, crit_chance, crit_low, crit_high, _STRIKES.get(move.effect, 1.0))

    def _crit_chance(self, attacker: Fighter, defender: Fighter, move: Move) -> float:
        if defender.traits.ability in ("Battle Armor", "Shell Armor"):
            return 0.0
        held = self.held_effect(attacker).effect
        stage = move.high_crit + (held == _SCOPE_LENS)
        stage += 2 * (attacker.focused + ((held, attacker.species.number) in _CRIT_BOOSTERS))
        return _CRIT_CHANCES[min(stage, len(_CRIT_CHANCES) - 1)]

    def _accuracy(self, attacker: Fighter, defender: Fighter, move: Move) -> float:
        details, weather = self._by_id.details[move], attacker.weather
        if not details.aims_at_foe or attacker.sure_hit:
            return 1.0
        if defender.vanished:
            return 0.0
        thunder = details.effect == EffectId.THUNDER
        if move.effect is Effect.NEVER_MISS or (thunder and weather is Weather.RAIN):
            return 1.0
        percent = 50 if thunder and weather is Weather.SUN else round(move.accuracy * 100)
        if move.effect is Effect.ONE_HIT_KO:
            return max(0, min(percent + attacker.level - defender.level - 1, 100)) / 100
        stage = attacker.stages[STAGE_INDEX[Stat.ACCURACY]] - defender.stages[STAGE_INDEX[Stat.EVASION]]
        held_effect = self.held_effect(defender)
        for factor, applies in (
            (_ACCURACY_PERCENT[6 + max(-6, min(6, stage))], True),
            (130, attacker.traits.ability == "Compoundeyes"),
            (80, defender.traits.ability == "Sand Veil" and weather is Weather.SANDSTORM),
            (80, attacker.traits.ability == "Hustle" and move.type not in SPECIAL_TYPES),
            (100 - held_effect.strength, held_effect.effect == _BRIGHT_POWDER),
        ):
            percent = percent * factor // 100 if applies else percent
        return min(percent, 100) / 100

    def _takes_hold(self, defender: Fighter, move: Move) -> bool:
        if move.effect is Effect.SEED:
            return not defender.seeded and "Grass" not in defender.types
        if move.effect is Effect.CONFUSE:
            return not defender.confused and defender.traits.ability != "Own Tempo"
        if move.stages < 0:
            return abilities.can_lose(defender, move.stat)
        if move.inflicts is Status.OK:
            return True
        unmoved = move.inflicts is Status.PARALYZED and 0 in self._tenths(move.type, defender.types)
        return not unmoved and abilities.can_get(defender, move.inflicts)

    def effect_chance(self, user: Fighter, target: Fighter, move: Move) -> float:
        if not self._takes_hold(target, move) or self._berry_cures(target, move.inflicts):
            return 0.0
        return self._side_effect_chance(user, target, move.chance) if move.power else 1.0

    @staticmethod
    def _side_effect_chance(user: Fighter, target: Fighter, chance: float) -> float:
        if target.traits.ability == "Shield Dust":
            return 0.0
        return min(2 * chance, 1.0) if user.traits.ability == "Serene Grace" else chance

    def flinch_chance(self, attacker: Fighter, defender: Fighter, move: Move) -> float:
        if defender.traits.ability == "Inner Focus":
            return 0.0
        return self._side_effect_chance(attacker, defender, move.flinch)

    def on_entry(self, newcomer: Fighter, opponent: Fighter) -> tuple[Fighter, Fighter]:
        ability = newcomer.traits.ability
        if ability == "Intimidate" and abilities.can_lose(opponent, Stat.ATTACK):
            return newcomer, self._shifted(opponent, Stat.ATTACK, -1)
        if ability == "Trace":
            return newcomer._replace(traits=newcomer.traits._replace(ability=opponent.traits.ability)), opponent
        if (sky := abilities.WEATHER_BRINGERS.get(ability)) is not None:
            return self.with_stats(newcomer._replace(weather=sky)), self.with_stats(opponent._replace(weather=sky))
        return newcomer, opponent

    def on_contact(self, attacker: Fighter, defender: Fighter, move: Move) -> Sequence[tuple[float, Fighter]]:
        if not self._by_id.details[move].makes_contact:
            return ()
        if defender.traits.ability == "Rough Skin":
            return [(1.0, attacker._replace(hp=max(attacker.hp - max(attacker.max_hp // 16, 1), 0)))]
        return [
            (chance, self._afflicted(attacker, ailment))
            for ailment, chance in abilities.CONTACT_AILMENTS.get(defender.traits.ability, {}).items()
            if abilities.can_get(attacker, ailment)
        ]

    def remedies(self, fighter: Fighter) -> Sequence[Remedy]:
        (effect, strength), full, remedies = self.held_effect(fighter), fighter.max_hp, []
        if effect == _HEALING_BERRY or effect in _PINCH_BERRIES:
            remedies.append(Remedy(full // 2 + 1, strength if effect == _HEALING_BERRY else full // strength))
        # A trainer heals below a quarter of the bar, or as soon as nothing of the potion would be wasted.
        potions = (item for item in fighter.traits.trainer_items if item.kind is ItemKind.POTION)
        return remedies + [Remedy(max(full // 4, full - item.power), item.power, item) for item in potions]

    def sleep_turns(self, sleeper: Fighter) -> float:
        return _SLEEP_TURNS / 2 if sleeper.traits.ability == "Early Bird" else _SLEEP_TURNS

    def rampage_turns(self, move: Move) -> int | None:
        return 2 if move.id in _RAMPAGES else None

    def _berry_cures(self, fighter: Fighter, ailment: Status) -> bool:
        return ailment is not Status.OK and self.held_effect(fighter).effect in (_LUM_BERRY, _CURING_BERRIES[ailment])

    def _afflicted(self, fighter: Fighter, ailment: Status) -> Fighter:
        """With the ailment, or else without the berry or the trainer's item that cures it at once."""
        traits = fighter.traits
        if self._berry_cures(fighter, ailment):
            return fighter._replace(traits=traits._replace(held=None))
        for at, item in enumerate(aid := traits.trainer_items):
            if item.kind is ItemKind.CURE and ailment in item.cures:
                return fighter._replace(traits=traits._replace(trainer_items=aid[:at] + aid[at + 1 :]))
        return self.with_stats(fighter._replace(status=ailment))

    def with_stats(self, fighter: Fighter) -> Fighter:
        """With `stats` brought up to date. Damage goes by the raw stats and the stages; these are for comparing."""
        raw, status = fighter.raw, fighter.status
        haste = 2 if abilities.QUICK_IN.get(fighter.traits.ability) is fighter.weather else 1
        stages = dict(zip(Stat, fighter.stages, strict=False))
        values = {
            Stat.ATTACK: raw.attack,
            Stat.DEFENSE: raw.defense,
            Stat.SPEED: raw.speed * haste,
            Stat.SPECIAL: raw.special_attack,
            Stat.SPECIAL_DEFENSE: raw.special_defense,
        }
        attack, defense, speed, *special = (
            badged(fighter, stat, staged(value, stages.get(stat, 0))) for stat, value in values.items()
        )
        speed = speed // (2 if self.held_effect(fighter).effect == _MACHO_BRACE else 1)
        speed = speed // (4 if status is Status.PARALYZED else 1)
        return fighter._replace(
            stats=Stats(raw.hp, attack // (1 + (status is Status.BURNED)), defense, speed, *special)
        )

    def _shifted(self, fighter: Fighter, stat: Stat, change: int) -> Fighter:
        stages, index = list(fighter.stages), STAGE_INDEX[stat]
        stages[index] = max(-6, min(6, stages[index] + change))
        return self.with_stats(fighter._replace(stages=tuple(stages)))

    def after(self, user: Fighter, target: Fighter, move: Move) -> tuple[Fighter, Fighter]:
        if move.stat is not None:
            for stat in filter(None, (move.stat, SECOND_STATS.get(self._by_id.details[move].effect))):
                if move.stages > 0:
                    user = self._shifted(user, stat, move.stages)
                elif abilities.can_lose(target, stat):
                    target = self._shifted(target, stat, move.stages)
            return user, target
        if not self._takes_hold(target, move):
            return user, target
        if move.inflicts is not Status.OK:
            return user, self._afflicted(target, move.inflicts)
        if move.effect is Effect.SEED:
            return user, target._replace(seeded=True)
        return user, target._replace(confused=True) if move.effect is Effect.CONFUSE else target

    def after_item(self, user: Fighter, item: Item) -> Fighter:
        if item.id == items.GUARD_SPEC:
            return user._replace(misted=True)
        if item.stat is not None:
            return self._shifted(user, item.stat, item.power)
        return self.with_stats(user._replace(status=Status.OK)) if user.status in item.cures else user

    def likely_moves(self, foe: Fighter, target: Fighter, trainer_class: int | None) -> Sequence[Move]:
        moves = [foe.moves[slot].move for slot in foe.usable]
        if trainer_class is None or not moves:
            return moves or [self.struggle]
        hits = {move: self.hit(foe, target, move) for move in moves}
        moves = [move for move in moves if hits[move].chance] or moves  # every trainer avoids what cannot work
        if trainer_class in self._smart_classes:
            ranked = [move for move in moves if move.power > 1 and move.effect not in _UNRANKED]
            hardest = max([hits[move].high for move in ranked], default=0)
            moves = [move for move in moves if move not in ranked or hits[move].high == hardest]
            if max(stage for stat, stage in zip(Stat, target.stages, strict=False) if stat in _ROARED_AT) < _ROAR_STAGE:
                moves = [move for move in moves if move.effect is not Effect.FORCE_OUT] or moves
        return moves

    def is_ruthless(self, trainer_class: int | None) -> bool:
        return trainer_class in self._smart_classes

    def loafs(self, fighter: Fighter) -> bool:
        return fighter.traits.ability == "Truant"

    def residual(self, fighter: Fighter) -> int:
        eighths = (fighter.status in (Status.POISONED, Status.BURNED)) + fighter.seeded
        sixteenths = abilities.hurt_by_weather(fighter) - (self.held_effect(fighter).effect == _LEFTOVERS)
        return eighths * max(fighter.max_hp // 8, 1) + sixteenths * max(fighter.max_hp // 16, 1)

    def self_hit(self, fighter: Fighter) -> int:
        side = Side(fighter._replace(screened=frozenset()), self.held_effect(fighter))
        return damage(side, side, Strike(_CONFUSION_POWER, "Normal", typeless=True), (), critical=False)

    def catch_chance(self, foe: Fighter, ball: Item) -> float:
        if ball.id == items.SAFARI_BALL:
            return self.safari_catch_chance(foe, foe.temper or self.calm(foe.species))
        if ball.id == items.MASTER_BALL:
            return 1.0
        return _catch_chance(foe, foe.species.catch_rate, _ball_tenths(foe, ball))

    def leaving_chance(self, foe: Fighter) -> float:
        def leaves(move: Move) -> bool:
            details = self._by_id.details.get(move)
            return move.effect in (Effect.FORCE_OUT, Effect.EXPLODE) or (
                details is not None and details.effect == _TELEPORT
            )

        return sum(leaves(foe.moves[slot].move) for slot in foe.usable) / max(len(foe.usable), 1)

    def calm(self, species: Species) -> Temper:
        return Temper(species.catch_rate * 100 // _SAFARI_STEP)

    def safari_catch_chance(self, foe: Fighter, temper: Temper) -> float:
        return _catch_chance(foe, temper.catch_rate * _SAFARI_STEP // 100, _BALL_TENTHS[items.SAFARI_BALL])

    def safari_turn(self, foe: Fighter, temper: Temper, lure: Lure | None) -> Sequence[tuple[float, Temper]]:
        if self._safari_urge is not None:
            return [(1 - self._safari_urge / _MOST_STEPS, temper)]
        rate, eating, angry = temper
        # The foe makes up its mind before the throw, so a lure tells only from the next turn on.
        urge = max(self._by_id.flee_rates.get(foe.species, 0) * 100 // _SAFARI_STEP, 2)
        urge = min(2 * urge, _MOST_STEPS) if angry else max(urge // 4, 1) if eating else urge
        thrown = [temper]
        if lure is Lure.BAIT:
            rate = max(rate // 2, _LEAST_BAITED)
            thrown = [Temper(rate, eating=min(eating + turns, _LONGEST_MOOD)) for turns in _MOOD_TURNS]
        elif lure is Lure.ROCK:
            rate = min(2 * rate, _MOST_STEPS)
            thrown = [Temper(rate, angry=min(angry + turns, _LONGEST_MOOD)) for turns in _MOOD_TURNS]
        return [((1 - urge / _MOST_STEPS) / len(thrown), each.a_turn_later(self.calm(foe.species))) for each in thrown]

    def escape_chance(self, runner: Fighter, foe: Fighter, attempts: int) -> float:
        if runner.traits.ability == "Run Away" or self.held_effect(runner).effect == _SMOKE_BALL:
            return 1.0
        if runner.cornered:
            return 0.0
        mine, theirs = runner.raw.speed, foe.raw.speed
        return 1.0 if mine >= theirs else (mine * 128 // theirs + 30 * attempts) % 256 / 256

    def enter(self, pokemon: Pokemon, badged: frozenset[Stat] = frozenset()) -> Fighter:
        fighter = Fighter(
            pokemon.species,
            pokemon.level,
            pokemon.hp,
            pokemon.stats,
            pokemon.stats,
            pokemon.species.types,
            pokemon.moves,
            pokemon.status,
            NO_STAGES,
            badged,
            obedient=pokemon.obedient,
            traits=pokemon.traits,
            ivs=pokemon.ivs,
        )
        return self.with_stats(fighter)

    def typical(self, species: Species, level: int) -> Pokemon:
        return new_pokemon(species, level, _AVERAGE_IV)

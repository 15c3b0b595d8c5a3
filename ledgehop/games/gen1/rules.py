"""Gen 1's battle arithmetic, quirks included."""

from collections.abc import Sequence
from functools import lru_cache

from ledgehop.core.battle import Fighter, Hit, Lure, Remedy, Temper
from ledgehop.core.dex import Effect, Item, Move, Species, Stat, Stats, Status
from ledgehop.core.state import KnownMove, Pokemon
from ledgehop.games.gen1 import items
from ledgehop.games.gen1.dex_by_id import DexById
from ledgehop.games.gen1.profile import Tables
from ledgehop.games.gen1.rom import Rom
from ledgehop.games.gen1.stats import with_one_special
from ledgehop.games.gen1.variety import Gen1Variety

BADGED_STATS = {0: Stat.ATTACK, 2: Stat.DEFENSE, 4: Stat.SPEED, 6: Stat.SPECIAL}
"""By badge bit."""

_FIRST_SPECIAL_TYPE = 0x14
_GROUND, _POISON, _ELECTRIC, _GRASS = 0x04, 0x03, 0x17, 0x16
_STAGE_PERCENT = (25, 28, 33, 40, 50, 66, 100, 150, 200, 250, 300, 350, 400)
_STAGE_INDEX = {stat: index for index, stat in enumerate(Stat)}
_FIXED_DAMAGE = {49: 20, 82: 40}
_PSYWAVE = 149
_CONFUSION_POWER = 40
_STRIKES = {Effect.MULTI_HIT: 3.0, Effect.TWO_HITS: 2.0}
_TRAINER_IVS = with_one_special(hp=8, attack=9, defense=8, speed=8, special=8)
_AVOIDS_NEEDLESS_AILMENTS, _WEIGHS_TYPES = 1, 3
_NOTHING = Hit(0.0, 0, 0, 0.0, 0, 0)
_FOES_LOWERING_CHANCE = 0.75
"""A foe's attempt to lower a stat fails one time in four, before any other roll."""
_SLEEP_TURNS = 2.5
_WAYS_OUT = (18, 46, 100)
"""Whirlwind, Roar and Teleport."""
_MOOD_TURNS = range(1, 6)
"""What bait or a rock adds, each as likely."""


@lru_cache(maxsize=8192)
def damage(level: int, power: int, attack: int, defense: int, halved: bool, stab: bool, tenths: tuple[int, ...]) -> int:
    """The highest roll."""
    if attack > 255 or defense > 255:
        attack, defense = max(attack // 4 % 256, 1), max(defense // 4 % 256, 1)
    if halved:
        defense = max(defense // 2, 1)
    value = min((2 * level // 5 + 2) * power * attack // defense // 50, 997) + 2
    if stab:
        value += value // 2
    for factor in tenths:
        value = value * factor // 10
    return value


def _lowest_roll(highest: int) -> int:
    return highest if highest < 2 else highest * 217 // 255


def _badge_boost(stats: Stats, badged: frozenset[Stat]) -> Stats:
    boosted = (min(value + value // 8, 999) if stat in badged else value for stat, value in zip(Stat, stats[1:5]))  # noqa: B905
    return with_one_special(stats.hp, *boosted)


def _with_ailment(stats: Stats, status: Status) -> Stats:
    if status is Status.PARALYZED:
        return stats._replace(speed=max(stats.speed // 4, 1))
    if status is Status.BURNED:
        return stats._replace(attack=max(stats.attack // 2, 1))
    return stats


def _staged(fighter: Fighter, stat: Stat, change: int) -> Fighter:
    index = _STAGE_INDEX[stat]
    stage = max(-6, min(6, fighter.stages[index] + change))
    if stage == fighter.stages[index]:
        return fighter
    stats = list(fighter.stats[:5])
    if stat not in (Stat.ACCURACY, Stat.EVASION):
        stats[index + 1] = max(1, min(fighter.raw[index + 1] * _STAGE_PERCENT[stage + 6] // 100, 999))
    stages = (*fighter.stages[:index], stage, *fighter.stages[index + 1 :])
    # Any stage change applies every badge boost once more.
    return fighter._replace(stats=_badge_boost(with_one_special(*stats), fighter.badged), stages=stages)


def _catch_chance(foe: Fighter, ball_id: int, catch_rate: int) -> float:
    rolls = {items.POKE_BALL: 256, items.GREAT_BALL: 201}.get(ball_id, 151)
    sure = {Status.OK: 0, Status.ASLEEP: 25, Status.FROZEN: 25}.get(foe.status, 12)
    weakness = foe.max_hp * 255 // (8 if ball_id == items.GREAT_BALL else 12) // max(foe.hp // 4, 1)
    held = min(catch_rate + 1, rolls - sure) * min(weakness + 1, 256) / 256
    return (sure + held) / rolls


def _safari_flight(foe: Fighter, temper: Temper) -> float:
    urge = 2 * (foe.stats.speed % 256)
    if urge > 255:
        return 1.0
    return (urge // 4 if temper.eating else min(2 * urge, 255) if temper.angry else urge) / 256


class Gen1Rules:
    lures = tuple(Lure)

    def __init__(self, rom: Rom, tables: Tables, by_id: DexById, variety: Gen1Variety) -> None:
        self.variety = variety
        rows = rom.rows(tables.type_chart, 3)
        self._chart = [(by_id.type(attacking), by_id.type(defending), tenths) for attacking, defending, tenths in rows]
        numbers = sorted({0, *(number for row in rows for number in row[:2])})
        self.types = tuple(map(by_id.type, numbers))
        self._special = {by_id.type(number) for number in numbers if number >= _FIRST_SPECIAL_TYPE}
        self._type = {number: by_id.type(number) for number in numbers}
        self.struggle = by_id.moves[max(by_id.moves)]
        choices = rom.data[tables.trainer_move_choices :][: 8 * tables.trainer_class_count].split(b"\0")
        self._move_choices = dict(enumerate(choices[: tables.trainer_class_count], 1))
        self._tenths = lru_cache(maxsize=None)(self._look_up)

    def _look_up(self, move_type: str, types: tuple[str, ...]) -> tuple[int, ...]:
        """In the chart's order, since each step rounds."""
        return tuple(
            tenths for attacking, defending, tenths in self._chart if attacking == move_type and defending in types
        )

    def effectiveness(self, move_type: str, defender_types: Sequence[str]) -> float:
        product = 1.0
        for tenths in self._tenths(move_type, tuple(defender_types)):
            product *= tenths / 10
        return product

    def hit(self, attacker: Fighter, defender: Fighter, move: Move) -> Hit:
        chance = self._accuracy(attacker, defender, move)
        effect = move.effect
        if effect is Effect.FIXED_DAMAGE:  # these ignore the type chart, so Night Shade hits Normal types
            amount = _FIXED_DAMAGE.get(move.id, attacker.level)
            low, high = (1, amount * 3 // 2 - 1) if move.id == _PSYWAVE else (amount, amount)
            return Hit(chance, low, high, 0.0, low, high)
        if effect is Effect.HALVE_HP:
            half = max(defender.hp // 2, 1)
            return Hit(chance, half, half, 0.0, half, half)
        if not move.power:
            chance *= _FOES_LOWERING_CHANCE if attacker.hostile and move.stages < 0 else 1.0
            return Hit(chance if self._can_afflict(defender, move) else 0.0, 0, 0, 0.0, 0, 0)
        tenths = self._tenths(move.type, defender.types)
        if 0 in tenths or effect is Effect.COUNTER:
            return _NOTHING
        if effect is Effect.DREAM_EATER and defender.status is not Status.ASLEEP:
            return _NOTHING
        if effect is Effect.ONE_HIT_KO:
            full = defender.max_hp
            return (
                Hit(chance, full, full, 0.0, full, full) if attacker.stats.speed >= defender.stats.speed else _NOTHING
            )

        special = move.type in self._special
        attack, defense = (4, 5) if special else (1, 2)
        screen = 2 if (Stat.SPECIAL if special else Stat.DEFENSE) in defender.screened else 1
        rest = effect is Effect.EXPLODE, move.type in attacker.types, tenths
        high = damage(attacker.level, move.power, attacker.stats[attack], defender.stats[defense] * screen, *rest)
        # A critical hit doubles the level and ignores stages, badges, burns and screens.
        critical = damage(2 * attacker.level, move.power, attacker.raw[attack], defender.raw[defense], *rest)
        crit_chance = self._crit_chance(attacker, move)
        return Hit(
            chance, _lowest_roll(high), high, crit_chance, _lowest_roll(critical), critical, _STRIKES.get(effect, 1.0)
        )

    @staticmethod
    def _crit_chance(attacker: Fighter, move: Move) -> float:
        threshold = attacker.species.base.speed // 2
        threshold = threshold // 2 if attacker.focused else min(threshold * 2, 255)  # Focus Energy backfires
        return (min(threshold * 4, 255) if move.high_crit else threshold // 2) / 256

    @staticmethod
    def _accuracy(attacker: Fighter, defender: Fighter, move: Move) -> float:
        if move.effect in (Effect.NEVER_MISS, Effect.HEAL) or (move.stages > 0 and not move.power):
            return 1.0
        if defender.vanished:
            return 0.0
        if attacker.sure_hit:
            return 1.0
        threshold = max(round(move.accuracy * 255) * _STAGE_PERCENT[6 + attacker.stages[4]] // 100, 1)
        threshold = max(threshold * _STAGE_PERCENT[6 - defender.stages[5]] // 100, 1)
        return min(threshold, 255) / 256

    def _can_afflict(self, defender: Fighter, move: Move) -> bool:
        if move.effect is Effect.SEED:
            return not defender.seeded and self._type.get(_GRASS) not in defender.types
        if move.effect is Effect.CONFUSE:
            return not defender.confused
        if move.inflicts is Status.OK:
            return True
        if move.inflicts is Status.POISONED and self._type.get(_POISON) in defender.types:
            return False
        if move.power:  # so Body Slam paralyses no Normal type; poison has only the rule above
            own_type = move.type in defender.types and move.inflicts is not Status.POISONED
            return defender.status is Status.OK and not own_type
        grounded = move.type == self._type.get(_ELECTRIC) and self._type.get(_GROUND) in defender.types
        return defender.status is Status.OK and not grounded

    def effect_chance(self, user: Fighter, target: Fighter, move: Move) -> float:
        if not self._can_afflict(target, move):
            return 0.0
        return move.chance * (_FOES_LOWERING_CHANCE if user.hostile and move.power and move.stages < 0 else 1.0)

    def flinch_chance(self, attacker: Fighter, defender: Fighter, move: Move) -> float:
        return move.flinch

    def on_entry(self, newcomer: Fighter, opponent: Fighter) -> tuple[Fighter, Fighter]:
        return newcomer, opponent

    def on_contact(self, attacker: Fighter, defender: Fighter, move: Move) -> Sequence[tuple[float, Fighter]]:
        return ()

    def remedies(self, fighter: Fighter) -> Sequence[Remedy]:
        return ()

    def sleep_turns(self, sleeper: Fighter) -> float:
        return _SLEEP_TURNS

    def rampage_turns(self, move: Move) -> int | None:
        return 3 if move.effect is Effect.LOCK_IN else None

    def after(self, user: Fighter, target: Fighter, move: Move) -> tuple[Fighter, Fighter]:
        if move.stat is not None:
            before = user, target
            if move.stages > 0:
                user = _staged(user, move.stat, move.stages)
            else:
                target = _staged(target, move.stat, move.stages)
            if (user, target) == before:
                return before
            # Any stage change applies paralysis or a burn once more to the side that did not move.
            return user, target._replace(stats=_with_ailment(target.stats, target.status))
        if move.inflicts is not Status.OK and self._can_afflict(target, move):
            return user, target._replace(status=move.inflicts, stats=_with_ailment(target.stats, move.inflicts))
        if move.effect is Effect.SEED:
            return user, target._replace(seeded=True)
        return user, target._replace(confused=True) if move.effect is Effect.CONFUSE else target

    def after_item(self, user: Fighter, item: Item) -> Fighter:
        if item.stat is Stat.ACCURACY:
            return user._replace(sure_hit=True)
        if item.stat is not None:
            return _staged(user, item.stat, item.power)
        if user.status in item.cures:  # a cure also resets the stats, though not the stage counters
            return user._replace(status=Status.OK, stats=user.raw)
        return user

    def likely_moves(self, foe: Fighter, target: Fighter, trainer_class: int | None) -> Sequence[Move]:
        moves = [move for move, _ in foe.moves if move is not foe.disabled]  # foes never run out of PP
        habits = self._move_choices.get(trainer_class or 0, b"")
        if not habits or not moves:
            return moves or [self.struggle]

        def reluctance(move: Move) -> int:
            score = 0
            if _AVOIDS_NEEDLESS_AILMENTS in habits and target.status is not Status.OK:
                score += 5 * (not move.power and move.inflicts is not Status.OK)
            if _WEIGHS_TYPES in habits:  # only by the chart's first matching row, and for harmless moves too
                tenths = (*self._tenths(move.type, target.types), 10)[0]
                has_other = any(other.power and other.type != move.type for other in moves)
                score += -1 if tenths > 10 else tenths < 10 and has_other
            return score

        scores = [reluctance(move) for move in moves]
        return [move for move, score in zip(moves, scores, strict=True) if score == min(scores)]

    def is_ruthless(self, trainer_class: int | None) -> bool:
        return False

    def loafs(self, fighter: Fighter) -> bool:
        return False

    def residual(self, fighter: Fighter) -> int:
        return max(fighter.max_hp // 16, 1) * ((fighter.status in (Status.POISONED, Status.BURNED)) + fighter.seeded)

    def self_hit(self, fighter: Fighter) -> int:
        return damage(fighter.level, _CONFUSION_POWER, fighter.stats.attack, fighter.stats.defense, False, False, ())

    def catch_chance(self, foe: Fighter, ball: Item) -> float:
        return 1.0 if ball.id == items.MASTER_BALL else _catch_chance(foe, ball.id, foe.species.catch_rate)

    def leaving_chance(self, foe: Fighter) -> float:
        leaving = [move.id in _WAYS_OUT or move.effect is Effect.EXPLODE for move, _ in foe.moves]
        return sum(leaving) / max(len(leaving), 1)

    def calm(self, species: Species) -> Temper:
        return Temper(species.catch_rate)

    def safari_catch_chance(self, foe: Fighter, temper: Temper) -> float:
        return _catch_chance(foe, items.SAFARI_BALL, temper.catch_rate)

    def safari_turn(self, foe: Fighter, temper: Temper, lure: Lure | None) -> Sequence[tuple[float, Temper]]:
        rate, eating, angry = temper
        thrown = [temper]
        if lure is Lure.BAIT:
            thrown = [Temper(rate // 2, eating=eating + turns) for turns in _MOOD_TURNS]
        elif lure is Lure.ROCK:
            thrown = [Temper(min(2 * rate, 255), angry=angry + turns) for turns in _MOOD_TURNS]
        # The mood wears off before the foe thinks of fleeing.
        later = (each.a_turn_later(self.calm(foe.species)) for each in thrown)
        return [((1 - _safari_flight(foe, each)) / len(thrown), each) for each in later]

    def escape_chance(self, runner: Fighter, foe: Fighter, attempts: int) -> float:
        divisor = foe.stats.speed // 4 % 256
        if runner.stats.speed >= foe.stats.speed or not divisor:
            return 1.0
        return min(runner.stats.speed * 32 // divisor + 30 * attempts + 1, 256) / 256

    def enter(self, pokemon: Pokemon, badged: frozenset[Stat] = frozenset()) -> Fighter:
        stats = _with_ailment(pokemon.stats, pokemon.status)
        return Fighter(
            pokemon.species,
            pokemon.level,
            pokemon.hp,
            _badge_boost(stats, badged) if badged else stats,
            pokemon.stats,
            pokemon.species.types,
            pokemon.moves,
            pokemon.status,
            badged=badged,
            obedient=pokemon.obedient,
            ivs=pokemon.ivs,
        )

    def typical(self, species: Species, level: int) -> Pokemon:
        hp, *others = ((base + iv) * 2 * level // 100 for base, iv in zip(species.base, _TRAINER_IVS, strict=True))
        stats = Stats(hp + level + 10, *(value + 5 for value in others))
        moves: list[Move] = []
        for learnt_at, move in species.learnset:
            if learnt_at <= level and move not in moves:
                moves = [*moves[-3:], move]
        return Pokemon(
            species, level, stats.hp, stats, tuple(KnownMove(move, move.pp) for move in moves), ivs=_TRAINER_IVS
        )

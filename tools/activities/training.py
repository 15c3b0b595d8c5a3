"""Gaining experience, from trainers who are still to be beaten and from wild Pokémon."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import cache, partial

from ledgehop.core.dex import Status
from ledgehop.core.errors import Blackout, GoalFailed, Impossible
from ledgehop.core.maps import Area, Thing
from ledgehop.core.names import Name, title
from ledgehop.core.state import Pokemon
from ledgehop.tools.activities.catching import (
    HuntingGround,
    best_ground,
    can_cure_poison,
    hunting_grounds,
    meet_wild,
    stock_antidotes,
)
from ledgehop.tools.activities.exp_rates import LEAST_RATE, ExpRates, is_alone, partners_of
from ledgehop.tools.activities.prize_money import best_trainer
from ledgehop.tools.autobattle.trainees import exp_from_trainer
from ledgehop.tools.dialogue.context import MissionContext
from ledgehop.tools.dialogue.loop import back_out, settle
from ledgehop.tools.dialogue.policy import Policy
from ledgehop.tools.menus.medicine import cure, low_on_pp
from ledgehop.tools.menus.party import leading, slot_of
from ledgehop.tools.navigation.chances import chance_on_the_way, fighters_chance, is_carefree, safe_chance
from ledgehop.tools.navigation.level_caps import CapsAhead
from ledgehop.tools.navigation.lineup import bench_for
from ledgehop.tools.navigation.safe_travel import go, heal, rest_before_leaving, talk_to
from ledgehop.tools.pathfinding.destinations import Destination
from ledgehop.tools.pathfinding.router import NoRoute

__all__ = ["NoProgress", "exp_rate", "fight_with_trainee", "offer_switches", "train"]

_TRAINER_TRIP_FRAMES = 5000
_MOST_FRUITLESS_BATTLES = 40
_TOO_HURT_TO_FIGHT = 0.6
"""A lone Pokémon that has just run away with less of its HP would only run again, and may not get away."""
_LEAST_CHANCE = 0.8
"""Of getting past the trainers on the way, where no ground is safe to reach."""


class NoProgress(GoalFailed):
    """The lead wins no battle where it is trained."""


def train(
    ctx: MissionContext,
    done: Callable[[], bool],
    area: Area | None = None,
    *,
    heal_threshold: float = 0.4,
    heal_city: Name | None = None,
    policy: Policy | None = None,
    to_level: int | None = None,
) -> None:
    """Battle until `done`, with the lead getting experience from every foe. Without an area, wherever pays best.

    `to_level` says how far that is likely to go, and so how long a way is worth while.
    """
    wary = ctx.router.keeping_clear_of_ambushes(_dread(ctx)) if area is None else nullcontext()
    with ctx.using(policy), ctx.training(), ctx.intending(lead_chosen=True), wary:
        _train(ctx, done, area, heal_threshold, heal_city, to_level)


def fight_with_trainee(ctx: MissionContext, trainer: Thing, species: Name) -> None:
    """Beat a trainer, and show a member to each foe that the others can afford it against."""
    go(ctx, Destination.thing(trainer), until=trainer.beaten)
    slot = slot_of(ctx, species)
    _require_trainable(ctx, ctx.game.party()[slot])
    with leading(ctx, slot), ctx.intending(fight_wild=True, trainee_named=True):
        offer_switches(ctx, shift=True)
        try:
            talk_to(ctx, trainer, until=trainer.beaten)
        except Blackout:
            back_out(ctx)
            offer_switches(ctx, shift=False)
            raise
        offer_switches(ctx, shift=False)


def _require_trainable(ctx: MissionContext, pokemon: Pokemon) -> None:
    if not pokemon.playable:
        raise Impossible(f"{pokemon.species.name} cannot be trained")
    if rule := ctx.rulebook.rule_against_fighter(pokemon):
        raise Impossible(f"{pokemon.species.name} cannot be trained, since {rule} does not let it fight")


def offer_switches(ctx: MissionContext, *, shift: bool) -> None:
    """Set the battle style."""
    ctx.game.hurry(shift=shift)
    settle(ctx)


def exp_rate(ctx: MissionContext, slot: int) -> float:
    """The experience a frame that a member would get on the best ground within reach. With none, next to nothing."""
    game, frames_to, rates = ctx.game, ctx.router.survey(), ExpRates(ctx, slot)
    usable = (each for each in _grounds(ctx, None) if each.area.wild_needs is None or each.area.wild_needs.holds(game))
    ranked = sorted(usable, key=rates.on, reverse=True)
    return next((rates.on(each) for each in ranked if frames_to(each.destination()) is not None), LEAST_RATE)


def _dread(ctx: MissionContext) -> Callable[[Thing], bool]:
    """Whether a trainer may well win. One who no longer does is worth passing, for all who stand behind.

    After a blackout, the estimate is not trusted.
    """
    needed = _LEAST_CHANCE if is_carefree(ctx) else safe_chance(ctx)

    @cache
    def at_level(trainer: Thing, _level: int) -> bool:
        return bool(ctx.progress.losses) or fighters_chance(ctx, trainer, rested=True) < needed

    return lambda trainer: at_level(trainer, ctx.game.party()[0].level)


def _train(
    ctx: MissionContext,
    done: Callable[[], bool],
    area: Area | None,
    heal_threshold: float,
    heal_city: Name | None,
    to_level: int | None,
) -> None:
    game = ctx.game
    ground, destination, chosen_at, fruitless, had_cure = None, None, 0, 0, False
    while not done():
        lead = game.party()[0]
        bench_for(ctx, None)
        _require_trainable(ctx, lead)
        if lead.level >= game.limits.level:
            raise Impossible(f"{lead.species.name} is at the highest level, and that is not enough")
        wary = ctx.rulebook.faints_are_final or (fruitless and is_alone(ctx))
        threshold = max(heal_threshold, _TOO_HURT_TO_FIGHT) if wary else heal_threshold
        if _needs_rest(ctx, threshold):
            cure(ctx)
            if _needs_rest(ctx, threshold):
                heal(ctx, heal_city)
            continue
        if ground is None or destination is None or lead.level >= chosen_at + 3 or (had_cure and _poison_kills(ctx)):
            if heal_city is None:
                rest_before_leaving(ctx)
            ground, chosen_at = _training_ground(ctx, area, to_level), lead.level
            stock_antidotes(ctx, ground)
            had_cure = not _poison_kills(ctx)
            if not had_cure:
                ground = _training_ground(ctx, area, to_level, shun_poison=True)
            destination, trainers_left = ground.destination(), area is None
        trainer = _better_trainer(ctx, ground, to_level, shun_poison=not had_cure) if trainers_left else None
        with ctx.intending(fight_wild=True):
            if trainer is not None:
                talk_to(ctx, trainer, until=trainer.beaten)
            else:
                trainers_left = False
                meet_wild(ctx, ground, partial(go, ctx, destination))
        if game.party()[0].level > lead.level:  # more of them may be safe now
            trainers_left = area is None
        fruitless = fruitless + 1 if game.party()[0].exp == lead.exp else 0
        if fruitless > _MOST_FRUITLESS_BATTLES:
            raise NoProgress(f"{lead.species.name} gains no experience in {title(ground.area.name)}")


def _needs_rest(ctx: MissionContext, threshold: float) -> bool:
    """The lead is worn, or half of those who fight for it are."""
    party = ctx.game.party()
    worn = [_worn(party[slot], threshold) for slot in partners_of(ctx, 0)]
    return _worn(party[0], threshold) or (any(worn) and 2 * sum(worn) >= len(worn))


def _worn(pokemon: Pokemon, threshold: float) -> bool:
    ailing = pokemon.status in (Status.POISONED, Status.FROZEN)
    return pokemon.health < threshold or not pokemon.hp or ailing or low_on_pp(pokemon, 2)


def _poison_kills(ctx: MissionContext) -> bool:
    """Whether being poisoned would mean a race to a healer, with a blackout for losing it."""
    return (is_alone(ctx) or ctx.rulebook.faints_are_final) and not can_cure_poison(ctx)


def _better_trainer(
    ctx: MissionContext, ground: HuntingGround, to_level: int | None, *, shun_poison: bool
) -> Thing | None:
    """A lead who makes way gets half of the first foe and none of the others, which is not worth the walk."""
    if 0 not in ctx.fighters():
        return None
    lead, rate = ctx.game.party()[0], ExpRates(ctx, 0, shun_poison=shun_poison).on(ground)
    nearly_there = to_level is not None and (lead.species.growth[to_level] - lead.exp) / rate < _TRAINER_TRIP_FRAMES
    if nearly_there or (trainer := best_trainer(ctx, rate)) is None:
        return None
    return trainer if CapsAhead(ctx).has_room(lead, exp_from_trainer(ctx.game.team(trainer))) else None


def _grounds(ctx: MissionContext, area: Area | None) -> list[HuntingGround]:
    grounds = hunting_grounds(ctx, None if area is None else [area])
    return [ground for ground in grounds if ground.rod is None and not ground.area.safari]


def _training_ground(
    ctx: MissionContext, area: Area | None, to_level: int | None, *, shun_poison: bool = False
) -> HuntingGround:
    if not (grounds := _grounds(ctx, area)):
        raise Impossible(f"no wild Pokémon can be fought in {title(area.name) if area else 'this game'}")
    lead, rates = ctx.game.party()[0], ExpRates(ctx, 0, shun_poison=shun_poison)
    a_few_levels = (lead.level + 3) ** 3 - lead.level**3
    wanted = a_few_levels if to_level is None else lead.species.exp_between(lead.level, to_level)

    def frames_there(ground: HuntingGround) -> float:
        return wanted / rates.on(ground)

    if is_carefree(ctx) or area is not None:
        return best_ground(ctx, grounds, frames_there)
    return _safe_ground(ctx, grounds, frames_there)


def _safe_ground(
    ctx: MissionContext, grounds: list[HuntingGround], frames_there: Callable[[HuntingGround], float]
) -> HuntingGround:
    """The best one that does not lie behind a trainer who may well win."""
    chances: dict[HuntingGround, float] = {}
    while others := [ground for ground in grounds if ground not in chances]:
        try:
            ground = best_ground(ctx, others, frames_there)
        except NoRoute:
            if not chances:
                raise
            break
        if chances and ctx.router.plan(ground.destination()) is None:
            break
        chances[ground] = chance_on_the_way(ctx, ground.destination())
        if chances[ground] >= safe_chance(ctx):
            return ground
    safest = max(chances, key=chances.__getitem__)
    if chances[safest] < _LEAST_CHANCE:
        trainers = ", ".join(map(str, ctx.router.challengers(safest.destination())))
        raise Impossible(f"every place to train lies behind trainers who may well win, such as {trainers}")
    return safest

"""Where faints are final: what a death costs, and a last look at any order that would risk one."""

from collections.abc import Iterator
from math import prod

from ledgehop.core.battle import BattleKind, BattleState, Fight, Order, Purpose, Run, Switch, UseItem
from ledgehop.core.dex import ItemKind
from ledgehop.tools.autobattle.catching import throwable
from ledgehop.tools.autobattle.forecast import fighting_slots, potions_in
from ledgehop.tools.autobattle.matchup import knockout_chance, matchup, readiness

__all__ = ["LOST_RUN_FRAMES", "cautious_order", "death_frames", "entry_risk"]

LOST_RUN_FRAMES = 400_000
"""The death of the strongest member, which as a rule takes the run with it."""
_LEAST_DEATH_FRAMES = 40_000
"""That of a weak one, whom the areas that are left may not replace."""
_BEARABLE_FRAMES = 150
"""An order that risks less is left alone."""


def death_frames(state: BattleState, slot: int) -> float:
    """It goes by experience, which grows with the cube of the level."""
    top = max(member.standing for at, member in enumerate(state.party) if member.hp or at == slot)
    return max(LOST_RUN_FRAMES * (state.party[slot].standing / (top or 1)) ** 3, _LEAST_DEATH_FRAMES)


def entry_risk(state: BattleState, slot: int) -> float:
    """That a member who is switched in faints at once. The foe picks its move against the one who leaves."""
    fighter = state.rules.enter(state.party[slot], state.me.badged)
    pair = matchup(state.rules, fighter, state.foe, None)
    return pair.threat.lethal(fighter.hp - pair.my_residual) if fighter.hp > pair.my_residual else 1.0


def cautious_order(state: BattleState, order: Order) -> Order:
    """The order, or the first way out that risks no death, or else whatever risks least.

    A fighter's turns against a trainer are left to the search, which prices a death itself.
    """
    if state.kind in (BattleKind.SAFARI, BattleKind.GHOST):
        return order
    order = _sparing_the_catch(state, order)
    if _stake(state, order) <= _BEARABLE_FRAMES:
        return order
    if state.kind is not BattleKind.WILD and state.slot in fighting_slots(state):
        return order
    return min((order, *_ways_out(state)), key=lambda each: max(_stake(state, each), _BEARABLE_FRAMES))


def _throw(state: BattleState) -> UseItem | None:
    """The best ball, if the foe is to be caught."""
    balls = throwable(state, None) if state.purpose in (Purpose.CATCHING, Purpose.SINGLE_CHANCE) else []
    return UseItem(max(balls, key=lambda ball: state.rules.catch_chance(state.foe, ball))) if balls else None


def _sparing_the_catch(state: BattleState, order: Order) -> Order:
    """No other may come, so it is not weakened if a knockout is likelier than running out of balls."""
    if not isinstance(order, Fight) or not state.me.usable or (throw := _throw(state)) is None:
        return order
    rules, foe = state.rules, state.foe
    hit = rules.hit(state.me, foe, state.me.moves[order.slot].move)
    all_fail = prod((1 - rules.catch_chance(foe, ball)) ** state.bag[ball] for ball in throwable(state, None))
    return throw if hit.high and knockout_chance(hit, foe.hp) > all_fail else order


def _ways_out(state: BattleState) -> Iterator[Order]:
    """Those that keep to the battle's purpose come first."""
    may_run = state.kind is BattleKind.WILD and not state.me.cornered
    if (throw := _throw(state)) is not None:
        yield throw
    if may_run and state.purpose is Purpose.PASSING_BY:
        yield Run()
    strong = fighting_slots(state)
    yield from (Switch(slot) for slot in state.bench if slot in strong and state.slot not in strong)
    if may_run:
        yield Run()
    if state.me.hp < state.me.max_hp:
        yield from (UseItem(potion, state.slot) for potion in potions_in(state.bag, state.me.max_hp)[:1])
    yield from (Switch(slot) for slot in state.bench if may_run)
    yield from map(Fight, state.me.usable)


def _stake(state: BattleState, order: Order) -> float:
    """The frames that an order risks: in this turn, and in the next one if an escape then fails."""
    me, rules = state.me, state.rules
    if isinstance(order, Switch):
        return entry_risk(state, order.slot) * death_frames(state, order.slot)
    pair = matchup(rules, me, state.foe, state.trainer_class)
    wild = state.kind is BattleKind.WILD and not me.cornered
    escape = rules.escape_chance(me, state.foe, state.escape_attempts) if wild else 0.0
    hp, ends_first, ends = float(me.hp - pair.my_residual), 0.0, 0.0
    match order:
        case Run():
            ends_first = ends = escape
        case UseItem(item) if item.kind is ItemKind.BALL:
            ends_first = ends = rules.catch_chance(state.foe, item)
        case UseItem(item, state.slot) if item.kind is ItemKind.POTION:
            hp = min(me.hp + item.power, me.max_hp) - pair.my_residual
        case Fight(slot):
            hit = (pair.hits[slot] if me.usable else pair.struggle).hit
            ends = readiness(me) * hit.chance * knockout_chance(hit, state.foe.hp) if hit.high else 0.0
            ends_first = ends * pair.first * (1 - pair.forestalled(hp))
            hp -= pair.self_hit * me.confused
    now = pair.threat.lethal(hp) if hp > 0 else 1.0
    later = sum(chance * pair.threat.lethal(hp - hit.high * hit.strikes) for chance, hit in pair.threat.hits)
    trapped = (1 - escape) * (not state.bench or state.slot in fighting_slots(state))
    return ((1 - ends_first) * now + (1 - ends) * trapped * later) * death_frames(state, state.slot)

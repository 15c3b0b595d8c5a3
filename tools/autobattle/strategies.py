"""From a battle to an order."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from ledgehop.core.battle import BattleKind, BattleState, Fight, Fighter, Order, Run, Switch, UseItem
from ledgehop.core.dex import Effect, Item, ItemKind, Status
from ledgehop.core.errors import BadInput
from ledgehop.tools.autobattle.forecast import Forecast, contenders, potions_in
from ledgehop.tools.autobattle.matchup import knockout_chance, matchup
from ledgehop.tools.autobattle.search import Search

Strategy = Literal["fight", "smart", "catch", "flee"]

_ENOUGH_CATCH_CHANCE = 0.6
_TURNS_A_FAINT = 40
"""Fewer than a hopeless fight takes, so that nobody is chosen who is safe but cannot win."""


class Weighed(NamedTuple):
    """The orders that a strategy considered, each with its value."""

    measure: str
    options: Sequence[tuple[Order, float]]


def decide_action(state: BattleState, strategy: Strategy, weighed: list[Weighed] | None = None) -> Order:
    """A legal order. What was considered is appended to `weighed`, and the last entry decided.

    `fight` uses the hardest-hitting move, `smart` searches ahead, `catch` weakens and throws, and `flee` runs.
    Where one cannot apply (nobody flees a trainer), `smart` stands in.
    """
    if strategy not in ("fight", "smart", "catch", "flee"):
        raise BadInput(f"there is no strategy {strategy!r}; choose from fight, smart, catch, flee")
    weighed = [] if weighed is None else weighed
    if state.other_foe is not None:
        return _against_two(state, state.other_foe, strategy, weighed)
    wild = state.kind is BattleKind.WILD
    if state.kind is BattleKind.SAFARI and strategy == "catch" and state.can_catch:
        return UseItem(_SAFARI_BALL)
    if state.kind in (BattleKind.SAFARI, BattleKind.GHOST):
        return Run()
    if wild and strategy == "catch":
        return _catch(state, weighed)
    if wild and strategy == "flee":
        return _flee(state, weighed)
    return _hardest_hit(state, weighed) if strategy == "fight" else _smart(state, weighed)


_SAFARI_BALL = Item(0, "Safari Ball", 0, ItemKind.BALL)


def _against_two(state: BattleState, other: Fighter, strategy: Strategy, weighed: list[Weighed]) -> Order:
    """One foe at a time: the one that falls soonest."""

    def share_taken(foe: Fighter) -> float:
        hits = (state.rules.hit(state.me, foe, state.me.moves[slot].move).mean for slot in state.me.usable)
        return max(hits, default=0) / max(foe.hp, 1)

    at_other = share_taken(other) > share_taken(state.foe)
    order = decide_action(replace(state, foe=other if at_other else state.foe, other_foe=None), strategy, weighed)
    return replace(order, at_other=at_other) if isinstance(order, Fight) else order


def choose_replacement(state: BattleState) -> int:
    """Who to send out after a faint."""

    def prospects(slot: int) -> float:
        fighter = state.rules.enter(state.party[slot], state.me.badged)
        foe = state.foe if state.foe.hp or not state.foes_to_come else state.rules.enter(state.foes_to_come[0])
        outlook = Forecast(state.rules, fighter, foe, (), state.bag, state.trainer_class).at(fighter.hp, max(foe.hp, 1))
        return outlook.turns + _TURNS_A_FAINT * outlook.risk

    able = (slot for slot, pokemon in enumerate(state.party) if pokemon.hp and slot not in state.engaged)
    return min(able, key=prospects)


def _hardest_hit(state: BattleState, weighed: list[Weighed]) -> Order:
    def worth(slot: int) -> float:
        move = state.me.moves[slot].move
        return -1 if move.effect is Effect.EXPLODE else state.rules.hit(state.me, state.foe, move).mean

    options = [(Fight(slot), worth(slot)) for slot in state.me.usable]
    weighed.append(Weighed("mean damage; most wins", options))
    return max(options, key=lambda option: option[1])[0] if options else Fight(0)


def _smart(state: BattleState, weighed: list[Weighed]) -> Order:
    if (order := _stand_in(state, weighed)) is not None:
        return order
    options = list(Search(state).options())
    if not options:
        return _hardest_hit(state, weighed)
    weighed.append(Weighed("frames that the fight should cost; fewest wins", options))
    order, frames = min(options, key=lambda option: option[1])
    if state.kind is BattleKind.WILD and frames > 4000 and not state.me.cornered:  # not worth a risk or a slog
        return Run() if state.rules.escape_chance(state.me, state.foe, state.escape_attempts) > 0.3 else order
    return order


def _stand_in(state: BattleState, weighed: list[Weighed]) -> Order | None:
    """A weak Pokémon in a real fight is best spent reviving and healing the strong ones, and then making way."""
    strong = contenders(state.party)
    if state.kind is BattleKind.WILD or state.slot in strong:
        return None
    revives = [item for item in state.bag if item.kind is ItemKind.REVIVE]
    slot = max(strong, key=lambda each: (state.party[each].hp > 0, state.party[each].level))
    best = state.party[slot]
    if not best.hp:
        return UseItem(max(revives, key=lambda item: item.power), slot) if revives else None
    if best.health < 0.6 and (potions := potions_in(state.bag, best.max_hp)):
        return UseItem(potions[0], slot)
    slot = choose_replacement(state)
    threat = matchup(
        state.rules, state.rules.enter(state.party[slot], state.me.badged), state.foe, state.trainer_class
    ).threat
    # Coming in after a faint is free, and a switch costs a blow.
    doomed = matchup(state.rules, state.me, state.foe, state.trainer_class).threat.lethal(state.me.hp) > 0.5
    return (
        _hardest_hit(state, weighed)
        if slot not in state.bench or (doomed and threat.mean > state.party[slot].hp / 3)
        else Switch(slot)
    )


def _flee(state: BattleState, weighed: list[Weighed]) -> Order:
    chance = state.rules.escape_chance(state.me, state.foe, state.escape_attempts)
    weighed.append(Weighed("chance to escape", [(Run(), chance)]))
    if chance > 0.6 or state.me.status is Status.ASLEEP:
        return _run(state, weighed)
    return _smart(state, weighed)


def _run(state: BattleState, weighed: list[Weighed]) -> Order:
    return _smart(state, weighed) if state.me.cornered else Run()


def _catch(state: BattleState, weighed: list[Weighed]) -> Order:
    me, foe, rules = state.me, state.foe, state.rules
    balls = [item for item in state.bag if item.kind is ItemKind.BALL]
    balls = [ball for ball in balls if ball.price] or balls  # a ball that money cannot buy is the last resort
    if not balls or not state.can_catch:
        return _run(state, weighed)
    pair = matchup(rules, me, foe, None)
    if pair.threat.lethal(me.hp) > 0.2:
        potions = potions_in(state.bag, me.max_hp)
        if potions and me.hp < me.max_hp / 2:
            return UseItem(potions[0], state.slot)
        sturdier = [slot for slot in state.bench if state.party[slot].hp > 2 * me.hp]
        if sturdier:
            return Switch(max(sturdier, key=lambda slot: state.party[slot].hp))
        if not state.bench:
            return _run(state, weighed)

    ball = max(balls, key=lambda each: (round(rules.catch_chance(foe, each), 2), -each.price))
    chance = rules.catch_chance(foe, ball)
    options: list[tuple[float, Order]] = [(chance * 1.1 if chance < _ENOUGH_CATCH_CHANCE else 1.0, UseItem(ball, None))]
    for attack in (pair.hits[slot] for slot in me.usable):
        move, hit = attack.move, attack.hit
        if not hit.chance or move.inflicts in (Status.POISONED, Status.BURNED) or move.effect not in _GENTLE_EFFECTS:
            continue
        if hit.high:
            after = foe._replace(hp=max(foe.hp - int(attack.landed(foe.hp)), 1))
            survives = (1 - knockout_chance(hit, foe.hp)) ** 3  # a knockout costs far more than a ball
            options.append((survives * rules.catch_chance(after, ball), Fight(attack.slot)))
        elif move.inflicts is not Status.OK:
            options.append((rules.catch_chance(rules.after(me, foe, move)[1], ball), Fight(attack.slot)))
    weighed.append(Weighed("chance of a catch", [(order, value) for value, order in options]))
    return max(options, key=lambda option: option[0])[1]


_GENTLE_EFFECTS = (Effect.NONE, Effect.DRAIN, Effect.NEVER_MISS, Effect.FIXED_DAMAGE)

"""From a battle to an order."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from ledgehop.core.battle import BattleKind, BattleState, Fight, Order, Run, Switch, UseItem
from ledgehop.core.dex import Effect, Item, ItemKind, Status
from ledgehop.core.errors import BadInput
from ledgehop.tools.autobattle.catching import catch_options, in_danger, potion_that_helps, throwable
from ledgehop.tools.autobattle.caution import cautious_order
from ledgehop.tools.autobattle.doubles import joint_attacks, sparing_slots
from ledgehop.tools.autobattle.forecast import Forecast, contenders, fighting_slots, potions_in
from ledgehop.tools.autobattle.matchup import knockout_chance, matchup, readiness
from ledgehop.tools.autobattle.outnumbered import Outnumbered
from ledgehop.tools.autobattle.prospects import facing_loss
from ledgehop.tools.autobattle.safari import safari_options
from ledgehop.tools.autobattle.search import Search
from ledgehop.tools.autobattle.trainees import trainees_order

Strategy = Literal["fight", "smart", "catch", "flee"]

_WILD_FIGHT_FRAMES = 4000
"""The most that a wild Pokémon is worth: beyond it lies a slog, or a real risk."""
_SLIM_ESCAPE, _LIKELY_ESCAPE = 0.3, 0.6
"""The chances of escape above which `smart` leaves a bad fight, and `flee` any fight."""
_HEAL_BELOW = 0.6
"""A stand-in gives a potion to a fighter with less than this share of its HP."""
_ALLY_RISK = 0.1
"""A weak partner gives a potion to the fighter beside it whose risk of fainting is above this without one."""
_BLACKOUT_RISK = 0.01
"""The most that one more turn against a wild Pokémon may add to the chance of a blackout."""
_TURNS_A_FAINT = 40
"""Fewer than a hopeless fight takes, so that nobody is chosen who is safe but cannot win."""
_TURNS_A_DEATH = 400


class Weighed(NamedTuple):
    """The orders that a strategy considered, each with its value."""

    measure: str
    options: Sequence[tuple[Order, float]]


def decide_action(
    state: BattleState,
    strategy: Strategy,
    weighed: list[Weighed] | None = None,
    *,
    ball: Item | None = None,
    single_chance: bool = False,
) -> Order:
    """A legal order. What was considered is appended to `weighed`, and the last entry decided.

    `fight` uses the hardest-hitting move, `smart` searches ahead, `catch` weakens and throws, and `flee` runs.
    Where one cannot apply (nobody flees a trainer), `smart` stands in. `catch` throws only `ball` if one is named, and
    otherwise never a Master Ball. With a `single_chance`, it does not run while it has a ball.
    """
    if strategy not in ("fight", "smart", "catch", "flee"):
        raise BadInput(f"there is no strategy {strategy!r}; choose from fight, smart, catch, flee")
    weighed = [] if weighed is None else weighed
    if not state.me.species.playable and (order := _make_way(state, strategy)) is not None:
        return order
    if len(state.foes) > 1 or state.allies:
        return _in_a_double_battle(state, strategy, weighed)
    order = _in_a_single_battle(state, strategy, weighed, ball, single_chance)
    return cautious_order(state, order) if state.faints_are_final else order


def _in_a_single_battle(
    state: BattleState, strategy: Strategy, weighed: list[Weighed], ball: Item | None, single_chance: bool
) -> Order:
    wild = state.kind is BattleKind.WILD
    if state.kind is BattleKind.SAFARI and strategy == "catch" and state.can_catch:
        weighed.append(Weighed("chance of a catch", options := safari_options(state.rules, state.foe)))
        return max(options, key=lambda option: option[1])[0]
    if state.kind in (BattleKind.SAFARI, BattleKind.GHOST):
        return Run()
    if wild and strategy == "catch":
        return _catch(state, weighed, ball, single_chance)
    if wild and strategy == "flee":
        return _flee(state, weighed)
    return _hardest_hit(state, weighed) if strategy == "fight" else _smart(state, weighed)


def _make_way(state: BattleState, strategy: Strategy) -> Order | None:
    """A glitch Pokémon that the game has sent out fights only if nobody else can, and is given no item."""
    if state.kind in (BattleKind.SAFARI, BattleKind.GHOST):
        return None
    wild = state.kind is BattleKind.WILD and not state.me.cornered
    sure_escape = wild and state.rules.escape_chance(state.me, state.foe, state.escape_attempts) == 1
    if state.bench and not (strategy == "flee" and sure_escape):
        return Switch(choose_replacement(state))
    return Run() if wild else Fight(next(iter(state.me.usable), 0))


def _in_a_double_battle(state: BattleState, strategy: Strategy, weighed: list[Weighed]) -> Order:
    """Items and switches are weighed against the more dangerous foe, and attacks together with the ally's."""
    if strategy != "fight":
        worst = max(state.foes, key=lambda foe: matchup(state.rules, state.me, foe, state.trainer_class).threat.mean)
        duel = replace(state, foes=(worst,))
        strong = state.fighting_slots or contenders(state.party)
        beside_strong = state.slot not in strong and any(state.party[slot].hp for slot in state.ally_slots & {*strong})
        if state.slot in strong and state.ally_slots.isdisjoint(strong) and (options := _outnumbered(state, strong)):
            return _quickest(options, weighed)
        order = _support(duel, strong) if beside_strong else _smart(duel, weighed)
        if order is not None and not isinstance(order, Fight):
            return order
    return _quickest(joint_attacks(state), weighed)


def _quickest(options: Sequence[tuple[Order, float]], weighed: list[Weighed]) -> Order:
    weighed.append(Weighed("turns that the fight should still take; fewest wins", options))
    return options[0][0]


def _outnumbered(state: BattleState, strong: Sequence[int]) -> Sequence[tuple[Order, float]]:
    """Best first. Empty if there is one foe, another fighter on the bench, or no danger."""
    if len(state.foes) < 2 or not set(strong).isdisjoint(state.bench):
        return ()
    battle = Outnumbered(
        state.rules, state.me, state.foes, state.foes_to_come, state.bag, state.trainer_class, sparing_slots(state)
    )
    return battle.options(state.slot) if battle.is_in_danger() else ()


def _support(state: BattleState, strong: Sequence[int]) -> Order | None:
    """A weak partner makes way for a second fighter, or heals the one beside it. Nothing is spent on itself."""
    if waiting := [slot for slot in state.bench if slot in strong]:
        return Switch(choose_replacement(replace(state, fighting_slots=tuple(waiting))))
    for ally, slot in zip(state.allies, state.ally_slots if len(state.ally_slots) == 1 else (), strict=False):
        potions = potions_in(state.bag, ally.max_hp) if ally.hp < _HEAL_BELOW * ally.max_hp else []
        later = [state.rules.enter(pokemon) for pokemon in state.foes_to_come]
        unaided = Forecast(state.rules, ally, state.foe, later, {}, state.trainer_class)
        if potions and unaided.at(ally.hp, state.foe.hp).risk > _ALLY_RISK:
            return UseItem(potions[0], slot)
    return None


def choose_replacement(state: BattleState) -> int:
    """Who to send out after a faint: one of `state.fighting_slots`, as long as one of them can fight."""

    def prospects(slot: int) -> float:
        fighter = state.rules.enter(state.party[slot], state.me.badged)
        foe = state.foe if state.foe.hp or not state.foes_to_come else state.rules.enter(state.foes_to_come[0])
        outlook = Forecast(state.rules, fighter, foe, (), state.bag, state.trainer_class).at(fighter.hp, max(foe.hp, 1))
        return outlook.turns + (_TURNS_A_DEATH if state.faints_are_final else _TURNS_A_FAINT) * outlook.risk

    able = [slot for slot, pokemon in enumerate(state.party) if pokemon.hp and slot not in state.ally_slots]
    playable = [slot for slot in able if state.party[slot].playable and slot not in state.barred_slots]
    wanted = [slot for slot in playable if slot in (state.fighting_slots or ())]
    return min(wanted or playable, key=prospects, default=able[0])


def _hardest_hit(state: BattleState, weighed: list[Weighed]) -> Order:
    def worth(slot: int) -> float:
        move = state.me.moves[slot].move
        return -1 if move.effect is Effect.EXPLODE else state.rules.hit(state.me, state.foe, move).mean

    options = [(Fight(slot), worth(slot)) for slot in state.me.usable]
    weighed.append(Weighed("mean damage; most wins", options))
    return max(options, key=lambda option: option[1])[0] if options else Fight(0)


def _smart(state: BattleState, weighed: list[Weighed]) -> Order:
    if state.me.perishing and state.bench:
        return Switch(choose_replacement(replace(state, fighting_slots=tuple(state.bench))))
    if (order := trainees_order(state) or _stand_in(state, weighed)) is not None:
        return order
    if state.foe.biding and 2 * state.foe.bided >= state.me.max_hp:  # too late to wait, so only a knockout helps
        return _hardest_hit(state, weighed)
    values: dict[Order, float] = {}
    for each, value in Search(state).options():  # a potion may also be the first step of a setup
        values[each] = min(value, values.get(each, value))
    options = list(values.items())
    if not options:
        return _hardest_hit(state, weighed)
    weighed.append(Weighed("frames that the fight should cost; fewest wins", options))
    order, frames = min(options, key=lambda option: option[1])
    if state.kind is not BattleKind.WILD or state.me.cornered:
        return order
    escape = state.rules.escape_chance(state.me, state.foe, state.escape_attempts)
    # Each attempt makes the next one likelier, so a fight that is lost anyway is fled at any odds.
    hopeless = frames > _WILD_FIGHT_FRAMES and (escape > _SLIM_ESCAPE or facing_loss(state))
    return Run() if hopeless or _courts_blackout(state, order, escape) else order


def _courts_blackout(state: BattleState, order: Order, escape: float) -> bool:
    """Whether the last Pokémon standing is safer if it runs now than if it attacks once more and runs then."""
    me = state.me
    if state.bench or not isinstance(order, Fight) or not me.usable:
        return False
    pair = matchup(state.rules, me, state.foe, None)
    hit, threat, hp = pair.hits[order.slot].hit, pair.threat, me.hp - pair.my_residual
    finishes = readiness(me) * hit.chance * knockout_chance(hit, state.foe.hp) if hit.high else 0.0
    falls_later = sum(chance * threat.lethal(hp - hit.high * hit.strikes) for chance, hit in threat.hits)
    staying = (1 - finishes * pair.first) * threat.lethal(hp) + (1 - finishes) * (1 - escape) * falls_later
    return staying > (1 - escape) * threat.lethal(hp) + _BLACKOUT_RISK


def _stand_in(state: BattleState, weighed: list[Weighed]) -> Order | None:
    """A weak Pokémon in a real fight is best spent reviving and healing the strong ones, and then making way."""
    strong = fighting_slots(state)
    if state.kind is BattleKind.WILD or state.slot in strong:
        return None
    revives = [item for item in state.bag if item.kind is ItemKind.REVIVE]
    slot = max(strong, key=lambda each: (state.party[each].hp > 0, state.party[each].level))
    best = state.party[slot]
    if not best.hp:
        return UseItem(max(revives, key=lambda item: item.power), slot) if revives else None
    if best.health < _HEAL_BELOW and (potions := potions_in(state.bag, best.max_hp)):
        return UseItem(potions[0], slot)
    slot = choose_replacement(state)
    threat = matchup(
        state.rules, state.rules.enter(state.party[slot], state.me.badged), state.foe, state.trainer_class
    ).threat
    # Coming in after a faint is free, and a switch costs a hit.
    doomed = matchup(state.rules, state.me, state.foe, state.trainer_class).threat.lethal(state.me.hp) > 0.5
    return (
        _hardest_hit(state, weighed)
        if slot not in state.bench or (doomed and threat.mean > state.party[slot].hp / 3)
        else Switch(slot)
    )


def _flee(state: BattleState, weighed: list[Weighed]) -> Order:
    chance = state.rules.escape_chance(state.me, state.foe, state.escape_attempts)
    weighed.append(Weighed("chance to escape", [(Run(), chance)]))
    if chance > _LIKELY_ESCAPE or state.me.status is Status.ASLEEP or _outruns_the_fight(state, chance):
        return _run(state, weighed)
    return _smart(state, weighed)


def _outruns_the_fight(state: BattleState, chance: float) -> bool:
    """Whether fewer attempts to escape are likely to fail than the foe would get turns in a fight."""
    usable = tuple(slot in state.me.usable for slot in range(len(state.me.moves)))
    return chance * (1 + matchup(state.rules, state.me, state.foe, None).bout(state.foe.hp, usable).exposure) > 1


def _run(state: BattleState, weighed: list[Weighed]) -> Order:
    return _smart(state, weighed) if state.me.cornered else Run()


def _catch(state: BattleState, weighed: list[Weighed], ball: Item | None, single_chance: bool) -> Order:
    if not (balls := throwable(state, ball)):
        return _run(state, weighed)
    sure = any(state.rules.catch_chance(state.foe, each) == 1 for each in balls)
    if not sure and in_danger(state):
        if (potion := potion_that_helps(state)) is not None:
            return potion
        # With a single chance, every turn is a throw, and running loses as much as fainting.
        if not single_chance:
            sturdier = [slot for slot in state.bench if state.party[slot].hp > 2 * state.me.hp]
            if sturdier:
                return Switch(max(sturdier, key=lambda slot: state.party[slot].hp))
            if not state.bench:
                return _run(state, weighed)
    options = catch_options(state, balls, single_chance=single_chance)
    weighed.append(Weighed("chance of a catch", options))
    return max(options, key=lambda option: option[1])[0]

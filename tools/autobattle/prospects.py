"""The chance of winning a battle, and who should begin it."""

import math
from collections.abc import Sequence

from ledgehop.core.battle import BattleState, Fighter, Rules
from ledgehop.core.dex import ItemKind
from ledgehop.core.state import Bag, Pokemon
from ledgehop.tools.autobattle.boosts import Setup, best_setups
from ledgehop.tools.autobattle.forecast import FIT_HEALTH, Forecast, contenders, opening, outlook, potions_in
from ledgehop.tools.autobattle.outnumbered import Outnumbered
from ledgehop.tools.autobattle.rehearsal import Opponent

_LEAD_RISK_TURNS, _NEW_LEAD_TURNS = 30, 0.5
"""In choosing a lead, what fainting costs, and what it costs to change the party's order."""
_BACKUP_RISK_SHARE, _BACKUP_RISK_POWER = 0.75, 0.5
"""A further contender multiplies the chance of losing by the first, times its own risk to the power of the second."""
_LIKELY_LOST = 0.5
"""The risk above which a fighter is expected to lose."""
_RISK_WORTH_BOOSTS = 0.02
"""Below this risk, no X item is considered."""
_STALLED_BOOST_RISK = 0.05
"""The risk that is added for each turn that the foe takes away while X items are used."""
_LEAST_HEALTH = 0.3
"""Of the HP that a fighter brought, a fight that is won leaves at least this share."""


def win_chance(
    rules: Rules,
    party: Sequence[Fighter],
    team: Sequence[Pokemon],
    bag: Bag,
    trainer_class: int | None = None,
    *,
    slots: Sequence[int] | None = None,
) -> float:
    """The chance that those in `slots`, or else the contenders, beat a team with the bag's potions and boosts."""
    able = [fighter for fighter in party if fighter.hp]
    if not team or not able:
        return float(not team)
    chosen = [party[slot] for slot in slots or () if party[slot].hp] or [able[slot] for slot in contenders(able)]
    risks = sorted(_least_risk(rules, fighter, team, bag, trainer_class) for fighter in chosen)
    # Each further contender meets only what the ones before it have left.
    return 1 - risks[0] * math.prod(_BACKUP_RISK_SHARE * risk**_BACKUP_RISK_POWER for risk in risks[1:])


def chance_against_pair(
    rules: Rules, fighter: Fighter, team: Sequence[Pokemon], bag: Bag, trainer_class: int | None
) -> float:
    """Of a double battle, with a partner who is of no help."""
    foes = [rules.enter(member)._replace(paired=True) for member in team[:2]]
    return Outnumbered(rules, fighter, foes, team[2:], bag, trainer_class).chance()


def chance_in_a_row(
    rules: Rules, fighters: Sequence[Fighter], opponents: Sequence[Opponent], bag: Bag, between: Bag
) -> float:
    """With no rest: each fight leaves the next with fewer of the potions in `between`, and after those with less HP."""
    party, stock, chance = list(fighters), dict(between), 1.0
    for team, trainer_class in opponents:
        usable = {item: stock[item] for item in bag if stock.get(item)}
        chance *= win_chance(rules, party, team, usable, trainer_class, slots=range(len(party)))
        if not team or not party:
            continue
        damages = [outlook(rules, fighter, team, usable, trainer_class).damage for fighter in party]
        slot = min(range(len(party)), key=lambda at: damages[at] / party[at].hp)
        fighter = party[slot]
        hp = max(fighter.hp - damages[slot], _LEAST_HEALTH * fighter.hp)
        for potion in potions_in(stock, fighter.max_hp):
            if hp < FIT_HEALTH * fighter.max_hp:
                hp, stock[potion] = min(hp + potion.power, fighter.max_hp), stock[potion] - 1
        party[slot] = fighter._replace(hp=math.ceil(hp))
    return chance


def facing_loss(state: BattleState) -> bool:
    """Whether the battle as it stands is more likely lost than won, with what its bag holds."""
    later = [state.rules.enter(pokemon) for pokemon in state.foes_to_come]
    partners = (state.rules.enter(state.party[slot], state.me.badged) for slot in state.bench)
    return all(
        Forecast(state.rules, fighter, state.foe, later, state.bag, state.trainer_class)
        .at(fighter.hp, state.foe.hp)
        .risk
        > _LIKELY_LOST
        for fighter in (state.me, *partners)
    )


def best_lead(
    rules: Rules,
    party: Sequence[Fighter],
    team: Sequence[Pokemon],
    bag: Bag,
    trainer_class: int | None,
    *,
    slots: Sequence[int] | None = None,
) -> int:
    """Which of `slots`, or else of the contenders, should face a team's first Pokémon."""
    wanted = slots or contenders(party)
    able = [slot for slot in wanted if party[slot].hp] or wanted
    if len(able) == 1 or not team:
        return able[0]

    def cost(slot: int) -> float:
        partners = [party[other] for other in able if other != slot]
        ahead = opening(rules, party[slot], team, bag, trainer_class, partners).at(party[slot].hp, team[0].hp)
        return ahead.turns + ahead.potions + _LEAD_RISK_TURNS * ahead.risk + _NEW_LEAD_TURNS * (slot != 0)

    return min(able, key=cost)


def _least_risk(rules: Rules, fighter: Fighter, team: Sequence[Pokemon], bag: Bag, trainer_class: int | None) -> float:
    """Alone, after as many boosts in front of the first foe as help."""
    forecast, foe_hp = opening(rules, fighter, team, bag, trainer_class), team[0].hp
    plain = forecast.at(fighter.hp, foe_hp).risk
    if plain <= _RISK_WORTH_BOOSTS:
        return plain

    def risk_so_far(setup: Setup) -> float:
        return setup.danger + _STALLED_BOOST_RISK * setup.stall

    def risk(setup: Setup) -> float:
        later = setup.forecast.at(setup.hp - setup.forecast.now.threat.mean, foe_hp, setup.potions).risk
        later += setup.in_vain * max(plain - later, 0.0)
        return later + (1 - later) * risk_so_far(setup)

    boosts = [item for item in bag if item.kind is ItemKind.BOOST]
    setups = best_setups(rules, forecast, bag, boosts, risk, lambda setup: risk_so_far(setup) + _RISK_WORTH_BOOSTS / 2)
    return min([plain, *(value for value, _ in setups)])

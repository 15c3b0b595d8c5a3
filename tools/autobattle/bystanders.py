"""The turns of a Pokémon that is in a battle, and that a challenge does not let use a move."""

from ledgehop.core.battle import BattleKind, BattleState, Order, Purpose, Run, Switch, UseItem
from ledgehop.core.dex import ItemKind
from ledgehop.tools.autobattle.catching import throwable
from ledgehop.tools.autobattle.forecast import potions_in
from ledgehop.tools.autobattle.strategies import choose_replacement

__all__ = ["bystanders_order", "next_bystander"]

_HEAL_BELOW = 0.6
"""A bystander gives a potion to a fighter with less than this share of its HP."""


def bystanders_order(state: BattleState) -> Order | None:
    """It helps the fighters, makes way for one, leaves or passes the turn. None if only a move is left."""
    wild = state.kind in (BattleKind.WILD, BattleKind.GHOST)
    catching = state.purpose in (Purpose.CATCHING, Purpose.SINGLE_CHANCE)
    if wild and not state.me.cornered and not catching and not (state.bench and state.purpose is Purpose.TRAINING):
        return Run()
    if help_given := _first_aid(state):
        return help_given
    if state.bench:
        return Switch(choose_replacement(state))
    if state.purpose is Purpose.SINGLE_CHANCE and (balls := throwable(state, None)):
        return UseItem(max(balls, key=lambda ball: state.rules.catch_chance(state.foe, ball)))
    return Run() if state.kind is not BattleKind.TRAINER and not state.me.cornered else _pass_the_turn(state)


def next_bystander(state: BattleState) -> int | None:
    """The sturdiest, while it may get to revive a fighter. Otherwise the frailest, which ends the battle soonest."""
    taken = state.ally_slots | {state.slot}
    waiting = [slot for slot in sorted(state.barred_slots - taken) if state.party[slot].hp]
    pick = max if any(item.kind is ItemKind.REVIVE for item in state.bag) else min
    return pick(waiting, key=lambda slot: state.party[slot].hp, default=None)


def _first_aid(state: BattleState) -> Order | None:
    fighters = [slot for slot, member in enumerate(state.party) if member.playable and slot not in state.barred_slots]
    if not fighters:
        return None
    slot = max(fighters, key=lambda each: (state.party[each].hp > 0, state.party[each].level))
    best = state.party[slot]
    if not best.hp:
        revives = [item for item in state.bag if item.kind is ItemKind.REVIVE]
        return UseItem(max(revives, key=lambda item: item.power), slot) if revives else None
    potions = potions_in(state.bag, best.max_hp) if best.health < _HEAL_BELOW else []
    return UseItem(potions[0], slot) if potions else None


def _pass_the_turn(state: BattleState) -> Order | None:
    """By what costs least: a switch, a flute, a ball that the trainer blocks, or an item for itself."""
    if not state.me.cornered and (other := next_bystander(state)) is not None:
        return Switch(other)
    hurt = state.me.hp < state.me.max_hp
    wasted = [
        UseItem(item, state.slot if item.kind is ItemKind.POTION else None)
        for item in state.bag
        if item.kind is ItemKind.FLUTE
        or (item.kind is ItemKind.BALL and item.price and state.kind is BattleKind.TRAINER)
        or (item.kind is ItemKind.BOOST and state.rules.after_item(state.me, item) != state.me)
        or (item.kind is ItemKind.POTION and hurt)
    ]
    # A potion would only put off the end.
    return min(wasted, key=lambda order: (order.item.kind is ItemKind.POTION, order.item.price), default=None)

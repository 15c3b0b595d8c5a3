"""The policy's decisions through one battle, within the run's permissions and challenges, and the goal's intent."""

from collections import Counter
from dataclasses import replace
from typing import NoReturn

from ledgehop.core.battle import BattleKind, BattleState, Fight, Order, Purpose, Run, Switch, Throw, UseItem
from ledgehop.core.dex import ItemKind, Species
from ledgehop.core.errors import Cornered, Stuck
from ledgehop.core.game import Readings
from ledgehop.core.maps import Thing
from ledgehop.core.state import Bag
from ledgehop.tools.autobattle import Stalemate, Weighed, choose_replacement, facing_loss
from ledgehop.tools.autobattle.bystanders import bystanders_order, next_bystander
from ledgehop.tools.autobattle.catching import may_knock_out
from ledgehop.tools.autobattle.trainees import may_return
from ledgehop.tools.challenges.rulebook import broken
from ledgehop.tools.dialogue.context import MissionContext
from ledgehop.tools.dialogue.finds import guard_find
from ledgehop.tools.dialogue.purpose import CATCHES, with_purpose
from ledgehop.tools.dialogue.spending import spendable

__all__ = ["Battle", "trainers_faced", "under_the_rules"]


class Battle:
    def __init__(self, ctx: MissionContext) -> None:
        self._ctx, self._stalemate = ctx, Stalemate()
        self._balls_before_throw: Bag | None = None
        self._later_use: Purpose | None = None
        """It is settled at first sight, or a fight would be broken off after the first hit."""
        self.foe: Species | None = None
        """The one last faced. A wild one stays what it was met as, whatever it transforms into."""

    def give_order(self) -> None:
        ctx, state = self._ctx, self._state()
        if state.rare:
            guard_find(ctx, state)
        overruled = {}
        if not ctx.policy_for("order").overrides("order"):
            order, weighed = self._built_in_order(state)
        else:
            order, weighed = ctx.ask("order", state), None
            if _is_ruled_out(state, order):
                overruled = {"overruled": repr(order)}
                order, weighed = self._built_in_order(state)
        sides = {"me": _brief(state, mine=True), "foe": _brief(state, mine=False)}
        ctx.note("turn", **sides, order=_words(state, order), **_options(state, weighed), **overruled)
        ctx.game.order(order)

    def send_out(self) -> None:
        state = self._state()
        slot = self._ctx.ask("send_out", state)
        if slot not in state.bench:
            bystander = None if _fighters_left(state) else next_bystander(state)
            slot = choose_replacement(state) if bystander is None else bystander
        self._ctx.game.send_out(slot)

    def wants_trainee_back(self) -> bool:
        """Whether to take a free switch to the lead. A policy that gives its own orders keeps whoever is out."""
        ctx = self._ctx
        if not ctx.intent.fight_wild or ctx.policy_for("order").overrides("order"):
            return False
        state = self._state()
        return may_return(state, state.bag if ctx.intent.trainee_named else {})

    def _built_in_order(self, state: BattleState) -> tuple[Order, Weighed | None]:
        if state.slot in state.barred_slots and state.kind is not BattleKind.SAFARI:
            return self._bystanders_order(state), None
        policy = self._ctx.policy_for("order")
        order, weighed = policy.weigh(state)
        # Running from a catch would lose it, and its fight ends when the balls or the PP do.
        catching = state.kind is not BattleKind.TRAINER and (state.purpose in CATCHES or policy.wild == "catch")
        return order if catching else self._stalemate.review(state, order), weighed

    def _bystanders_order(self, state: BattleState) -> Order:
        balls = {item: count for item, count in state.bag.items() if item.kind is ItemKind.BALL}
        if balls == self._balls_before_throw:  # this game takes neither a ball nor a turn for that
            state = replace(state, bag={item: count for item, count in state.bag.items() if item not in balls})
        order = bystanders_order(state) or self._concede(state)
        if isinstance(order, UseItem) and order.item in balls and not state.allies:  # an ally's turn comes in between
            self._balls_before_throw = balls
        return order

    def _concede(self, state: BattleState) -> NoReturn:
        ctx, pokemon = self._ctx, state.party[state.slot]
        rule = str(ctx.rulebook.rule_against_fighter(pokemon))
        cause = f"{pokemon.species.name} may not fight, and has only its moves left against {ctx.progress.foe}"
        raise Cornered(f"under {rule}, {cause}") if ctx.permissions.reloads else broken(rule, cause)

    def _state(self) -> BattleState:
        """The battle as the policy gets to see it."""
        ctx, progress = self._ctx, self._ctx.progress
        state = ctx.game.battle()
        if state is None:
            raise Stuck("the game shows a battle menu outside a battle")
        if progress.foe is None:
            progress.counts["battles"] += 1
            ctx.note("battle", kind=state.kind, map=ctx.game.position().map)
            for trainer in trainers_faced(ctx.game, state) if ctx.rulebook.challenges else ():
                ctx.rulebook.require_level_cap(trainer)
        progress.foe = ("a trainer's " if state.kind is BattleKind.TRAINER else "a wild ") + _brief(state, mine=False)
        if self.foe is None and state.kind is BattleKind.WILD and state.foe.species.playable:
            self._later_use = ctx.intent.later_use(state.foe)
        if self.foe is None or state.kind is BattleKind.TRAINER:
            self.foe = state.foe.species
        state = with_purpose(ctx, state, self.foe, self._later_use)
        if chosen := ctx.chosen_fighters(state.party):
            state = replace(state, fighting_slots=tuple(sorted(chosen)))
        if ctx.rulebook.challenges:
            state = under_the_rules(ctx, state, self.foe)
        thrifty = replace(state, bag=spendable(ctx, state.bag))
        may_leave = state.kind is BattleKind.WILD and not state.me.cornered
        return thrifty if may_leave or thrifty.bag == state.bag or not facing_loss(thrifty) else state


def under_the_rules(ctx: MissionContext, state: BattleState, met: Species) -> BattleState:
    game, rulebook = ctx.game, ctx.rulebook
    return replace(
        state,
        bag=rulebook.usable(state.bag, state.kind),
        can_catch=state.can_catch and rulebook.allows_catch(met, game.atlas.areas[game.position().map]),
        barred_slots=rulebook.barred_slots(state.party),
        faints_are_final=rulebook.faints_are_final,
    )


def trainers_faced(game: Readings, state: BattleState) -> list[Thing]:
    """At the first turn: the trainers of this map whose whole team is the foe's."""
    if state.kind is not BattleKind.TRAINER:
        return []
    team = Counter((foe.species, foe.level) for foe in state.foes)
    team.update((foe.species, foe.level) for foe in state.foes_to_come)
    return [
        thing
        for thing in game.atlas.areas[game.position().map].things
        if thing.trainer and Counter((each.species, each.level) for each in game.team(thing)) == team
    ]


def _fighters_left(state: BattleState) -> bool:
    """After a faint, when the one that has fallen may still read as cornered."""
    taken = state.ally_slots | state.barred_slots
    return any(member.hp and member.playable and slot not in taken for slot, member in enumerate(state.party))


def _is_ruled_out(state: BattleState, order: Order) -> bool:
    """By the game, by a challenge, or because it would spoil what the goal is after."""
    untouchable = state.kind in (BattleKind.SAFARI, BattleKind.GHOST)
    if state.rare and not (isinstance(order, UseItem) and order.item.kind is ItemKind.BALL):
        return True  # even a harmless order could be given until the party has fainted
    match order:
        case Fight(slot):
            if untouchable or state.slot in state.barred_slots or slot not in (state.me.usable or [0]):
                return True
            return state.purpose in CATCHES and (not state.me.usable or may_knock_out(state, slot))
        case Switch(slot):
            return state.kind is BattleKind.SAFARI or slot not in state.bench
        case UseItem(item) if item.kind is ItemKind.BALL:
            return not state.can_catch or not (item in state.bag or state.kind is BattleKind.SAFARI)
        case UseItem(item, slot) if item.kind is ItemKind.REVIVE and slot in state.barred_slots:
            return True
        case UseItem(item):
            return item not in state.bag or state.kind is BattleKind.SAFARI
        case Throw(lure):
            return state.kind is not BattleKind.SAFARI or lure not in state.rules.lures
        case Run():
            must_stay = state.kind in (BattleKind.TRAINER, BattleKind.GUARDIAN) or state.me.cornered
            return must_stay or state.purpose is not Purpose.PASSING_BY


def _brief(state: BattleState, *, mine: bool) -> str:
    fighter = state.me if mine else state.foe
    return f"{fighter.species.name} L{fighter.level} {fighter.hp}/{fighter.max_hp}"


def _options(state: BattleState, weighed: Weighed | None) -> dict[str, object]:
    if weighed is None:
        return {}
    options = [(_words(state, order), round(float(value), 2)) for order, value in weighed.options]
    return {"measure": weighed.measure, "options": options}


def _words(state: BattleState, order: Order) -> str:
    match order:
        case Fight(slot, target):
            move = state.me.moves[slot].move.name if state.me.usable else "Struggle"
            return f"{move} at {state.foes[target].species.name}" if 0 < target < len(state.foes) else move
        case Switch(slot):
            return f"switch to {state.party[slot].species.name}"
        case UseItem(item):
            return f"use {item.name}"
        case Throw(lure):
            return f"throw {lure}"
    return "run"

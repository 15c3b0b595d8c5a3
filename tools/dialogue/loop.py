"""The one loop that answers prompts."""

from collections import Counter, deque

from ledgehop.core.battle import BattleKind, BattleState, Fight, Order, Switch, UseItem
from ledgehop.core.clock import MINUTE
from ledgehop.core.dex import Move
from ledgehop.core.errors import BadInput, Blackout, Stuck
from ledgehop.core.maps import Place, Role
from ledgehop.core.names import NameIndex
from ledgehop.core.prompts import (
    BattleTurn,
    Choice,
    Evolving,
    Free,
    LearnMove,
    Naming,
    Prompt,
    Quantity,
    SendOut,
    Shop,
    Text,
    Title,
    Topic,
)
from ledgehop.core.state import Pokemon
from ledgehop.tools.autobattle import Weighed, choose_replacement
from ledgehop.tools.dialogue.battle import BattleOrders
from ledgehop.tools.dialogue.context import MissionContext
from ledgehop.tools.dialogue.policy import PASSING, Answer, Policy

__all__ = ["back_out", "settle"]

_LONGEST_INTERRUPTION = 30 * MINUTE
_MOST_REPEATS = 40
_INSISTING = 3
"""A question that comes back so often takes no no for an answer."""
_YES, _NO = 0, 1


def settle(ctx: MissionContext, policy: Policy = PASSING, *, until: tuple[type, ...] = ()) -> Prompt:
    """Answer prompts until the player is free, a type in `until` shows, or the policy's `stop` holds.

    Returns the prompt that it stopped at. Raises `Blackout` once the player has woken up from one.
    """
    return _answer_prompts(ctx, policy, until, agrees=True)


def back_out(ctx: MissionContext) -> None:
    """As `settle`, from prompts that the bot may not have raised. Each gets the answer that loses nothing."""
    game = ctx.game
    things = game.atlas.areas[game.position().map].things if game.started() and game.in_battle() else ()
    only_chances = tuple(thing.species for thing in things if thing.role is Role.POKEMON and thing.species)
    _answer_prompts(ctx, Policy(quarry=only_chances), (), agrees=False)


def _answer_prompts(ctx: MissionContext, policy: Policy, until: tuple[type, ...], *, agrees: bool) -> Prompt:
    game = ctx.game
    prompt = game.wait()
    if isinstance(prompt, Free):
        ctx.progress.foe = None
        return prompt
    answerer = _Answerer(ctx, policy, agrees=agrees)
    repeats, fell_at = 0, None
    with game.clock.budget(_LONGEST_INTERRUPTION, "one battle or scene"):
        while not isinstance(prompt, (Free, *until)) and not (policy.stop is not None and policy.stop.holds(game)):
            if fell_at is None and game.wiped_out():
                fell_at = game.position()
            answerer.answer(prompt)
            previous, prompt = prompt, game.wait()
            repeats = repeats + 1 if prompt == previous and not isinstance(prompt, (Title, Evolving, BattleTurn)) else 0
            if repeats > _MOST_REPEATS:
                raise Stuck(f"the game keeps showing {prompt}")
    try:
        answerer.finish(fell_at)
    finally:
        if isinstance(prompt, Free):
            ctx.progress.foe = None
    return prompt


class _Answerer:
    def __init__(self, ctx: MissionContext, policy: Policy, *, agrees: bool) -> None:
        self._ctx, self._game, self._policy = ctx, ctx.game, policy
        self._may = ctx.permissions
        self._answers, self._names = deque(policy.answers), deque(policy.names)
        self._progress, self._orders = ctx.progress, BattleOrders(ctx, policy)
        self._agrees, self._refused = agrees, Counter[str]()
        self._held_back: dict[int, Pokemon] = {}
        """By slot, those whose evolution was cancelled."""

    def answer(self, prompt: Prompt) -> None:
        game = self._game
        match prompt:
            case Text() | Title():
                game.advance()
            case BattleTurn():
                state = self._battle()
                order, weighed = self._orders.next(state)
                sides = {"me": _brief(state, mine=True), "foe": _brief(state, mine=False)}
                self._ctx.note("turn", **sides, order=_words(state, order), **_options(state, weighed))
                game.order(order)
            case SendOut():
                game.send_out(choose_replacement(self._battle()))
            case LearnMove(slot, move):
                self._learn(game.party()[slot], move)
            case Evolving(slot):
                self._evolve(slot)
            case Choice():
                self._choose(prompt)
            case Naming(longest):
                game.enter_name(self._name(longest))
            case Shop() | Quantity():
                game.cancel()
            case _:
                raise Stuck(f"the game waits for something that ledgehop does not know, at {game.position()}")

    def _learn(self, pokemon: Pokemon, move: Move) -> None:
        wish = self._policy.forget(self._game.rules, pokemon, move)
        forget = wish if self._may.forget else None
        self._ctx.note("learn", move=move.name, forget=None if forget is None else pokemon.moves[forget].move.name)
        self._game.learn(forget)
        if forget is None:
            why = "it keeps the moves that it has" if self._may.forget else "--allow forget lets it replace a move"
            self._progress.forgone.append(f"{pokemon.species.name}: declined {move.name} ({why})")

    def _evolve(self, slot: int) -> None:
        pokemon = self._game.party()[slot]
        if self._policy.evolve and self._may.lets_evolve(pokemon):
            self._game.idle(30)
        else:
            self._held_back[slot] = pokemon
            self._game.cancel()

    def _name(self, longest: int) -> str:
        if not self._names:
            return "" if self._game.started() else "A"  # no letters leave a Pokémon's name as it is
        if len(name := self._names.popleft()) > longest:
            raise BadInput(f"the name {name!r} is too long: the game takes {longest} characters")
        return name

    def _battle(self) -> BattleState:
        state = self._game.battle()
        if state is None:
            raise Stuck("the game shows a battle menu outside a battle")
        if self._progress.foe is None:
            self._progress.counts["battles"] += 1
            self._ctx.note("battle", kind=state.kind, map=self._game.position().map)
        self._progress.foe = ("a trainer's " if state.kind is BattleKind.TRAINER else "a wild ") + _brief(
            state, mine=False
        )
        return state

    def _choose(self, choice: Choice) -> None:
        game = self._game
        if choice.topic in (Topic.QUESTION, Topic.DISCARD, Topic.MENU) and self._answers:
            game.choose(_option(choice, self._answers.popleft()))
        elif choice.topic is Topic.MENU:
            game.cancel()
        elif choice.topic is Topic.MAIN_MENU:
            if not game.started():  # a saved game brings its own options
                game.hurry()
            game.start(new=not game.started())
        elif choice.topic is Topic.PRESET_NAME:
            game.choose(0 if self._names else 1)
        elif choice.topic is Topic.NICKNAME:
            game.choose(_YES if self._names else _NO)
        elif choice.topic is Topic.QUESTION and not self._agrees and self._refused[choice.question] < _INSISTING:
            self._refused[choice.question] += 1
            game.choose(_NO)
        else:
            game.choose(_NO if choice.topic in (Topic.SHIFT, Topic.DISCARD) else _YES)

    def finish(self, fell_at: Place | None) -> None:
        for slot, pokemon in self._held_back.items():
            if any(now.species is pokemon.species for now in self._game.party()[slot : slot + 1]):  # no B stops a stone
                why = "the policy says so" if self._may.lets_evolve(pokemon) else "--allow evolve lets it evolve"
                self._progress.forgone.append(f"{pokemon.species.name}: evolution cancelled ({why})")
        # The first battle of a game can be lost without a blackout: the player is then not taken home.
        if fell_at is not None and self._game.position() == self._respawn_place():
            self._progress.counts["blackouts"] += 1
            self._progress.losses += 1
            self._ctx.note("blackout", map=fell_at.map, foe=self._progress.foe)
            how = f"at {fell_at}, " + (f"against {self._progress.foe}" if self._progress.foe else "from poison")
            self._progress.forgone.append(f"Blacked out {how}, which costs money")
            raise Blackout(f"blacked out {how}")
        if fell_at is not None and self._progress.foe is not None:
            self._ctx.note("battle_lost", map=fell_at.map, foe=self._progress.foe)

    def _respawn_place(self) -> Place:
        home = self._game.home()
        return self._game.atlas.respawn_places.get(home, home)


def _option(choice: Choice, answer: Answer) -> int:
    if isinstance(answer, bool):
        return _YES if answer else _NO
    if isinstance(answer, int):
        return answer
    return NameIndex("option", {label: position for position, label in enumerate(choice.options)})[answer]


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
        case Fight(slot):
            return state.me.moves[slot].move.name if state.me.usable else "Struggle"
        case Switch(slot):
            return f"switch to {state.party[slot].species.name}"
        case UseItem(item):
            return f"use {item.name}"
    return "run"

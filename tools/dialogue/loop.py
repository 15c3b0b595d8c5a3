"""The one loop that answers prompts."""

from collections import Counter, deque
from collections.abc import Iterable
from dataclasses import dataclass

from ledgehop.core.clock import MINUTE
from ledgehop.core.dex import Move
from ledgehop.core.errors import BadInput, Blackout, GoalFailed, Stuck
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
from ledgehop.tools.dialogue.battle import Battle
from ledgehop.tools.dialogue.context import MissionContext
from ledgehop.tools.dialogue.finds import as_wished_at_the_find
from ledgehop.tools.dialogue.nicknames import nickname_for, stock_nickname
from ledgehop.tools.dialogue.policy import Answer, Policy

__all__ = ["Deal", "back_out", "note_defeat", "run_battle", "settle"]

_LONGEST_INTERRUPTION = 30 * MINUTE
_MOST_REPEATS = 40
_INSISTING = 3
"""A question that comes back so often takes no no for an answer."""
_YES, _NO = 0, 1


@dataclass(frozen=True)
class Deal:
    """An offer that is taken up. Its questions get yes even where that gives something away, in whatever order."""

    option: Answer | None = None
    """For the first menu, if there is one."""


def settle(
    ctx: MissionContext,
    policy: Policy | None = None,
    *,
    until: tuple[type, ...] = (),
    answers: Iterable[Answer] = (),
    names: Iterable[str] = (),
    deal: Deal | None = None,
    until_menu: bool = False,
) -> Prompt:
    """Answer prompts until the player is free, a type in `until` shows, or the goal's `stop` holds.

    Questions and menus get the `answers`, and keyboards the `names`. Then questions get yes, and menus are closed.
    With `until_menu` it stops at the first menu instead.
    Returns the prompt that it stopped at. Raises `Blackout` once the player has woken up from one.
    """
    with ctx.using(policy):
        given = Policy() if ctx.passed_policy is ctx.policy else ctx.passed_policy  # the run's has no answers
        conversation = _Conversation(deque([*answers, *given.answers]), deque([*names, *given.names]), deal=deal)
        return _answer_prompts(ctx, conversation, until, until_menu=until_menu)


def run_battle(ctx: MissionContext, policy: Policy | None = None) -> None:
    """Play the battle that is under way, and what follows it, until the player is free."""
    if not ctx.game.in_battle():
        raise GoalFailed("there is no battle to play")
    settle(ctx, policy)


def back_out(ctx: MissionContext) -> None:
    """As `settle`, from prompts that the bot may not have raised. Each gets the answer that loses nothing."""
    game = ctx.game
    things = game.atlas.areas[game.position().map].things if game.started() and game.in_battle() else ()
    only_chances = tuple(thing.species for thing in things if thing.role is Role.POKEMON and thing.species)
    with (
        ctx.intending(catch=only_chances, where=None, ball=None, single_chance=True, forget=None, stop=None),
        as_wished_at_the_find(ctx),
    ):
        _answer_prompts(ctx, _Conversation(deque(), deque(), agrees=False), ())


@dataclass(frozen=True)
class _Conversation:
    answers: deque[Answer]
    names: deque[str]
    agrees: bool = True
    """Whether a question that has no answer gets yes."""
    deal: Deal | None = None


def _next_prompt(ctx: MissionContext) -> Prompt:
    prompt = ctx.game.wait()
    ctx.rulebook.watch()
    return prompt


def _answer_prompts(
    ctx: MissionContext, conversation: _Conversation, until: tuple[type, ...], *, until_menu: bool = False
) -> Prompt:
    game, stop = ctx.game, ctx.intent.stop
    prompt = _next_prompt(ctx)
    if isinstance(prompt, Free):
        ctx.progress.foe = None
        return prompt
    answerer = _Answerer(ctx, conversation)
    repeats, fell_at = 0, None
    with game.clock.budget(_LONGEST_INTERRUPTION, "one battle or scene"):
        while not isinstance(prompt, (Free, *until)) and not (stop is not None and stop.holds(game)):
            if until_menu and isinstance(prompt, Choice) and prompt.topic is Topic.MENU:
                break
            if fell_at is None and game.wiped_out():
                fell_at = game.position()
            answerer.answer(prompt)
            previous, prompt = prompt, _next_prompt(ctx)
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
    def __init__(self, ctx: MissionContext, conversation: _Conversation) -> None:
        self._ctx, self._game, self._progress, self._may = ctx, ctx.game, ctx.progress, ctx.permissions
        self._answers, self._names, self._agrees = conversation.answers, conversation.names, conversation.agrees
        self._deal = conversation.deal
        self._battle, self._refused = Battle(ctx), Counter[str]()
        self._held_back: dict[int, Pokemon] = {}
        """By slot, those whose evolution was cancelled."""

    def answer(self, prompt: Prompt) -> None:
        game = self._game
        match prompt:
            case Text() | Title():
                game.advance()
            case BattleTurn():
                self._battle.give_order()
            case SendOut():
                self._battle.send_out()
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
        forget = self._ctx.intent.forget
        if forget is None:
            forget = self._ctx.ask("move_to_forget", self._game.rules, pokemon, move)
        replaceable = [slot for slot, known in enumerate(pokemon.moves) if not known.move.permanent]
        forget = forget if self._may.forget and forget in replaceable else None
        self._ctx.note("learn", move=move.name, forget=None if forget is None else pokemon.moves[forget].move.name)
        self._game.learn(forget)
        if forget is None:
            why = "it keeps the moves that it has" if self._may.forget else "--allow forget lets it replace a move"
            self._progress.forgone.append(f"{pokemon.species.name}: declined {move.name} ({why})")

    def _evolve(self, slot: int) -> None:
        pokemon = self._game.party()[slot]
        asked = self._may.is_asked_to_evolve(pokemon)
        unwanted = self._ctx.intent.unwanted_evolution(pokemon)
        if unwanted is None and (asked or (self._may.evolve and self._ctx.ask("lets_evolve", pokemon))):
            self._game.idle(30)
        else:
            self._held_back[slot] = pokemon
            self._game.cancel()

    def _name(self, longest: int) -> str:
        if not self._names and self._game.started() and self._ctx.rulebook.needs_nicknames:
            return stock_nickname(self._ctx)
        if not self._names:
            return "" if self._game.started() else "A"  # no letters leave a Pokémon's name as it is
        if len(name := self._names.popleft()) > longest:
            raise BadInput(f"the name {name!r} is too long: the game takes {longest} characters")
        return name

    def _choose(self, choice: Choice) -> None:
        game = self._game
        if choice.topic in (Topic.QUESTION, Topic.DISCARD, Topic.VOYAGE, Topic.MENU) and self._answers:
            game.choose(_option(choice, self._answers.popleft()))
        elif choice.topic is Topic.DISCARD and self._deal is not None:
            game.choose(_YES)
        elif choice.topic is Topic.MENU and self._deal is not None and self._deal.option is not None:
            game.choose(_option(choice, self._deal.option))
            self._deal = Deal()
        elif choice.topic is Topic.MENU:
            game.cancel()
        elif choice.topic is Topic.MAIN_MENU:
            if not game.started():  # a saved game brings its own options
                game.hurry()
            game.start(new=not game.started())
        elif choice.topic is Topic.STARTER:
            wanted = self._ctx.intent.meeting
            game.choose(0 if wanted is None else _option(choice, wanted.name))
        elif choice.topic is Topic.ENTRANTS:
            self._enter_team()
        elif choice.topic is Topic.PRESET_NAME:
            game.choose(0 if self._names else 1)
        elif choice.topic is Topic.NICKNAME:
            caught, given = self._battle.foe, self._ctx.intent.meeting
            newcomer = (caught or given) if game.in_battle() else (given or caught)  # a gift may follow a battle
            if not self._names and (nickname := nickname_for(self._ctx, newcomer)):
                self._names.append(nickname)
            game.choose(_YES if self._names else _NO)
        elif choice.topic is Topic.QUESTION and not self._agrees and self._refused[choice.question] < _INSISTING:
            self._refused[choice.question] += 1
            game.choose(_NO)
        elif choice.topic is Topic.SHIFT and self._battle.wants_trainee_back():
            game.send_out(0)
        else:
            game.choose(_NO if choice.topic in (Topic.SHIFT, Topic.DISCARD, Topic.VOYAGE) else _YES)

    def _enter_team(self) -> None:
        """The fighters first, and then the strongest of the others."""
        party, fighters = self._game.party(), self._ctx.fighters()
        others = sorted(set(range(len(party))).difference(fighters), key=lambda slot: -party[slot].level)
        for slot in (*fighters, *others):
            if party[slot].hp and party[slot].playable:
                self._game.choose(slot)
        self._game.choose(len(party))

    def finish(self, fell_at: Place | None) -> None:
        for slot, pokemon in self._held_back.items():
            if any(now.species is pokemon.species for now in self._game.party()[slot : slot + 1]):  # no B stops a stone
                why = "the policy says so" if self._may.evolve else "--allow evolve lets it evolve"
                if (unwanted := self._ctx.intent.unwanted_evolution(pokemon)) is not None:
                    why = f"it would have become {unwanted.into}"
                self._progress.forgone.append(f"{pokemon.species.name}: evolution cancelled ({why})")
        if fell_at is not None and (blackout := note_defeat(self._ctx, fell_at)) is not None:
            raise blackout


def note_defeat(ctx: MissionContext, fell_at: Place) -> Blackout | None:
    """Once the player is free again. The first battle of a game can be lost without a blackout."""
    game, progress = ctx.game, ctx.progress
    if game.position() != game.atlas.respawn_places.get(home := game.home(), home):
        if progress.foe is not None:
            ctx.note("battle_lost", map=fell_at.map, foe=progress.foe)
        return None
    progress.counts["blackouts"] += 1
    progress.losses += 1
    ctx.note("blackout", map=fell_at.map, foe=progress.foe)
    how = f"at {fell_at}, " + (f"against {progress.foe}" if progress.foe else "from poison")
    progress.forgone.append(f"Blacked out {how}, which costs money")
    return Blackout(f"blacked out {how}")


def _option(choice: Choice, answer: Answer) -> int:
    if isinstance(answer, bool):
        return _YES if answer else _NO
    if isinstance(answer, int):
        return answer
    return NameIndex("option", {label: position for position, label in enumerate(choice.options)})[answer]

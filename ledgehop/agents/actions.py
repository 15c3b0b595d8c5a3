"""How an offer is carried out: each of these plays until the game asks something that is the chooser's to answer."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from ledgehop.core.battle import BattleState, Order, Rules
from ledgehop.core.conditions import Condition
from ledgehop.core.dex import Move
from ledgehop.core.game import Readings
from ledgehop.core.maps import Exit, Place, Stance, Thing
from ledgehop.core.prompts import Choice, Evolving, LearnMove, Prompt, SendOut, Shop, Topic
from ledgehop.core.state import Pokemon
from ledgehop.tools import Destination, MissionContext, Policy, settle, travel
from ledgehop.tools.activities.catching import HuntingGround, meet_wild
from ledgehop.tools.activities.upkeep import box_the_fallen
from ledgehop.tools.navigation.safe_travel import ask_healer, begin_talk, healers

_OPEN_TOPICS = (Topic.QUESTION, Topic.MENU, Topic.FIGHT_ON, Topic.SHIFT)
_EVOLUTION_FRAMES = 30


class BattleWaits(BaseException):
    """A battle turn has come up in the middle of an action. It is no fault of the policy that raises it."""


class _FarEnough(Exception):
    pass


def is_open(prompt: Prompt) -> bool:
    """Whether a prompt other than a battle turn is worth a decision. Nicknames and keyboards are not."""
    return isinstance(prompt, SendOut | LearnMove | Evolving | Shop) or (
        isinstance(prompt, Choice) and prompt.topic in _OPEN_TOPICS
    )


class _Asks(Condition):
    def holds(self, game: Readings) -> bool:
        return is_open(game.prompt())


@dataclass(frozen=True)
class _AsksOtherThan(Condition):
    prompt: Prompt

    def holds(self, game: Readings) -> bool:
        return game.prompt() != self.prompt


class _Deferring(Policy):
    """Gives the orders that were chosen, and no others."""

    def __init__(self, *chosen: Order) -> None:
        self._chosen = list(chosen)

    def order(self, state: BattleState) -> Order:
        if not self._chosen:
            raise BattleWaits
        return self._chosen.pop()


class _Declining(_Deferring):
    def move_to_forget(self, rules: Rules, pokemon: Pokemon, new: Move) -> None:
        return None

    def lets_evolve(self, pokemon: Pokemon) -> bool:
        return False


def read_on(ctx: MissionContext, *orders: Order) -> None:
    with ctx.intending(stop=_Asks()):
        settle(ctx, _Deferring(*orders))


def decline(ctx: MissionContext) -> None:
    """Say no to the move or the evolution that is on offer, through the loop that keeps account of such things."""
    with ctx.intending(stop=_AsksOtherThan(ctx.game.prompt())):
        settle(ctx, _Declining())


def let_evolve(ctx: MissionContext) -> None:
    while isinstance(ctx.game.wait(), Evolving):
        ctx.game.idle(_EVOLUTION_FRAMES)


def _walk(
    ctx: MissionContext, destination: Destination, arrived: Callable[[Place], bool] | None = None
) -> Thing | None:
    """Ends early where a scene of the story takes the player to another map."""
    game = ctx.game
    origin, story = game.position().map, game.milestone()

    def look_out(_trainer: Thing | None) -> None:
        here = game.position()
        if (here.map != origin and game.milestone() != story) or (arrived is not None and arrived(here)):
            raise _FarEnough

    try:
        return travel(ctx, destination, _Deferring(), look_out)
    except _FarEnough:
        return None


def leave_by(ctx: MissionContext, name: str, exits: Sequence[Exit]) -> None:
    start = ctx.game.position()

    def arrived(here: Place) -> bool:
        """A player who comes out of a door is walked one step on."""
        return here != start and any(beside(here, exit.to) for exit in exits)

    _walk(ctx, Destination(name, stances=tuple(Stance(exit.to) for exit in exits)), arrived)


def beside(place: Place, other: Place) -> bool:
    return place.map == other.map and abs(place.x - other.x) + abs(place.y - other.y) <= 1


def talk(ctx: MissionContext, thing: Thing) -> None:
    begin_talk(ctx, thing, lambda: _walk(ctx, Destination.thing(thing)) is not None and ctx.game.present(thing))


def rest(ctx: MissionContext) -> None:
    with ctx.using(_Deferring()):
        travel(ctx, healers(ctx))
        ask_healer(ctx)


def go_to_the_pc(ctx: MissionContext) -> None:
    with ctx.using(_Deferring()):
        box_the_fallen(ctx)


def search(ctx: MissionContext, ground: HuntingGround) -> None:
    """Pace or fish until a battle begins, or a scene takes the player elsewhere."""

    def reach() -> None:
        _walk(ctx, ground.destination())
        if ctx.game.position().map != ground.area.name:
            raise _FarEnough

    with ctx.using(_Deferring()), suppress(_FarEnough):
        meet_wild(ctx, ground, reach)

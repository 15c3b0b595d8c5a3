"""How an offer is carried out: each of these plays until the game asks something that is the chooser's to answer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from ledgehop.core.battle import BattleState, Order
from ledgehop.core.conditions import Condition
from ledgehop.core.errors import GoalFailed
from ledgehop.core.game import Readings
from ledgehop.core.maps import Exit, Place, Stance, Thing
from ledgehop.core.names import title
from ledgehop.core.prompts import Choice, Evolving, Free, LearnMove, Prompt, SendOut, Shop, Topic
from ledgehop.tools import Destination, MissionContext, Policy, settle, travel
from ledgehop.tools.activities.catching import HuntingGround

_OPEN_TOPICS = (Topic.QUESTION, Topic.MENU, Topic.FIGHT_ON, Topic.SHIFT)
_MOST_APPROACHES = 8
_PACES, _MOST_ROUNDS = 20, 60
_EVOLUTION_FRAMES = 30


class BattleWaits(Exception):
    """A battle turn has come up in the middle of an action."""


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


@dataclass(frozen=True)
class _Deferring(Policy):
    """Gives the orders that were chosen, and no others."""

    chosen: list[Order] = field(default_factory=list)

    def order(self, state: BattleState) -> Order:
        if not self.chosen:
            raise BattleWaits
        return self.chosen.pop()


_WALKING = _Deferring()
_READING = _Deferring(stop=_Asks())


def read_on(ctx: MissionContext) -> None:
    settle(ctx, _READING)


def give_order(ctx: MissionContext, order: Order) -> None:
    settle(ctx, replace(_READING, chosen=[order]))


def decline(ctx: MissionContext) -> None:
    """Say no to the move or the evolution that is on offer, through the loop that keeps account of such things."""
    asked = ctx.game.prompt()
    settle(ctx, replace(_WALKING, evolve=False, forget=lambda *_: None, stop=_AsksOtherThan(asked)))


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
        return travel(ctx, destination, _WALKING, look_out)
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
    game = ctx.game
    for _ in range(_MOST_APPROACHES):
        if _walk(ctx, Destination.thing(thing)) is None or not game.present(thing):
            return
        game.interact()
        if not isinstance(game.wait(), Free) or not thing.wanders:  # a walker may have just stepped away
            return
    raise GoalFailed(f"could not catch up with {thing}")


def rest(ctx: MissionContext) -> None:
    travel(ctx, Destination.nearest("a Pokémon Center", ctx.locations.healers()), _WALKING)
    ctx.note("heal", map=ctx.game.position().map)
    ctx.game.interact()
    settle(ctx, _WALKING)


def search(ctx: MissionContext, ground: HuntingGround) -> None:
    """Pace or fish until a battle begins."""
    game, destination = ctx.game, ground.destination()
    for _ in range(_MOST_ROUNDS):
        _walk(ctx, destination)
        here = game.position()
        if here.map != ground.area.name:
            return
        if ground.rod is not None:
            game.use_item(ground.rod)
        else:
            taken = set(game.actors().values())
            way = min(ground.ways_from(here.cell), key=lambda way: way.of(here.cell) in taken)
            game.walk([way, way.opposite] * _PACES)
        settle(ctx, _WALKING)
    raise GoalFailed(f"no wild Pokémon appears in {title(ground.area.name)}")

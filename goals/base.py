"""What every goal is."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from copy import copy
from dataclasses import dataclass, field, fields
from enum import Enum, auto
from typing import ClassVar, Self, cast

from ledgehop.core.battle import Fighter, Purpose
from ledgehop.core.clock import MINUTE
from ledgehop.core.conditions import Condition
from ledgehop.core.errors import BadInput
from ledgehop.core.names import Name
from ledgehop.core.stable_repr import stable_repr
from ledgehop.goals.findings import findings
from ledgehop.goals.objective import Objective
from ledgehop.tools.challenges.challenge import Challenge
from ledgehop.tools.dialogue.context import MissionContext
from ledgehop.tools.gamedata.catalog import Catalog, Kind

__all__ = ["Goal", "Lookup", "Origin", "PlannerGoal", "require_count"]

Lookup = tuple[Kind, Name | None]
"""A name to look up before play, with its kind. None is skipped."""

_AS_THE_CLASS_SAYS = -1
_SETTINGS = ("max_retries", "optional")


class Origin(Enum):
    """Who chose a goal. Only a user's own goal is permission for what it names, such as spending a TM."""

    USER = auto()
    STORYLINE = auto()
    MODEL = auto()


@dataclass
class Goal(ABC):
    """A state of the game, and a way to reach it. Subclass it as a dataclass, with `is_met` and `run`."""

    max_retries: int = field(default=_AS_THE_CLASS_SAYS, kw_only=True, repr=False)
    """Further attempts after the first: 3, unless the instance or its class says otherwise."""
    optional: bool = field(default=False, kw_only=True, repr=False)
    """If its first attempt fails for any cause but a blackout, the mission goes on without it."""
    only_if: Condition | None = field(default=None, kw_only=True, repr=False)
    """Unless this holds when the goal's turn comes, the goal is skipped."""
    preparatory: ClassVar[bool] = False
    """It only readies the player for what follows, and its check says nothing of how far the story has come."""
    guides_agents: ClassVar[bool] = False
    """An agent is told of it although it is no milestone. Other preparation needs a PC, or is a matter of taste."""
    postgame: ClassVar[bool] = False
    """A champion may still have it to do, so a storyline keeps it for a save whose story is over."""
    frame_budget: ClassVar[int] = 120 * MINUTE
    """For one attempt."""
    origin = Origin.USER
    pinned = cast(tuple[int, ...], ())
    """What `pin` returned when the goal began. The runner sets it."""

    def __setattr__(self, name: str, value: object) -> None:
        # Or the generated __init__ would override a subclass's plain `max_retries = 1`.
        if name != "max_retries" or value != _AS_THE_CLASS_SAYS:
            super().__setattr__(name, value)

    @property
    def is_milestone(self) -> bool:
        """Whether the story needs it, so that its check tells how far a game has come."""
        return not self.preparatory and not self.optional and self.only_if is None

    def applies(self, ctx: MissionContext) -> bool:
        return self.only_if is None or self.only_if.holds(ctx.game)

    def is_met(self, ctx: MissionContext) -> bool | None:
        """Read the game, and let no time pass. A goal that has no check is met once `run` has returned."""
        return None

    @abstractmethod
    def run(self, ctx: MissionContext) -> None:
        """Make the check true, from wherever the player stands. Raise `GoalFailed` to fail this attempt."""

    def objective(self, ctx: MissionContext) -> Objective:
        """The goal in words, with a place to head for. An agent is shown this."""
        return Objective(self.key())

    def shortfall(self, ctx: MissionContext) -> str:
        """What a check that fails wanted, and what it found. By default, that goes by its conditions or `lookups`."""
        game = ctx.game
        checks = [each for each in self._conditions() if each is not self.only_if]
        if unmet := [condition for condition in checks if game.started() and not condition.holds(game)]:
            return "; ".join(condition.shortfall(game) for condition in unmet)
        words = self.objective(ctx).words
        return f"wanted {words if words == self.key() else f'to {words}'}, and found {findings(game, self.lookups())}"

    def _conditions(self) -> list[Condition]:
        return [value for each in fields(self) if isinstance(value := getattr(self, each.name, None), Condition)]

    def pin(self, ctx: MissionContext) -> tuple[int, ...]:
        """What has to be noted as the goal begins, such as which of five Pidgey is meant. Checkpoints keep it."""
        return ()

    def is_at_hand(self, ctx: MissionContext) -> bool:
        """For preparation: whether it is worth doing again from where a blackout has left the player."""
        return True

    def use_for(self, ctx: MissionContext, wild: Fighter) -> Purpose | None:
        """Whether catching or beating a wild Pokémon would help. A storyline does so in passing, before its turn."""
        return None

    def is_pointless(self, ctx: MissionContext) -> bool:
        """Whether the run's challenges forbid all use of what it gets. A storyline's side trip is then skipped."""
        return False

    def but(self, **settings: object) -> Self:
        """A copy with other settings, as in `goal.but(optional=True)`."""
        changed = copy(self)
        vars(changed).update(settings)
        return changed

    def key(self) -> str:
        """The same in every process, so that a resumed run knows what is done."""
        given = ((each.name, getattr(self, each.name, None), each.default) for each in fields(self))
        shown = (
            f"{name}={stable_repr(value)}"
            for name, value, default in given
            if value != default and name not in _SETTINGS
        )
        return f"{type(self).__name__}({', '.join(shown)})"

    def lookups(self) -> Iterator[Lookup]:
        """The names that `ledgehop check` looks up. Those in conditions are found without help."""
        return iter(())

    def validate(self, catalog: Catalog) -> None:
        """Raise `BadInput` for whatever else can be known to be wrong before play. All lookups have passed."""
        return

    def conflict_with(self, challenge: Challenge) -> str | None:
        """Why it cannot be met under this challenge, whatever happens in play. It is then refused before play."""
        return None

    def unknown_names(self, catalog: Catalog) -> list[str]:
        """A complaint for each name that the game does not have."""
        problems = []
        for kind, name in (*self.lookups(), *(mention for each in self._conditions() for mention in each.mentions())):
            try:
                if name is not None:
                    catalog.find(kind, name)
            except BadInput as error:
                problems.append(str(error))
        return problems

    def problems(self, catalog: Catalog, challenges: Sequence[Challenge] = ()) -> list[str]:
        problems = self.unknown_names(catalog)
        try:
            if not problems:
                require_count("max_retries", self.max_retries, 0, 1000)
                if not isinstance(self.only_if, Condition | None):
                    raise BadInput(f"only_if must be a condition such as BadgeCondition, not {self.only_if!r}")
                self.validate(catalog)
                problems += filter(None, map(self.conflict_with, challenges))
        except BadInput as error:
            problems.append(str(error))
        return problems


Goal.max_retries = 3


@dataclass
class PlannerGoal(Goal):
    """A goal that works out other goals as it goes. Each of those has its own retries, split and checkpoint."""

    @abstractmethod
    def next_goal(self, ctx: MissionContext) -> Goal | None:
        """Read the game, and return the goal to play next, or None when there is nothing more to do."""

    def guiding(self, ctx: MissionContext) -> AbstractContextManager[object]:
        """Each planned goal is played inside this, as in `ctx.intending(collecting=True)`."""
        return nullcontext()

    def run(self, ctx: MissionContext) -> None:
        """Whatever is left to do once `next_goal` has returned None."""


def require_count(name: str, value: object, least: int, most: int) -> None:
    if type(value) is not int or not least <= value <= most:
        raise BadInput(f"{name} must be a whole number from {least} to {most}, not {value!r}")

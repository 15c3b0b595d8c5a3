"""A storyline's goals as objectives: said in words, with a place to head for, and left to somebody else to reach."""

from collections.abc import Sequence
from typing import NamedTuple

from ledgehop.core.prompts import Free
from ledgehop.goals import Goal, Objective
from ledgehop.goals.chains import still_ahead
from ledgehop.missions import Mission
from ledgehop.runner.steps import steps_of
from ledgehop.tools import MissionContext
from ledgehop.tools.activities.shopping import affordable

__all__ = ["Objectives"]


class Step(NamedTuple):
    key: str
    goal: Goal

    @property
    def names(self) -> dict[str, str]:
        """As the trace has them."""
        mission, _, goal = self.key.partition("/")
        return {"mission": mission, "goal": goal}

    @property
    def milestone(self) -> bool:
        return self.goal.is_milestone and type(self.goal).is_met is not Goal.is_met

    @property
    def guides(self) -> bool:
        return self.milestone or (self.goal.guides_agents and not self.goal.optional and self.goal.only_if is None)


class Objectives:
    """Follows a game along some missions. Met goals go into `done`, which by default is the run's own record."""

    def __init__(self, ctx: MissionContext, missions: Sequence[Mission], done: dict[str, int] | None = None) -> None:
        self._ctx, self._own_done = ctx, done
        self._steps = [Step(step.key, step.goal) for each in missions for step in steps_of(each.goals, each.name)]

    @property
    def done(self) -> dict[str, int]:
        return self._ctx.progress.done if self._own_done is None else self._own_done

    def ahead(self) -> list[Step]:
        """All that is not done, from the last milestone that is."""
        passed = [at for at, step in enumerate(self._steps) if step.milestone and step.key in self.done]
        return [step for step in self._steps[max(passed, default=0) :] if step.key not in self.done]

    def update(self) -> list[Step]:
        """Record and return the goals that have just been met. They are judged while the player is free.

        The game's ending is judged too, since it never hands control back.
        """
        game, met = self._ctx.game, []
        if game.started() and (isinstance(game.prompt(), Free) or game.champion()):
            ahead = self.ahead()
            for at, step in enumerate(ahead):
                if step.guides:
                    later = (each.goal for each in ahead[at:] if each.milestone)
                    if not self._is_met(step) and (step.milestone or still_ahead(later, self._ctx)):
                        break
                    self.done[step.key] = game.clock.frame
                    met.append(step)
        return met

    def _is_met(self, step: Step) -> bool:
        if step.goal.preparatory and (wares := step.goal.objective(self._ctx).wares):  # as far as the money goes
            return not affordable(self._ctx, wares)
        return bool(step.goal.is_met(self._ctx))

    def next_step(self) -> Step | None:
        return next((step for step in self.ahead() if step.guides), None)

    def upcoming(self) -> Objective | None:
        step = self.next_step()
        return None if step is None else step.goal.objective(self._ctx)

    def current(self) -> Objective | None:
        """The next objective, after an `update`. None when the missions are done."""
        self.update()
        return self.upcoming()

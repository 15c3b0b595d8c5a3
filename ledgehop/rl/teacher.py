"""The missions, played through the environment, so that each of their presses is one of its actions."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from copy import copy
from typing import NamedTuple

from ledgehop.agents import Objectives, Pilot, scripted_choice
from ledgehop.core.clock import Clock
from ledgehop.core.emulator import Buttons as Held
from ledgehop.core.errors import Blackout, GoalFailed
from ledgehop.core.prompts import Busy, Evolving
from ledgehop.goals import Goal
from ledgehop.goals.chains import unchained
from ledgehop.missions import Mission, storyline
from ledgehop.missions.adapting import catch_up, fit_to_cartridge
from ledgehop.rl.buttons import BUTTONS, STEP_FRAMES, Buttons, Mask
from ledgehop.rl.env import AnyEnv, Info, Observation, core_of
from ledgehop.rl.offered import Offered
from ledgehop.runner.attempts import pursue
from ledgehop.runner.steps import Step
from ledgehop.tools import MissionContext

Pupil = Callable[[Observation, Mask], int | None]
"""Picks the action to take in the teacher's place, or None to leave it to the teacher."""

_A, _B = BUTTONS.index("a"), BUTTONS.index("b")
_PATIENT_FRAMES = 60


class Lesson(NamedTuple):
    observation: Observation
    mask: Mask
    action: int
    """What the teacher would do."""
    taken: int
    """What was done. It differs only where a pupil chose."""
    reward: float


def teach(
    env: AnyEnv,
    on_lesson: Callable[[Lesson], object],
    *,
    seed: int | None = None,
    pupil: Pupil | None = None,
    missions: Sequence[Mission] | None = None,
) -> Info:
    """Reset `env` and play an episode: towards its goal if that is a `Goal`, and along the storyline or `missions`.

    Returns the episode's summary, with `is_success`, and with `failure` if the teacher gave up.
    """
    episode = _Episode(env, on_lesson, seed, pupil)
    failure = None
    core, direct = episode.core, None
    if missions is None:
        missions, direct = _story_left(core.ctx), core.ending.goal
    try:
        if isinstance(core.controls, Buttons):
            _teach_buttons(episode, core.controls, _curriculum(core.ctx, missions, direct))
        else:
            _teach_offers(episode, core.controls, missions, direct)
    except _Over:
        pass
    except GoalFailed as cause:
        failure = str(cause)
    return core.summary() | {"is_success": episode.reached, "failure": failure}


class _Over(BaseException):
    """The episode has ended. No goal may catch it."""


class _Diverted(BaseException):
    """The pupil did something else, so the teacher's plan is void."""


class _Episode:
    def __init__(
        self, env: AnyEnv, on_lesson: Callable[[Lesson], object], seed: int | None, pupil: Pupil | None
    ) -> None:
        self._env, self._on_lesson, self._pupil = env, on_lesson, pupil
        self.core, self.reached = core_of(env), False
        self._observation, _ = env.reset(seed=seed)
        self.mask = self.core.action_masks()

    def consult_pupil(self, action: int) -> None:
        """Returns only if the teacher's action stands."""
        chosen = self._pupil(self._observation, self.mask) if self._pupil and self.mask.sum() > 1 else None
        if chosen not in (None, action):
            self.step(action, chosen)
            raise _Diverted

    def step(self, action: int, taken: int | None = None) -> None:
        taken = action if taken is None else taken
        observation, reward, self.reached, truncated, _ = self._env.step(taken)
        self._on_lesson(Lesson(self._observation, self.mask, action, taken, float(reward)))
        self._observation, self.mask = observation, self.core.action_masks()
        if self.reached or truncated:
            raise _Over


def _story_left(ctx: MissionContext) -> list[Mission]:
    missions = fit_to_cartridge(storyline(ctx.game.name), ctx.catalog)
    return catch_up(missions, ctx) if ctx.game.started() else missions


def _curriculum(ctx: MissionContext, missions: Sequence[Mission], direct: Goal | None) -> Iterator[Goal]:
    """Before each goal of the missions, the teacher tries whether the way to `direct` is open."""
    for goal in unchained(goal for mission in missions for goal in mission.goals):
        if direct is not None and ctx.game.started() and not goal.is_met(ctx):
            attempt = copy(direct)
            attempt.optional = True
            yield attempt
        yield goal
    if direct is not None:
        yield direct


def _teach_buttons(episode: _Episode, buttons: Buttons, goals: Iterator[Goal]) -> None:
    ctx = episode.core.ctx
    game, real = ctx.game, ctx.game.clock
    game.clock = clock = _SteppingClock(real, episode, buttons)
    try:
        for goal in goals:
            _pursue(ctx, goal)
        clock.finish_step()
    finally:
        game.clock = real


def _pursue(ctx: MissionContext, goal: Goal) -> None:
    """A goal is a state, so it simply begins anew after a diversion or a blackout. The episode's end bounds that."""
    step = Step(goal.key(), goal)
    while not goal.is_met(ctx):
        with suppress(_Diverted), ctx.allowing(reloads=False):
            failure = pursue(step, ctx)
            if failure is None or step.optional:
                return
            if not isinstance(failure, Blackout):
                raise GoalFailed(f"the teacher wanted {goal.key()}, and gave up: {failure}") from failure


class _SteppingClock(Clock):
    """Turns a mission's ticks into the environment's steps.

    A tick with a button begins a step, and the next tick ends it. So a mission sees its press read while the button
    is down, as it expects. A short wait at a prompt takes no time, since the environment has no action for it.
    """

    def __init__(self, real: Clock, episode: _Episode, buttons: Buttons) -> None:
        super().__init__(real.emulator)
        self.frame = real.frame
        self._episode, self._buttons = episode, buttons
        self._begun: int | None = None
        self._skipped = 0

    def tick(self, frames: int = 1, buttons: Held = ()) -> None:
        if self._begun is not None:
            self.finish_step()
        elif (action := self._action_for(frames, buttons)) is not None:
            self._skipped = 0
            self._episode.consult_pupil(action)
            self._buttons.hold(action)
            self._begun = action
            if not buttons:
                self.finish_step()
        self.frame += frames

    def finish_step(self) -> None:
        if (action := self._begun) is not None:
            self._begun = None
            self._episode.step(action)

    def _action_for(self, frames: int, held: Held) -> int | None:
        mask, prompt = self._episode.mask, self._episode.core.snapshot.prompt
        if isinstance(prompt, Busy):
            return _A
        for action, button in enumerate(BUTTONS):
            if button in held and mask[action]:
                return action
        self._skipped += frames
        if frames < STEP_FRAMES and self._skipped < _PATIENT_FRAMES:
            return None
        return _B if mask[_B] and not isinstance(prompt, Evolving) else _A  # whichever does the least


def _teach_offers(episode: _Episode, offered: Offered, missions: Sequence[Mission], direct: Goal | None) -> None:
    """The offers are not the missions' own moves, so the scripted baseline picks among them for each goal."""
    ctx = episode.core.ctx
    objectives = Objectives(ctx, missions, done={})
    careful = Pilot(ctx, trail=offered.pilot.trail)  # the baseline counts on the rules on healing and repeating
    while True:
        objective = objectives.current()
        if direct is not None and ctx.game.started():
            own = direct.objective(ctx)
            if own.destination is not None and (objective is None or ctx.router.plan(own.destination) is not None):
                objective = own
        if objective is None:
            return
        if not (offers := [offer for offer in careful.offers() if offer in offered.offers] or offered.offers):
            raise GoalFailed("the teacher is offered nothing")
        action = offered.offers.index(scripted_choice(ctx, careful, offers, objective))
        with suppress(_Diverted):
            episode.consult_pupil(action)
            episode.step(action)

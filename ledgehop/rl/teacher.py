"""The missions, played through the environment, so that each of their presses is one of its actions."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import NamedTuple

from ledgehop.agents import Objectives, Pilot, scripted_choice
from ledgehop.core.clock import Clock
from ledgehop.core.emulator import Button
from ledgehop.core.emulator import Buttons as Held
from ledgehop.core.errors import Blackout, GoalFailed, Impossible
from ledgehop.core.prompts import Busy, Free, Prompt, Text
from ledgehop.goals import Goal
from ledgehop.goals.chains import unchained
from ledgehop.missions import Mission, storyline
from ledgehop.missions.adapting import catch_up, fit_to_cartridge
from ledgehop.rl.buttons import BUTTONS, Buttons, Mask
from ledgehop.rl.env import AnyEnv, Info, core_of
from ledgehop.rl.offered import Offered
from ledgehop.rl.senses import Observation
from ledgehop.runner import run_mission
from ledgehop.tools import MissionContext, settle
from ledgehop.tools.dialogue.intent import Intent

Pupil = Callable[[Observation, Mask], int | None]
"""Picks the action to take in the teacher's place, or None to leave it to the teacher."""

_A, _B, _LEFT = map(BUTTONS.index, ("a", "b", "left"))
_SHORT_WAIT_FRAMES, _PATIENT_FRAMES = 32, 60
"""A short wait is as long as the runner's before an attempt. After so many frames of them, a step is taken."""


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
            _teach_buttons(episode, core.controls, missions, direct)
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

    def __init__(self, intent: Intent) -> None:
        self.intent = intent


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
        has_choice = self.mask.sum() > 1 and not isinstance(self.core.snapshot.prompt, Text)  # A and B both read on
        chosen = self._pupil(self._observation, self.mask) if self._pupil and has_choice else None
        if chosen not in (None, action):
            self.step(action, chosen)
            raise _Diverted(self.core.ctx.intent)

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


def _teach_buttons(episode: _Episode, buttons: Buttons, missions: Sequence[Mission], direct: Goal | None) -> None:
    ctx = episode.core.ctx
    game, real = ctx.game, ctx.game.clock
    game.clock = clock = _SteppingClock(real, episode, buttons)
    try:
        with TemporaryDirectory() as reports, ctx.allowing(reloads=False):
            ctx.checkpoints = _NoCheckpoints(Path(reports))
            for mission in missions:
                _play(ctx, mission.name, _heading_for(ctx, direct, mission.goals))
            if direct is not None:
                _play(ctx, "goal", [direct])
        clock.finish_step()
    finally:
        game.clock, ctx.checkpoints = real, None


def _heading_for(ctx: MissionContext, direct: Goal | None, goals: Sequence[Goal]) -> Sequence[Goal]:
    """Before each goal, the teacher tries whether the way to `direct` is open."""
    if direct is None or not ctx.game.started():
        return goals
    attempt = direct.but(optional=True)
    return [each for goal in unchained(goals) for each in ([goal] if goal.is_met(ctx) else [attempt, goal])]


def _play(ctx: MissionContext, name: str, goals: Sequence[Goal]) -> None:
    """A mission resumes, so it is simply run again after a diversion or a blackout. The episode's end bounds that."""
    intent = None
    while True:
        try:
            if intent is not None and ctx.game.in_battle():  # or the teacher would run from a foe that it had sought
                with ctx.intending(**vars(intent)), suppress(GoalFailed):
                    settle(ctx)
            intent = None
            return run_mission(goals, ctx, name)
        except _Diverted as diversion:
            intent = diversion.intent
        except GoalFailed as gave_up:
            if not isinstance(cause := gave_up.__cause__ or gave_up, GoalFailed):
                raise cause from None  # a fault in the pupil's code, which the runner takes for the goal's
            if not isinstance(cause, Blackout):
                raise GoalFailed(f"the teacher wanted {ctx.progress.goal}, and gave up: {cause}") from cause


class _NoCheckpoints:
    """An episode is never put back, and the cause of a failure is all that is kept of its report."""

    def __init__(self, reports: Path) -> None:
        self._reports = reports

    def checkpoint(self, ctx: MissionContext) -> None:
        pass

    def reload(self, ctx: MissionContext) -> None:
        raise Impossible("the teacher never reloads")

    def report_folder(self, ctx: MissionContext) -> Path:
        return Path(mkdtemp(dir=self._reports))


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

    def can_press(self, button: Button) -> bool:
        return button in BUTTONS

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
        if frames < _SHORT_WAIT_FRAMES and self._skipped < _PATIENT_FRAMES:
            return None
        return _does_least(prompt, mask)


def _does_least(prompt: Prompt, mask: Mask) -> int:
    """What stands in for a wait. B would close a menu that was only slow to open."""
    if isinstance(prompt, Free | Text):
        return _B
    return _LEFT if mask[_LEFT] else _A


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

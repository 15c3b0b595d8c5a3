"""`ledgehop agent --benchmark`: players meet the same short situations, and the game's memory says how they did."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from statistics import mean
from typing import Literal

from pydantic import BaseModel

from ledgehop.agents.agent import steer
from ledgehop.agents.descriptions import Frame, names_scene, words_read
from ledgehop.agents.models import BASELINES, Baseline, Model, ServerDown, Stopped
from ledgehop.agents.objectives import Objectives
from ledgehop.agents.presses import Presses
from ledgehop.agents.session import BudgetSpent, Session
from ledgehop.agents.settings import Settings
from ledgehop.agents.situations import Situation, Stage
from ledgehop.core.clock import MINUTE
from ledgehop.missions import Mission
from ledgehop.runner.memory_checkpoints import MemoryCheckpoints
from ledgehop.tools import MissionContext

DEFAULT_TRIALS, MOST_TRIALS = 3, 100

_LONGEST_TRIAL, _MOST_IDLE_FRAMES = 20 * MINUTE, 32


class Cost(BaseModel):
    decisions: int
    tokens: int
    bad_answers: int
    seconds: float
    """Spent waiting for the model."""


class Score(Cost):
    """Of one player in one situation, summed over the trials."""

    situation: str
    objective: str
    mode: str
    player: str
    met: int
    trials: int


class Sight(Cost):
    """How well a model describes the screen. For `chance`, each description is held against every other frame."""

    model: str
    frames: int
    scenes: int
    scenes_by_chance: float
    words: int
    words_read: int
    words_by_chance: float
    descriptions: list[str]


class Results(BaseModel):
    version: Literal[1] = 1
    game: str
    seed: int
    scores: list[Score] = []
    sight: Sight | None = None


class _Scratch(MemoryCheckpoints):
    """Failure reports go where the caller clears them away."""

    def __init__(self, ctx: MissionContext, folder: Path) -> None:
        super().__init__(ctx)
        self._folder = folder

    def report_folder(self, ctx: MissionContext) -> Path:
        return self._folder


@dataclass
class Benchmark:
    ctx: MissionContext
    """At power-on, with no run folder."""
    missions: Sequence[Mission]
    model: Model
    settings: Settings
    """Its aids and its `screen` count."""
    describer: Model | None
    scratch: Path

    def run(self, names: Collection[str], trials: int, tell: Callable[[Score], object]) -> Results:
        """Each trial has a seed of its own, from the context's on. The stage is the same for all."""
        ctx = self.ctx
        results, ctx.seed = Results(game=ctx.game.name, seed=ctx.seed), 0
        stage, seeds = Stage(ctx, self.missions, names), range(results.seed, results.seed + trials)
        players = {each.name: each for each in (self.model, *map(Baseline, reversed(BASELINES)))}
        for situation in stage.situations:
            for player in players.values():
                results.scores.append(score := self._score(situation, player, seeds))
                tell(score)
        if "describe" in names and (eyes := self.describer or (self.model if self.settings.screen else None)):
            ctx.seed = results.seed
            results.sight = self._sight(eyes, stage.frames)
        return results

    def _score(self, situation: Situation, player: Model, seeds: range) -> Score:
        met, counts = 0, Counter[str]()
        for seed in seeds:
            met += self._trial(situation, player, seed)
            counts += self.ctx.progress.counts
        return Score(
            situation=situation.name,
            objective=situation.objective.words,
            mode=situation.mode,
            player=player.name,
            met=met,
            trials=len(seeds),
            **_cost(counts).model_dump(),
        )

    def _trial(self, situation: Situation, player: Model, seed: int) -> bool:
        """A task is played until the model calls it done, as it would be for a user. Only then is it judged."""
        ctx, is_task, sees = self.ctx, situation.mode == "goals", not isinstance(player, Baseline)
        situation.start.restore(ctx)
        ctx.seed = seed
        ctx.game.clock.tick(1 + Random(seed).randrange(_MOST_IDLE_FRAMES))
        ctx.checkpoints = _Scratch(ctx, self.scratch)
        settings = replace(
            self.settings,
            mode=situation.mode,
            task=situation.objective.words if is_task else "",
            open_ended=is_task,
            screen=self.settings.screen and sees,
            max_decisions=situation.decisions,
            max_frames=ctx.game.clock.frame + _LONGEST_TRIAL,
        )
        story = Objectives(ctx, self.missions, dict(ctx.progress.done))
        focus = None if is_task else situation.objective
        session = Session(ctx, player, settings, story, Presses(), self.describer if sees else None, focus)
        try:
            with suppress(BudgetSpent):
                steer(session, lambda: not is_task and (situation.is_met() or situation.is_lost()))
        except ServerDown:
            raise
        except Stopped:  # by bad answers, or by a game that the player has wedged
            return False
        finally:
            ctx.game.clock.emulator.drawing = False
        return situation.is_met()

    def _sight(self, eyes: Model, frames: Sequence[Frame]) -> Sight:
        self.ctx.progress.counts.clear()
        said = list(self._descriptions(eyes, frames))

        def right(judge: Callable[[str, Frame], int]) -> int:
            return sum(map(judge, said, frames))

        def by_chance(judge: Callable[[str, Frame], int]) -> float:
            shifted = (said[by:] + said[:by] for by in range(1, len(said)))
            return round(mean(sum(map(judge, others, frames)) for others in shifted), 1)

        return Sight(
            model=eyes.name,
            frames=len(frames),
            scenes=right(names_scene),
            scenes_by_chance=by_chance(names_scene),
            words=sum(len(frame.words) for frame in frames),
            words_read=right(words_read),
            words_by_chance=by_chance(words_read),
            descriptions=said,
            **_cost(self.ctx.progress.counts).model_dump(),
        )

    def _descriptions(self, eyes: Model, frames: Sequence[Frame]) -> Iterator[str]:
        session = Session(self.ctx, eyes, Settings(), Objectives(self.ctx, (), {}), Presses())
        for frame in frames:
            try:
                yield session.describe(eyes, frame.image)
            except ServerDown:
                raise
            except Stopped:
                yield ""


def _cost(counts: Counter[str]) -> Cost:
    spent = {name: counts[name] for name in ("decisions", "tokens", "bad_answers")}
    return Cost(**spent, seconds=round(counts["model_milliseconds"] / 1000, 1))

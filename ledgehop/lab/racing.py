"""Playing rivals on the same seeds: what a run costs, who drops out early, and whether a winner holds on new seeds."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import mean, median

import optuna
from optuna.storages import BaseStorage
from optuna.trial import TrialState

from ledgehop.core.clock import MINUTE
from ledgehop.core.errors import GoalFailed
from ledgehop.lab.bench import Bench
from ledgehop.lab.clearing import shrink_job
from ledgehop.lab.comparison import Comparison
from ledgehop.lab.jobs import Job, Result
from ledgehop.lab.stages import Leg, Subject
from ledgehop.lab.tally import Tally

__all__ = ["Effort", "Entrant", "Racer"]

_SEEDS_A_ROUND = 2
_RANDOM_TRIALS = 8
_PRUNING_P = 0.26
"""Two seeds out of two that are lost to the best trial end a trial."""
_FALLBACK_FRAMES = 600 * MINUTE
"""Stands in for the defaults' time if they never finish."""


@dataclass(frozen=True)
class Effort:
    trials: int
    """For each stage, besides its defaults."""
    at_once: int
    seeds: Sequence[int]
    """They pick each stage's winner."""
    recheck_seeds: Sequence[int]
    """They say whether it is kept. With none, it is."""
    confirm_seeds: Sequence[int]
    """They are met only once all is settled."""


@dataclass
class Entrant:
    trial: optuna.Trial
    leg: Leg
    runs: list[Result] = field(default_factory=list)
    pruned: bool = False


class Racer:
    def __init__(self, bench: Bench, effort: Effort, failure_cost: float, say: Callable[[str], object]) -> None:
        self._bench, self._effort, self._failure_cost, self._say = bench, effort, failure_cost, say
        self._typical: float = _FALLBACK_FRAMES
        self._starts: dict[tuple[Leg, int], Result] = {}
        optuna.logging.set_verbosity(optuna.logging.ERROR)
        warnings.filterwarnings("ignore", category=optuna.exceptions.ExperimentalWarning)

    def baseline(self, name: str, leg: Leg) -> list[Result]:
        """Play a stage as it stands. Its time sets the cost of a failure."""
        self._say(f"{name}: playing the defaults on {len(self._effort.seeds)} seeds")
        [runs] = self.play([leg], self._effort.seeds)
        if all(run.outcome == "crashed" for run in runs):
            raise GoalFailed(f"the defaults {runs[0].message}")
        self._typical = _typical(runs)
        return runs

    def new_study(self, name: str, storage: BaseStorage | None = None) -> optuna.Study:
        return optuna.create_study(
            study_name=name,
            storage=storage,
            sampler=optuna.samplers.TPESampler(n_startup_trials=_RANDOM_TRIALS, seed=0, constant_liar=True),
            pruner=optuna.pruners.WilcoxonPruner(p_threshold=_PRUNING_P),
        )

    def race(self, study: optuna.Study, entrants: Sequence[Entrant]) -> Iterator[Entrant]:
        """Side by side, a few seeds at a time. Each is yielded as it ends."""
        seeds, running = self._effort.seeds, list(entrants)
        for played in range(0, len(seeds), _SEEDS_A_ROUND):
            results = self.play([entrant.leg for entrant in running], seeds[played:][:_SEEDS_A_ROUND])
            for entrant, runs in zip(running, results, strict=True):
                for step, run in enumerate(runs, played):
                    entrant.trial.report(self.cost([run]), step)
                entrant.runs += runs
            for entrant in [each for each in running if len(each.runs) < len(seeds) and each.trial.should_prune()]:
                running.remove(entrant)
                entrant.pruned = True
                study.tell(entrant.trial, state=TrialState.PRUNED)
                yield entrant
        for entrant in running:
            study.tell(entrant.trial, self.cost(entrant.runs))
            yield entrant

    def confirm(self, subject: Subject) -> tuple[Comparison, bool]:
        """The original against what was kept, and whether that is adopted."""
        folder, seeds = self._bench.folder, self._effort.confirm_seeds
        self._say(f"Playing the defaults and the winner from power-on, on {len(seeds)} new seeds")
        plain, tuned = subject.whole(folder, tuned=False), subject.whole(folder, tuned=True)
        before, after = self.play([plain, tuned], seeds)
        self._typical = _typical(before)
        confirmation = Comparison.of(Tally.of(plain.command, before), Tally.of(tuned.command, after))
        return confirmation, sum(self.gains(before, after)) > 0 and confirmation.better != "A"

    def cost(self, runs: Sequence[Result]) -> float:
        """Their mean. A reload takes back time that was played, so it is not free."""
        failure, reload = self._failure_cost * self._typical, (self._failure_cost - 1) / 2 * self._typical
        return mean(failure if run.frames is None else run.frames + run.reloads * reload for run in runs)

    def gains(self, before: Sequence[Result], after: Sequence[Result]) -> list[float]:
        return [self.cost([old]) - self.cost([new]) for old, new in zip(before, after, strict=True)]

    def play(self, legs: Sequence[Leg], seeds: Sequence[int]) -> list[list[Result]]:
        """Each leg on each seed. A seed that did not reach a leg's start has that failure as its result."""
        for start in dict.fromkeys(leg.start for leg in legs):
            if start is not None and (new := [seed for seed in seeds if (start, seed) not in self._starts]):
                self._starts |= {(start, run.seed): run for run in self.play([start], new)[0]}
        results: dict[tuple[Leg, int], Result] = {}
        jobs: dict[tuple[Leg, int], Job] = {}
        for leg, seed in ((leg, seed) for leg in legs for seed in seeds):
            if leg.start is None or (reached := self._starts[leg.start, seed]).done:
                jobs[leg, seed] = self._job(leg, seed)
            else:
                results[leg, seed] = reached
        results |= zip(jobs, self._bench.play(list(jobs.values())), strict=True)
        for (leg, _), job in jobs.items():
            if leg.disposable:
                shrink_job(job.folder)
        return [[results[leg, seed] for seed in seeds] for leg in legs]

    def run_folder(self, leg: Leg, seed: int) -> Path:
        return self._job(leg, seed).folder

    def _job(self, leg: Leg, seed: int) -> Job:
        start = None if leg.start is None else self.run_folder(leg.start, seed)
        return self._bench.job(leg.command, seed, leg.group, start)


def _typical(runs: Sequence[Result]) -> float:
    return median([run.frames for run in runs if run.frames] or [_FALLBACK_FRAMES])

"""Searching open settings with Optuna, stage by stage.

Trials advance in lockstep, so that a study depends on neither the number of workers nor who ends first. It resumes by
being played over from the start: the sampler is seeded, and the bench has every result so far.
"""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import mean, median

import optuna
from optuna.storages.journal import JournalFileBackend, JournalFileOpenLock, JournalStorage
from optuna.trial import TrialState

from ledgehop.core.clock import MINUTE, game_time
from ledgehop.core.errors import GoalFailed
from ledgehop.core.safekeeping import discard, require_no_save
from ledgehop.lab.bench import Bench
from ledgehop.lab.clearing import shrink_job
from ledgehop.lab.comparison import Comparison
from ledgehop.lab.jobs import Job, Result
from ledgehop.lab.stages import Leg, Stage, Subject
from ledgehop.lab.stats import is_clear_gain
from ledgehop.lab.tally import Tally
from ledgehop.lab.tuning_results import StageResult, Trial, TuningResult

__all__ = ["Effort", "Tuner"]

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
class _RunningTrial:
    trial: optuna.Trial
    leg: Leg
    runs: list[Result]


class Tuner:
    def __init__(self, bench: Bench, effort: Effort, failure_cost: float, say: Callable[[str], object]) -> None:
        self._bench, self._effort, self._failure_cost, self._say = bench, effort, failure_cost, say
        self._typical: float = _FALLBACK_FRAMES
        self._starts: dict[tuple[Leg, int], Result] = {}

    def tune(self, subject: Subject) -> TuningResult:
        storage, folder, seeds = self._new_journal(), self._bench.folder, self._effort.confirm_seeds
        stages = [self._settle(stage, storage) for stage in subject.stages(folder)]
        if not any(stage.kept for stage in stages):
            return TuningResult(stages=stages, confirmation=None, adopted=False)
        self._say(f"Playing the defaults and the winner from power-on, on {len(seeds)} new seeds")
        plain, tuned = subject.whole(folder, tuned=False), subject.whole(folder, tuned=True)
        before, after = self._play([plain, tuned], seeds)
        self._typical = _typical(before)
        confirmation = Comparison.of(Tally.of(plain.command, before), Tally.of(tuned.command, after))
        adopted = sum(self._gains(before, after)) > 0 and confirmation.better != "A"
        return TuningResult(stages=stages, confirmation=confirmation, adopted=adopted)

    def _settle(self, stage: Stage, storage: JournalStorage) -> StageResult:
        effort, defaults = self._effort, {name: stage.space.defaults[name] for name in stage.parameters}
        self._say(f"{stage.name}: playing the defaults on {len(effort.seeds)} seeds")
        [baseline] = self._play([plain := stage.leg(defaults)], effort.seeds)
        if all(run.outcome == "crashed" for run in baseline):
            raise GoalFailed(f"the defaults {baseline[0].message}")
        self._typical = _typical(baseline)
        study = optuna.create_study(
            study_name=stage.name,
            storage=storage,
            sampler=optuna.samplers.TPESampler(n_startup_trials=_RANDOM_TRIALS, seed=0, constant_liar=True),
            pruner=optuna.pruners.WilcoxonPruner(p_threshold=_PRUNING_P),
        )
        every = stage.space.alternatives(stage.parameters, effort.trials)  # drawing among few would miss some
        count = effort.trials if every is None else len(every)
        for setting in (defaults, *(every or ())):
            study.enqueue_trial(dict(setting))
        trials = self._race(stage, study, 1)
        for done in range(0, count, effort.at_once):
            trials += self._race(stage, study, min(effort.at_once, count - done))
        if all(trial.failures == trial.seeds for trial in trials):
            first = f"the defaults on seed {effort.seeds[0]}: {baseline[0].message}"
            raise GoalFailed(f"no setting of {stage.name} finished on any seed; {first}")

        winner, gains = study.best_trial, []
        if winner.number and effort.recheck_seeds:  # the best of many is partly the luckiest
            self._say(f"Checking trial {winner.number} against the defaults on {len(effort.recheck_seeds)} other seeds")
            gains = self._gains(*self._play([plain, stage.leg(winner.params)], effort.recheck_seeds))
        if kept := bool(winner.number) and (not gains or is_clear_gain(gains)):
            stage.keep(winner.params)
        gain = mean(gains) if gains else None
        result = StageResult(name=stage.name, trials=trials, winner=winner.number, recheck_gain_frames=gain, kept=kept)
        self._say(result.verdict)
        return result

    def _new_journal(self) -> JournalStorage:
        optuna.logging.set_verbosity(optuna.logging.ERROR)
        warnings.filterwarnings("ignore", category=optuna.exceptions.ExperimentalWarning)
        journal = self._bench.folder / "study.log"
        require_no_save(journal)
        discard([journal, *journal.parent.glob(f"{journal.name}.lock*")])  # the lock of a study that was killed
        return JournalStorage(JournalFileBackend(str(journal), JournalFileOpenLock(str(journal))))

    def _race(self, stage: Stage, study: optuna.Study, count: int) -> list[Trial]:
        """Some trials side by side, a few seeds at a time."""
        seeds, distributions = self._effort.seeds, {name: stage.space.distributions[name] for name in stage.parameters}
        asked = [study.ask(distributions) for _ in range(count)]
        running, ended = [_RunningTrial(trial, stage.leg(trial.params), []) for trial in asked], []
        for played in range(0, len(seeds), _SEEDS_A_ROUND):
            results = self._play([candidate.leg for candidate in running], seeds[played:][:_SEEDS_A_ROUND])
            for candidate, runs in zip(running, results, strict=True):
                for step, run in enumerate(runs, played):
                    candidate.trial.report(self._cost(run), step)
                candidate.runs += runs
            for candidate in [each for each in running if len(each.runs) < len(seeds) and each.trial.should_prune()]:
                running.remove(candidate)
                ended.append(self._finish_trial(stage, study, candidate, pruned=True))
        ended += [self._finish_trial(stage, study, candidate, pruned=False) for candidate in running]
        return sorted(ended, key=lambda trial: trial.number)

    def _finish_trial(self, stage: Stage, study: optuna.Study, candidate: _RunningTrial, *, pruned: bool) -> Trial:
        trial, runs = candidate.trial, candidate.runs
        cost, setting = mean(map(self._cost, runs)), stage.space.describe(trial.params)
        study.tell(trial, None if pruned else cost, TrialState.PRUNED if pruned else TrialState.COMPLETE)
        failures = sum(not run.done for run in runs)
        notes = f", {failures} failed" * bool(failures) + ", pruned" * pruned
        values = "; ".join(f"{name}: {value}" for name, value in setting.items())
        self._say(f"Trial {trial.number} costs {game_time(round(cost))} on {len(runs)} seeds{notes} ({values})")
        return Trial(
            number=trial.number, setting=setting, seeds=len(runs), failures=failures, cost_frames=cost, pruned=pruned
        )

    def _cost(self, run: Result) -> float:
        """A reload takes back time that was played, so it is not free."""
        if run.frames is None:
            return self._failure_cost * self._typical
        return run.frames + run.reloads * (self._failure_cost - 1) / 2 * self._typical

    def _gains(self, before: Sequence[Result], after: Sequence[Result]) -> list[float]:
        return [self._cost(old) - self._cost(new) for old, new in zip(before, after, strict=True)]

    def _play(self, legs: Sequence[Leg], seeds: Sequence[int]) -> list[list[Result]]:
        """Each leg on each seed. A seed that did not reach a leg's start has that failure as its result."""
        for start in dict.fromkeys(leg.start for leg in legs):
            if start is not None and (new := [seed for seed in seeds if (start, seed) not in self._starts]):
                self._starts |= {(start, run.seed): run for run in self._play([start], new)[0]}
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

    def _job(self, leg: Leg, seed: int) -> Job:
        start = None if leg.start is None else self._job(leg.start, seed).folder
        return self._bench.job(leg.command, seed, leg.group, start)


def _typical(runs: Sequence[Result]) -> float:
    return median([run.frames for run in runs if run.frames] or [_FALLBACK_FRAMES])

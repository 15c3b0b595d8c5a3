"""Searching a mission's open settings with Optuna.

Trials advance in lockstep, so that a study depends on neither the number of workers nor who ends first. It resumes by
being played over from the start: the sampler is seeded, and the bench has every result so far.
"""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import mean, median
from typing import Literal

import optuna
from optuna.storages.journal import JournalFileBackend, JournalFileOpenLock, JournalStorage
from optuna.trial import TrialState
from pydantic import BaseModel

from ledgehop.core.clock import MINUTE, game_time
from ledgehop.core.errors import GoalFailed
from ledgehop.core.safekeeping import discard, require_no_save
from ledgehop.lab.bench import Bench
from ledgehop.lab.comparison import Comparison
from ledgehop.lab.inputs import digest, with_imports
from ledgehop.lab.jobs import Result
from ledgehop.lab.search_space import SearchSpace
from ledgehop.lab.tally import Tally
from ledgehop.runner.files import write_atomically, writing

__all__ = ["Trial", "Tuner", "TuningResult"]

_SEEDS_A_ROUND = 2
_RANDOM_TRIALS = 8
_PRUNING_P = 0.26
"""Two seeds out of two that are lost to the best trial end a trial."""
_FALLBACK_FRAMES = 600 * MINUTE
"""Stands in for the defaults' time if they never finish."""


class Trial(BaseModel):
    number: int
    setting: dict[str, str]
    seeds: int
    failures: int
    cost_frames: float
    """The mean over its seeds."""
    pruned: bool


class TuningResult(BaseModel):
    version: Literal[1] = 1
    trials: list[Trial]
    winner: int
    confirmation: Comparison | None
    """The defaults as A and the winner as B, on other seeds. None if the defaults won the search."""
    adopted: bool
    """False if the defaults stand: they won the search, or cost less on the other seeds."""
    mission: str
    """The source of the plain mission."""


@dataclass
class _RunningTrial:
    trial: optuna.Trial
    source: str
    runs: list[Result]


class Tuner:
    def __init__(
        self,
        bench: Bench,
        space: SearchSpace,
        command: Sequence[str],
        failure_cost: float,
        say: Callable[[str], object],
    ) -> None:
        self._bench, self._path, self._command, self._say = bench, space.path, command, say
        self._space, self._failure_cost = space, failure_cost
        self._typical: float = _FALLBACK_FRAMES
        self._trials: dict[int, Trial] = {}

    def tune(self, trials: int, at_once: int, seeds: Sequence[int], other_seeds: Sequence[int]) -> TuningResult:
        space, study = self._space, self._new_study()
        plain = space.mission(space.defaults)
        self._say(f"Playing the defaults on {len(seeds)} seeds")
        [baseline] = self._play([plain], seeds)
        if all(run.outcome == "crashed" for run in baseline):
            raise GoalFailed(f"the defaults {baseline[0].message}")
        self._typical = median([run.frames for run in baseline if run.frames] or [_FALLBACK_FRAMES])
        study.enqueue_trial(dict(space.defaults))
        self._play_trials(study, 1, seeds)
        for done in range(0, trials, at_once):
            self._play_trials(study, min(at_once, trials - done), seeds)

        if all(trial.failures == trial.seeds for trial in self._trials.values()):
            raise GoalFailed(f"no setting finished on any seed; the defaults on seed {seeds[0]}: {baseline[0].message}")
        winner, confirmation, adopted = study.best_trial, None, False
        if (best := space.mission(winner.params)) != plain:
            self._say(f"Confirming trial {winner.number} against the defaults on {len(other_seeds)} other seeds")
            before, after = self._play([plain, best], other_seeds)
            confirmation = Comparison.of(Tally.of(self._line(plain), before), Tally.of(self._line(best), after))
            adopted = sum(map(self._cost, after)) < sum(map(self._cost, before))
        return TuningResult(
            trials=[self._trials[number] for number in sorted(self._trials)],
            winner=winner.number,
            confirmation=confirmation,
            adopted=adopted,
            mission=best if adopted else plain,
        )

    def _new_study(self) -> optuna.Study:
        optuna.logging.set_verbosity(optuna.logging.ERROR)
        warnings.filterwarnings("ignore", category=optuna.exceptions.ExperimentalWarning)
        journal = self._bench.folder / "study.log"
        require_no_save(journal)
        discard([journal, *journal.parent.glob(f"{journal.name}.lock*")])  # the lock of a study that was killed
        return optuna.create_study(
            study_name=self._path.stem,
            storage=JournalStorage(JournalFileBackend(str(journal), JournalFileOpenLock(str(journal)))),
            sampler=optuna.samplers.TPESampler(n_startup_trials=_RANDOM_TRIALS, seed=0, constant_liar=True),
            pruner=optuna.pruners.WilcoxonPruner(p_threshold=_PRUNING_P),
        )

    def _play_trials(self, study: optuna.Study, count: int, seeds: Sequence[int]) -> None:
        """Some trials side by side, a few seeds at a time."""
        trials = [study.ask(self._space.distributions) for _ in range(count)]
        running = [_RunningTrial(trial, self._space.mission(trial.params), []) for trial in trials]
        for played in range(0, len(seeds), _SEEDS_A_ROUND):
            results = self._play([candidate.source for candidate in running], seeds[played:][:_SEEDS_A_ROUND])
            for candidate, runs in zip(running, results, strict=True):
                for step, run in enumerate(runs, played):
                    candidate.trial.report(self._cost(run), step)
                candidate.runs += runs
            for candidate in [each for each in running if len(each.runs) < len(seeds) and each.trial.should_prune()]:
                running.remove(candidate)
                self._finish_trial(study, candidate, pruned=True)
        for candidate in running:
            self._finish_trial(study, candidate, pruned=False)

    def _finish_trial(self, study: optuna.Study, candidate: _RunningTrial, *, pruned: bool) -> None:
        cost, setting = mean(map(self._cost, candidate.runs)), self._space.describe(candidate.trial.params)
        study.tell(candidate.trial, None if pruned else cost, TrialState.PRUNED if pruned else TrialState.COMPLETE)
        failures, seeds, number = (
            sum(not run.done for run in candidate.runs),
            len(candidate.runs),
            candidate.trial.number,
        )
        self._trials[number] = Trial(
            number=number, setting=setting, seeds=seeds, failures=failures, cost_frames=cost, pruned=pruned
        )
        notes = f", {failures} failed" * bool(failures) + ", pruned" * pruned
        values = "; ".join(f"{name}: {value}" for name, value in setting.items())
        self._say(f"Trial {number} costs {game_time(round(cost))} on {seeds} seeds{notes} ({values})")

    def _cost(self, run: Result) -> float:
        """A reload takes back time that was played, so it is not free."""
        if run.frames is None:
            return self._failure_cost * self._typical
        return run.frames + run.reloads * (self._failure_cost - 1) / 2 * self._typical

    def _play(self, sources: Sequence[str], seeds: Sequence[int]) -> list[list[Result]]:
        """Each mission on each seed. What all settings have in common is played once a seed."""
        bench, opening = self._bench, self._line(self._space.opening())
        starts = [bench.job(opening, seed, "opening") for seed in seeds]
        bench.play(starts)
        lines = [(self._line(source), digest([source.encode()])) for source in sources]
        runs = bench.play([bench.job(line, start.seed, name, start.folder) for line, name in lines for start in starts])
        return [runs[first : first + len(seeds)] for first in range(0, len(runs), len(seeds))]

    def _line(self, source: str) -> list[str]:
        """The command that plays a mission, which is written out with the modules that it imports."""
        folder = self._bench.folder / "missions" / digest([source.encode()])
        for name, data in (with_imports(self._path) | {self._path.name: source.encode()}).items():
            if not (path := folder / name).is_file() or path.read_bytes() != data:
                with writing(path):
                    path.parent.mkdir(parents=True, exist_ok=True)
                write_atomically(path, data)
        return [*self._command, "--mission", str(folder / self._path.name)]

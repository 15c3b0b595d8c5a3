"""Searching open settings with Optuna, stage by stage.

Trials advance in lockstep, so that a study depends on neither the number of workers nor who ends first. It resumes by
being played over from the start: the sampler is seeded, and the bench has every result so far.
"""

from collections.abc import Callable
from statistics import mean

import optuna
from optuna.storages.journal import JournalFileBackend, JournalFileOpenLock, JournalStorage

from ledgehop.core.clock import game_time
from ledgehop.core.errors import GoalFailed
from ledgehop.core.safekeeping import discard, require_no_save
from ledgehop.lab.bench import Bench
from ledgehop.lab.racing import Effort, Entrant, Racer
from ledgehop.lab.stages import Stage, Subject
from ledgehop.lab.stats import is_clear_gain
from ledgehop.lab.tuning_results import StageResult, Trial, TuningResult

__all__ = ["Tuner"]


class Tuner:
    def __init__(self, bench: Bench, effort: Effort, failure_cost: float, say: Callable[[str], object]) -> None:
        self._bench, self._effort, self._say = bench, effort, say
        self._racer = Racer(bench, effort, failure_cost, say)

    def tune(self, subject: Subject) -> TuningResult:
        storage = self._new_journal()
        stages = [self._settle(stage, storage) for stage in subject.stages(self._bench.folder)]
        if not any(stage.kept for stage in stages):
            return TuningResult(stages=stages, confirmation=None, adopted=False)
        confirmation, adopted = self._racer.confirm(subject)
        return TuningResult(stages=stages, confirmation=confirmation, adopted=adopted)

    def _settle(self, stage: Stage, storage: JournalStorage) -> StageResult:
        effort, defaults = self._effort, {name: stage.space.defaults[name] for name in stage.parameters}
        baseline = self._racer.baseline(stage.name, plain := stage.leg(defaults))
        study = self._racer.new_study(stage.name, storage)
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
            gains = self._racer.gains(*self._racer.play([plain, stage.leg(winner.params)], effort.recheck_seeds))
        if kept := bool(winner.number) and (not gains or is_clear_gain(gains)):
            stage.keep(winner.params)
        gain = mean(gains) if gains else None
        result = StageResult(name=stage.name, trials=trials, winner=winner.number, recheck_gain_frames=gain, kept=kept)
        self._say(result.verdict)
        return result

    def _new_journal(self) -> JournalStorage:
        journal = self._bench.folder / "study.log"
        require_no_save(journal)
        discard([journal, *journal.parent.glob(f"{journal.name}.lock*")])  # the lock of a study that was killed
        return JournalStorage(JournalFileBackend(str(journal), JournalFileOpenLock(str(journal))))

    def _race(self, stage: Stage, study: optuna.Study, count: int) -> list[Trial]:
        distributions = {name: stage.space.distributions[name] for name in stage.parameters}
        asked = [study.ask(distributions) for _ in range(count)]
        entrants = [Entrant(trial, stage.leg(trial.params)) for trial in asked]
        ended = [self._told(stage, entrant) for entrant in self._racer.race(study, entrants)]
        return sorted(ended, key=lambda trial: trial.number)

    def _told(self, stage: Stage, entrant: Entrant) -> Trial:
        trial, runs, pruned = entrant.trial, entrant.runs, entrant.pruned
        cost, setting = self._racer.cost(runs), stage.space.describe(trial.params)
        failures = sum(not run.done for run in runs)
        notes = f", {failures} failed" * bool(failures) + ", pruned" * pruned
        values = "; ".join(f"{name}: {value}" for name, value in setting.items())
        self._say(f"Trial {trial.number} costs {game_time(round(cost))} on {len(runs)} seeds{notes} ({values})")
        return Trial(
            number=trial.number, setting=setting, seeds=len(runs), failures=failures, cost_frames=cost, pruned=pruned
        )

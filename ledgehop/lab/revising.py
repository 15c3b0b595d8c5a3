"""Searching by proposals: each races the best mission so far, and takes its place if it wins on other seeds too.

Like the search of marks, it resumes by being played over from the start. So a proposer has to answer the same again.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from ledgehop.core.errors import BadInput
from ledgehop.lab.aims import achieved, unmet
from ledgehop.lab.bench import Bench
from ledgehop.lab.goal_list import GoalList
from ledgehop.lab.jobs import Result
from ledgehop.lab.racing import Effort, Entrant, Racer
from ledgehop.lab.revision_results import Fate, MissionRevision, Proposal, RevisionResult
from ledgehop.lab.stages import Draft, Leg, Subject
from ledgehop.lab.stats import is_clear_gain
from ledgehop.runner.folder import checkpoint_paths
from ledgehop.runner.steps import Step
from ledgehop.tools import MissionContext

__all__ = ["Look", "PlayedRun", "Proposer", "Reviser", "Standing"]

Look = Callable[[Path], AbstractContextManager[MissionContext]]
"""Opens a run folder's last checkpoint."""


class PlayedRun(NamedTuple):
    result: Result
    folder: Path


@dataclass(frozen=True)
class Standing:
    """What a proposer has to go by."""

    goals: GoalList
    """The best so far."""
    runs: Sequence[PlayedRun]
    """Its runs on the search's seeds. Those on other seeds are never shown."""
    earlier: Sequence[Proposal]
    tried: Sequence[GoalList]


Proposer = Callable[[Standing], tuple[Proposal, GoalList | None]]
"""Gives no goals with a proposal that is refused."""


class _Demands(NamedTuple):
    aims: Sequence[Step]
    lasting: Sequence[Step]
    """Those that hold at the end of the original."""


class Reviser:
    def __init__(
        self, bench: Bench, effort: Effort, failure_cost: float, say: Callable[[str], object], look: Look
    ) -> None:
        self._bench, self._effort, self._say, self._look = bench, effort, say, look
        self._racer = Racer(bench, effort, failure_cost, say)

    def revise(self, subject: Subject, propose: Proposer) -> RevisionResult:
        missions = []
        for draft in subject.drafts(self._bench.folder):
            try:
                goals = GoalList.read(draft.file, draft.source)
            except BadInput as error:
                self._say(f"{error}; it is left as it is")
                continue
            if goals.entries[goals.opening :] and not (goals.opening and draft.file.shipped):
                missions.append(self._settle(draft, goals, propose))
        if not missions:
            raise BadInput("there is no goal that a model could change")
        if not any(mission.kept for mission in missions):
            return RevisionResult(missions=missions, confirmation=None, adopted=False)
        confirmation, adopted = self._racer.confirm(subject)
        return RevisionResult(missions=missions, confirmation=confirmation, adopted=adopted)

    def _settle(self, draft: Draft, best: GoalList, propose: Proposer) -> MissionRevision:
        name, leg, tried = best.mission.name, draft.leg(draft.source), [best]
        runs = self._played(leg, self._racer.baseline(name, leg))
        aims = [step for step, _, is_aim in best.steps() if is_aim]
        passing = self._unmet(aims, runs)  # such as a visit, or an item that a later goal spends
        lasting = [step for step in aims if step not in passing and any(run.result.done for run in runs)]
        demands = _Demands(aims, lasting)
        revision = MissionRevision(name=name, aims=[step.goal.key() for step in aims], proposals=[])
        if not runs:
            self._say(f"No run got as far as {name}, so it is left as it is")
        for number in range(1, self._effort.trials + 1) if runs else ():
            proposal, goals = propose(Standing(best, runs, revision.proposals, tried))
            if goals is not None:
                tried.append(goals)
                proposal.fate = self._judge(proposal, leg, rival := draft.leg(goals.source), demands)
                if proposal.fate == "kept":
                    best, leg = goals, rival
                    runs = self._played(leg, self._racer.play([leg], self._effort.seeds)[0])
                    draft.keep(goals.source)
            revision.proposals.append(proposal)
            self._say(f"Proposal {number}: {proposal}")
        return revision

    def _judge(self, proposal: Proposal, best: Leg, rival: Leg, demands: _Demands) -> Fate:
        """The proposal gets its figures."""
        racer, study = self._racer, self._racer.new_study("duel")
        [holder] = racer.race(study, [Entrant(study.ask(), best)])
        try:
            [entrant] = racer.race(study, [Entrant(study.ask(), rival)])
        except BadInput as error:  # `play` knows more than `check`, such as what a save or a storyline rules out
            self._bench.inputs.require_unchanged()
            proposal.complaints.append(str(error))
            return "refused"
        runs = entrant.runs
        proposal.seeds, proposal.failures = len(runs), sum(not run.done for run in runs)
        proposal.gain_frames = mean(racer.gains(holder.runs[: len(runs)], runs))
        if entrant.pruned or proposal.gain_frames <= 0:
            return "lost"
        if not (missed := self._missed(demands, self._played(best, holder.runs), self._played(rival, runs))):
            before, after = racer.play([best, rival], self._effort.recheck_seeds)
            proposal.recheck_gain_frames = mean(gains := racer.gains(before, after))
            if not is_clear_gain(gains):
                return "unconfirmed"
            missed = self._missed(demands, self._played(best, before), self._played(rival, after))
        proposal.missed = [step.goal.key() for step in missed]
        return "incomplete" if missed else "kept"

    def _played(self, leg: Leg, results: Sequence[Result]) -> list[PlayedRun]:
        """Without the seeds that never got to the leg's start."""
        runs = (PlayedRun(result, self._racer.run_folder(leg, result.seed)) for result in results)
        return [run for run in runs if checkpoint_paths(run.folder)]

    def _missed(self, demands: _Demands, before: Sequence[PlayedRun], after: Sequence[PlayedRun]) -> list[Step]:
        """The aims that the rival achieved less often, on the seeds that both finished, or did not make last."""
        seeds = set.intersection(*({run.result.seed for run in runs if run.result.done} for runs in (before, after)))
        was, now = (
            Counter(key for run in runs if run.result.seed in seeds for key in achieved(run.folder))
            for runs in (before, after)
        )
        lost = self._unmet(demands.lasting, after)
        return [step for step in demands.aims if now[step.key] < was[step.key] or step in lost]

    def _unmet(self, aims: Sequence[Step], runs: Sequence[PlayedRun]) -> list[Step]:
        """Those that do not hold at the end of every run that finished."""
        missed: set[Step] = set()
        for run in (each for each in runs if aims and each.result.done):
            with self._look(run.folder) as ctx:
                missed.update(unmet(aims, ctx))
        return [step for step in aims if step in missed]

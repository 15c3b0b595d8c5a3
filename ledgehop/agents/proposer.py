"""Asking a model for a changed mission, for `ledgehop tune --model`."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from random import Random
from textwrap import shorten

from ledgehop.agents.mission_edits import MissionEdits
from ledgehop.agents.models import Model, Question
from ledgehop.agents.run_reports import reports
from ledgehop.agents.schemas import BadAnswer, read_answer, record, text
from ledgehop.core.errors import BadInput
from ledgehop.goals.chains import unchained
from ledgehop.lab.goal_list import GoalList
from ledgehop.lab.revising import Look, Standing
from ledgehop.lab.revision_results import Proposal
from ledgehop.missions import check_mission
from ledgehop.tools import Challenge
from ledgehop.tools.gamedata.catalog import Catalog

__all__ = ["ModelProposer"]

_TRIES = 3
_EARLIER_SHOWN = 4
_LONGEST_REASON, _LONGEST_LINE = 120, 300
_LEVELS_AHEAD = 5
"""Beyond what the runs reached. Training for far more would take hours to lose its race."""
_INSTRUCTIONS = (
    "A bot plays Pokémon by following a mission, which is a list of goals. You edit the mission so that the bot "
    "finishes sooner and never fails. Read the reports, find the goal that wastes the most time or that fails, and "
    'make one edit. Answer in JSON, with a short "reason", and an "edit" such as {"do": "goal N: EDIT", ...}.'
)


@dataclass(frozen=True)
class ModelProposer:
    model: Model
    look: Look
    challenges: Sequence[Challenge] = ()

    def __call__(self, standing: Standing) -> tuple[Proposal, GoalList | None]:
        with self.look(standing.runs[0].folder) as ctx:
            catalog, party = ctx.catalog, ctx.game.party() if ctx.game.started() else ()
            top = min(max((each.level for each in party), default=1) + _LEVELS_AHEAD, ctx.game.limits.level)
        lately = takewhile(lambda each: each.fate != "kept", reversed(standing.earlier))
        edits, proposal = MissionEdits(standing.goals, catalog, top, {each.edit for each in lately}), Proposal()
        schema, prompt = record(reason=text(_LONGEST_REASON), edit=edits.schema), _prompt(standing, edits)
        dice, correction = Random(f"{standing.runs[0].result.seed}/{len(standing.earlier)}"), ""
        for _ in range(_TRIES):
            reply = self.model.reply(Question(_INSTRUCTIONS, prompt + correction, schema), dice, lambda: None)
            proposal.tokens, proposal.edit = proposal.tokens + reply.tokens, ""
            try:
                answer = read_answer(reply.text, schema)
                proposal.reason, proposal.edit = answer["reason"], edits.words(answer["edit"])
                self._check(changed := edits.applied(answer["edit"]), standing, catalog)
            except (BadAnswer, BadInput) as error:
                proposal.complaints.append(str(error))
                correction += f"\nThis answer was refused. {_cut(proposal)} Give another."
            else:
                return proposal, changed
        return proposal, None

    def _check(self, changed: GoalList, standing: Standing, catalog: Catalog) -> None:
        if _played(changed) == _played(standing.goals):
            raise BadAnswer("it changes nothing")
        if _played(changed) in map(_played, standing.tried):
            raise BadAnswer("that mission was tried already")
        # Only what is new: a storyline may hold goals that `play` leaves out on a randomised cartridge.
        old = [goal for entry in standing.goals.entries for goal in entry.goals]
        for goal in (goal for goal in changed.mission.goals if not any(goal is each for each in old)):
            if problems := check_mission(changed.mission.with_goals([goal]), catalog, self.challenges):
                raise BadAnswer("; ".join(problem.partition("): ")[2] for problem in problems))


def _played(listed: GoalList) -> list[str]:
    return [goal.key() for goal in unchained(listed.mission.goals)]


def _prompt(standing: Standing, edits: MissionEdits) -> str:
    """What changes most often comes last, so that a server can reuse its work on the rest."""
    lines = [
        "The mission:",
        *edits.menu(),
        "\nThe reports:",
        *reports(standing.goals, standing.runs),
        *["\nTried already:"] * bool(standing.earlier),
        *(f"- {_cut(each)}" for each in standing.earlier[-_EARLIER_SHOWN:]),
        "\nWhich edit makes the mission quicker or safer?",
    ]
    return "\n".join(lines)


def _cut(proposal: Proposal) -> str:
    parts = proposal.edit or "no edit", proposal.verdict
    return ": ".join(shorten(part, _LONGEST_LINE, placeholder=" ...") for part in parts) + "."

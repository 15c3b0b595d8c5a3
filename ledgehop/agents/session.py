"""What the three modes share: showing the game, asking, recording, budgets and checkpoints."""

import base64
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

import orjson
from PIL import Image

from ledgehop.agents.advisers import Scene, advise
from ledgehop.agents.descriptions import DESCRIBING, as_png, without_stammer
from ledgehop.agents.memory import Memory
from ledgehop.agents.models import Baseline, Model, Question, Stopped
from ledgehop.agents.objectives import Objectives
from ledgehop.agents.observation import describe_rule, describe_state, section
from ledgehop.agents.presses import Presses
from ledgehop.agents.schemas import BadAnswer, Json, read_answer, record, text
from ledgehop.agents.settings import Settings
from ledgehop.core.errors import Cancelled, LedgehopError
from ledgehop.core.names import title
from ledgehop.goals.objective import Objective
from ledgehop.runner.files import write_atomically
from ledgehop.runner.folder import RunFolder
from ledgehop.runner.memory_checkpoints import MemoryCheckpoints
from ledgehop.runner.report import reading
from ledgehop.tools import MissionContext

FINISH = "finish"

_TRIES = 3
_NOTES, _HISTORY = 6, 6
_LONGEST_REASON, _LONGEST_NOTE, _LONGEST_OUTCOME, _LONGEST_HEARD, _LONGEST_REPLY = 120, 80, 300, 300, 2000
_STEPS_AHEAD = 6


class BudgetSpent(LedgehopError):
    """No `GoalFailed`, or a goal that is under way would be retried."""


class Interrupted(Cancelled):
    """Between two actions, where a checkpoint can still be made."""


class Consulted(NamedTuple):
    answer: Json
    reply: str


class Session:
    def __init__(
        self,
        ctx: MissionContext,
        model: Model,
        settings: Settings,
        objectives: Objectives,
        presses: Presses,
        describer: Model | None = None,
        focus: Objective | None = None,
    ) -> None:
        """A `focus` stands in for the missions' objective. Such a session is a passing one, and keeps no files."""
        self.ctx, self.model, self.settings, self.objectives, self.presses = ctx, model, settings, objectives, presses
        self._describer, self.focus = describer, focus
        self.checkpoints = ctx.checkpoints = ctx.checkpoints or MemoryCheckpoints(ctx)
        self.folder = self.checkpoints.path if isinstance(self.checkpoints, RunFolder) and focus is None else None
        self.memory = Memory.recall(ctx, self.folder)
        self.may_finish = settings.open_ended and not isinstance(model, Baseline)
        self._deadline = None if settings.max_seconds is None else time.monotonic() + settings.max_seconds
        self._looks = settings.screen or describer is not None
        if self._looks and settings.mode != "goals":  # between two plans, drawing costs more than one screenshot
            ctx.game.clock.emulator.drawing = True
        self.undrawn = ctx.game.clock.frame
        """The frame at which a state was loaded, which leaves the emulator's picture stale."""

    @property
    def decisions(self) -> int:
        return self.ctx.progress.counts["decisions"]

    def has(self, aid: str) -> bool:
        return aid not in self.settings.without

    def objective(self) -> Objective | None:
        return (self.focus or self.objectives.upcoming()) if self.has("objectives") else None

    def hear(self, passage: str) -> None:
        self.memory.heard = f"{self.memory.heard} {passage}".strip()[-_LONGEST_HEARD:]

    def question(
        self,
        instructions: str,
        objective: Objective | None,
        choices: Sequence[str],
        script: Callable[[Random], Json],
        **fields: Json,
    ) -> Question:
        """What changes least comes first, since servers reuse their work on the start of a prompt."""
        game, memory = self.ctx.game, self.memory
        destination = None if objective is None else objective.destination
        scene = Scene(game, self.ctx.router, destination, self.settings.mode == "buttons")
        lines = [
            *([f"Task: {self.settings.task}"] if self.settings.task else []),
            *self.standing_lines(),
            *([f"Objective: {objective.words}."] if objective is not None else []),
            *section("Your notes", memory.notes if self.has("notebook") else ()),
            *describe_state(game),
            *([f"The game said: {memory.heard}"] if memory.heard else []),
            *section("Advice", advise(scene, self.settings.without)),
            *section("Your last decisions", memory.history),
            *choices,
        ]
        fields = {"reason": text(_LONGEST_REASON), **fields}
        instructions += ' Answer in JSON, with a short "reason" first.'
        if self.has("notebook"):
            fields["note"] = text(_LONGEST_NOTE)
            instructions += ' In "note", write what is worth remembering, or leave it empty.'
        if self.may_finish:
            instructions += f' Once the task is done, answer "{FINISH}".'
        return Question(instructions, "\n".join(lines), record(**fields), self.screen(), script)

    def standing_lines(self) -> list[str]:
        """What every question has, however brief."""
        game, story = self.ctx.game, self.objectives
        ahead = [step.key for step in story.ahead() if step.guides][:_STEPS_AHEAD]
        here = title(game.position().map) if game.started() else ""
        return [
            *section("Rules that end the run if you break them", map(describe_rule, self.ctx.rulebook.challenges)),
            *section("From earlier runs", self.memory.lessons.shown(here, ahead, story.done)),
        ]

    def screen(self) -> bytes | None:
        if not self._looks:
            return None
        clock = self.ctx.game.clock
        drawn = clock.emulator.drawing and clock.frame != self.undrawn
        return as_png(Image.fromarray(clock.emulator.screen()) if drawn else clock.emulator.screenshot())

    def describe(self, describer: Model, image: bytes | None) -> str:
        return without_stammer(self._consult(describer, replace(DESCRIBING, image=image)).answer["description"])

    def decide(self, question: Question, words: Callable[[Json], str], act: Callable[[Json], str]) -> None:
        """Ask, carry the answer out, and record both. `words` names an answer, and `act` says how it ended."""
        ctx, memory, image = self.ctx, self.memory, question.image
        if self.decisions >= self.settings.max_decisions:
            raise BudgetSpent(f"the budget of {self.settings.max_decisions} decisions is spent (--max-decisions)")
        before, first_press, began = reading(ctx.game), len(self.presses.log), time.monotonic()
        tokens_before = ctx.progress.counts["tokens"]
        if self._describer is not None:
            shown = f"The screen, as described to you: {self.describe(self._describer, image)}\n{question.shown}"
            question = replace(question, shown=shown, image=image if self.settings.screen else None)
        answer, reply = self._consult(self.model, question)
        latency, tokens = time.monotonic() - began, ctx.progress.counts["tokens"] - tokens_before
        outcome = "not seen through"
        ctx.progress.counts["decisions"] += 1
        # A small model repeats its reason as its note, and then copies that note into every later reason.
        if (
            answer.get("note")
            and answer["note"] not in memory.notes
            and not answer["reason"].startswith(answer["note"])
        ):
            memory.notes = [*memory.notes, answer["note"]][-_NOTES:]
        memory.heard, said = "", words(answer)
        try:
            outcome = act(answer)
            self.remember(said, outcome)
        finally:
            ctx.record(
                "decision",
                number=self.decisions,
                mode=self.settings.mode,
                model=self.model.name,
                instructions=question.instructions,
                **({"examples": list(map(list, question.examples))} if question.examples else {}),
                shown=question.shown,
                png=image and base64.b64encode(image).decode(),
                reply=reply[:_LONGEST_REPLY],
                answer=said,
                reason=answer.get("reason", ""),
                outcome=outcome,
                latency=round(latency, 3),
                tokens=tokens,
                presses=[button for _, button, _ in self.presses.log[first_press:]],
                before=before,
                after=reading(ctx.game),
            )
        if not isinstance(self.model, Baseline):  # a sign of life for `batch`, however slow the model is
            self._write_metrics()

    def remember(self, said: str, outcome: str) -> None:
        self.memory.history = [*self.memory.history, f"{said}: {outcome[:_LONGEST_OUTCOME]}"][-_HISTORY:]

    def finish(self) -> str:
        self.memory.finished = self.settings.task
        return "the model calls the task done"

    def _consult(self, model: Model, question: Question) -> Consulted:
        ctx, asked = self.ctx, question
        # With the frame, so that a run that restarts from its checkpoint does not repeat itself.
        dice = Random(f"{ctx.seed}/{self.decisions}/{ctx.game.clock.frame}")
        fields = ", ".join(question.schema["properties"])
        for tries_left in reversed(range(_TRIES)):
            began = time.monotonic()
            reply = model.reply(asked, dice, self.pulse)
            ctx.progress.counts.update(tokens=reply.tokens, model_milliseconds=round(1000 * (time.monotonic() - began)))
            try:
                answer = read_answer(reply.text, question.schema)
                # Despite a complaint the last answer is played, and how that ends is what the model sees next.
                if (fault := question.refusal(answer) or (question.complaint(answer) if tries_left else None)) is None:
                    return Consulted(answer, reply.text)
                remedy = "Correct it"
            except BadAnswer as error:
                fault, remedy = str(error), f"Answer with one JSON object that has: {fields}"
            ctx.progress.counts["bad_answers"] += 1
            ctx.note("bad_answer", model=model.name, reply=reply.text[:_LONGEST_REPLY], cause=fault)
            retry = f"Your last answer was refused: {fault}. {remedy}."
            asked = replace(question, shown=f"{question.shown}\n{retry}", exact=False)
        raise Stopped(f"{model.name} gave {_TRIES} bad answers in a row (the last: {fault})")

    def pulse(self) -> None:
        """Raise if the run is interrupted, or a budget of time is spent."""
        clock, most = self.ctx.game.clock, self.settings.max_frames
        if clock.cancelled:
            raise Interrupted("interrupted")
        if most is not None and clock.frame >= most:
            raise BudgetSpent("the budget of game time is spent (--max-game-minutes)")
        if self._deadline is not None and time.monotonic() >= self._deadline:
            raise BudgetSpent("the budget of time is spent (--max-minutes)")

    def checkpoint(self) -> None:
        if self.focus is not None:  # the stuck goal's own checkpoint has to stay the last
            return
        if self.folder is not None:
            self.memory.store(self.ctx, self.folder)
        self.checkpoints.checkpoint(self.ctx)
        self._write_metrics()

    def _write_metrics(self) -> None:
        if self.folder is not None:
            counts = self.ctx.progress.counts
            metrics: dict[str, float] = {name: counts[name] for name in ("decisions", "tokens", "bad_answers")}
            metrics["model_seconds"] = counts["model_milliseconds"] / 1000
            write_atomically(self.folder / "metrics.json", orjson.dumps({"version": 1, "metrics": metrics}))

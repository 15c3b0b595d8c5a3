"""The `goals` mode: the model picks the next goals, sees how each ended, and replans."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise, takewhile

from ledgehop.agents import tasks
from ledgehop.agents.goal_forms import Form, as_meant, complaints, goal_forms, holds_already, task_forms, withdrawn_as
from ledgehop.agents.mission_file import write_mission, written
from ledgehop.agents.models import Question, Stopped
from ledgehop.agents.objectives import Step
from ledgehop.agents.observation import describe_state, section
from ledgehop.agents.schemas import Json, draw, one_of, record, several
from ledgehop.agents.session import FINISH, Session
from ledgehop.core.errors import Blackout, GoalFailed, LedgehopError
from ledgehop.core.names import title
from ledgehop.core.prompts import Free
from ledgehop.goals import Goal
from ledgehop.goals.base import Origin
from ledgehop.runner import run_mission
from ledgehop.tools import back_out
from ledgehop.tools.pathfinding.router import NoRoute

_MOST_GOALS, _STORY_STEPS, _NEARBY_MAPS, _MAPS_LOOKED_AT = 4, 6, 6, 40
_MOST_LOST_PLANS = 6
_INSTRUCTIONS = (
    f'You plan a game of Pokémon, which a program plays for you. List the next 1 to {_MOST_GOALS} goals in "goals", '
    'each an object with its name in "goal", and its fields. They are tried in order until one fails. '
    "A goal walks, fights, shops and heals by itself. Where the story blocks the way, take its next step. "
    "A nickname may be empty."
)
_UNASKED = "unasked"
"""Marks a step of the story that was put into a plan to open its way."""


class _WayShut(LedgehopError):
    """No `GoalFailed`, since the goal has not given up, and is to leave no report."""


def _in_words(values: Iterable[object]) -> str:
    return " ".join(", ".join(each) if isinstance(each, list) else str(each) for each in values if each)


def _before_finish(answer: Json) -> list[Json]:
    return list(takewhile(lambda entry: entry["goal"] != FINISH, answer["goals"]))


class ByGoals:
    def __init__(self, session: Session) -> None:
        self._session, self._ctx = session, session.ctx
        self._on_a_task = session.may_finish and session.focus is None
        self._lost_plans = 0
        self._write_mission()

    def step(self) -> None:
        session, memory = self._session, self._session.memory
        if memory.plan:  # a resumed run was in the middle of it
            chosen = [entry for entry in memory.plan if _UNASKED not in entry]
            session.remember(self._words({"goals": chosen}), self._follow_plan())
        else:
            self._lost_plans = self._lost_plans + 1 if self._on_a_task and memory.failure else 0
            if self._lost_plans > _MOST_LOST_PLANS:
                raise Stopped(f"{_MOST_LOST_PLANS} plans have not made up for a goal that failed: {memory.failure}")
            self._wake()
            session.decide(self.question(), self._words, self._act)

    def question(self) -> Question:
        session, trail = self._session, self._session.memory.trail
        trail.follow(self._ctx.game)
        story = {words: step for words, step in self._story().items() if f"story/{words}" not in trail.withdrawn}
        forms = [left for form in self._forms(story) if (left := form.without(trail.withdrawn)).fillable]
        finish = [record(goal=one_of([FINISH]))] * session.may_finish
        plan = several([*(form.schema for form in forms), *finish], _MOST_GOALS + len(finish))
        listed = f"Goals, with their fields: {'; '.join(map(str, forms))}."
        steps = section("The story's next steps", story)
        milestones = [words for words, step in story.items() if step.milestone]
        task = tasks.task_lines(session.settings.task, self._ctx, milestones) if self._on_a_task else []
        if task and (self._task_is_new() or not session.memory.failure):
            question = self._brief_question([listed, *steps], task, plan)
        else:
            question = session.question(
                _INSTRUCTIONS,
                None,
                [*section("Wild Pokémon nearby", self._wildlife()), *steps, listed, *task],
                lambda dice: {"goals": [{"goal": "story", "step": next(iter(story))}] if story else draw(plan, dice)},
                goals=plan,
            )
        if session.focus is not None:  # or a small model has forgotten the stuck goal by the time that it answers
            shown = f"{question.shown}\nTask: {session.settings.task}"
            question = replace(question, shown=shown, examples=[tasks.RESCUE_EXAMPLE])
        return replace(question, refusal=self._refusal, complaint=self._complaint)

    def _brief_question(self, choices: list[str], task: list[str], plan: Json) -> Question:
        """While all goes well. More than this leads a small model away from the task."""
        session, is_new = self._session, self._task_is_new()
        so_far = [*describe_state(self._ctx.game), *section("Your last decisions", session.memory.history)]
        shown = [*session.standing_lines(), *([] if is_new else so_far), *task]
        instructions = "\n".join([tasks.INSTRUCTIONS, *choices])
        schema, screen = record(goals=plan), session.screen()
        return Question(instructions, "\n".join(shown), schema, screen, examples=tasks.EXAMPLES, exact=is_new)

    def _task_is_new(self) -> bool:
        return self._on_a_task and self._session.memory.task != self._session.settings.task

    def _refusal(self, answer: Json) -> str | None:
        """Such a plan would call a task done for which nothing was played."""
        entries, ctx, task = _before_finish(answer), self._ctx, self._session.settings.task
        if any(entry["goal"] != FINISH for entry in answer["goals"][len(entries) :]):
            return f"{FINISH!r} ends the plan, so it has to come last"
        if self._task_is_new() and not entries:
            return f"nothing has been done yet, so give the task's goals before {FINISH!r}"
        forms = {form.name: form for form in self._forms(self._story())}
        idle = (
            "species" in entry and holds_already(forms[entry["goal"]].filled(entry), ctx)
            for entry in as_meant(ctx, entries, task)
        )
        if self._task_is_new() and all(idle) and not any(tasks.is_about(task, entry, ctx) for entry in entries):
            return f"{_in_words(entries[0].values())} holds already, and is not what the task asks for"
        return None

    def _complaint(self, answer: Json) -> str | None:
        entries, task = _before_finish(answer), self._session.settings.task
        for entry, after in pairwise(entries) if self._on_a_task else ():
            if entry == after and not (entry["goal"] == "catch" and tasks.asks_for_several(task)):
                return f"{_in_words(entry.values())} is given twice; give each goal once, and then {FINISH!r}"
        for entry in entries if self._task_is_new() else ():
            if tasks.borrowed(task, entry, self._ctx):  # which is not repeated, or the model would copy it again
                nearby = f"; wild Pokémon nearby: {next(self._wildlife(), 'none')}" * ("species" in entry)
                return f"it has a name from an example, and not from the task{nearby}"
        forms = {form.name: form for form in self._forms(self._story())}
        found = dict.fromkeys(complaints(self._ctx, ((forms[entry["goal"]], entry) for entry in entries)))
        return "; ".join(found) or None

    def _story(self) -> dict[str, Step]:
        steps: dict[str, Step] = {}
        for step in self._session.objectives.ahead()[:_STORY_STEPS]:
            steps.setdefault(step.goal.objective(self._ctx).words, step)
        return steps

    def _forms(self, story: dict[str, Step]) -> list[Form]:
        follow = Form("story", lambda words: story[words].goal, {"step": one_of(story)})
        return [follow, *(task_forms if self._on_a_task else goal_forms)(self._ctx)]

    def _wildlife(self) -> Iterator[str]:
        """By the number of doors between, whether they are open or not."""
        areas, wild = self._ctx.game.atlas.areas, self._ctx.catalog.wild
        near = [self._ctx.game.position().map]
        for name in near:
            if len(near) < _MAPS_LOOKED_AT:
                near += [to for to in dict.fromkeys(exit.to.map for exit in areas[name].exits) if to not in near]
        for name in [name for name in near if name in wild][:_NEARBY_MAPS]:
            if species := dict.fromkeys(each.species.name for each in areas[name].encounters if each.rod is None):
                yield f"{title(name)}: {', '.join(species)}"

    @staticmethod
    def _words(answer: Json) -> str:
        return "; ".join(entry.get("step") or _in_words(entry.values()) for entry in answer["goals"])

    def _act(self, answer: Json) -> str:
        memory, task = self._session.memory, self._session.settings.task
        plan = list(answer["goals"])
        if self._task_is_new():  # only then, or a model that repeats itself would buy and catch without end
            plan = list(as_meant(self._ctx, plan, task))
            memory.task, memory.failure, memory.asked_for = task, "", list(plan)
        memory.plan, memory.tried = plan, 0
        memory.trail.age()
        self._session.checkpoint()
        return self._follow_plan()

    def _follow_plan(self) -> str:
        session, memory, outcomes = self._session, self._session.memory, []
        while memory.plan:
            if self._on_a_task and memory.failure and memory.plan[0]["goal"] == FINISH:
                memory.plan = []
                raise Stopped(f"the model ends the task, though its last goal failed: {memory.failure}")
            try:
                outcome = self._pursue(entry := memory.plan[0])
                if entry.get(_UNASKED):
                    self._ctx.note("unasked", action=entry["step"], outcome=outcome)
                else:
                    outcomes.append(outcome)
                    memory.failure = "" if outcome == "done" and self._is_for_the_task(entry) else memory.failure
                memory.plan, memory.tried = memory.plan[1:], memory.tried + 1
            except _WayShut:
                memory.plan, memory.tried = [*self._opening_steps(), *memory.plan], memory.tried + 1
                self._wake()
            except GoalFailed as failure:
                outcomes.append(f"failed: {failure}")
                memory.failure = str(failure)
                failed, memory.plan = next(each for each in memory.plan if _UNASKED not in each), []
                self._wake()
                self._withdraw(failed)
            session.objectives.update()
            session.checkpoint()
            self._write_mission()
        return "; ".join(outcomes)

    def _is_for_the_task(self, entry: Json) -> bool:
        """Or a lost model could meet any goal after a failure, and call the task done."""
        session = self._session
        return entry in session.memory.asked_for or tasks.is_about(session.settings.task, entry, self._ctx)

    def _opening_steps(self) -> list[Json]:
        """The story up to its next milestone, without its side trips. Empty if no milestone is left."""
        steps = []
        for step in self._session.objectives.ahead():
            if not step.goal.optional:
                words = step.goal.objective(self._ctx).words
                steps.append({"goal": "story", "step": words, _UNASKED: step.key})
            if step.milestone:
                return steps
        return []

    def _open_the_way(self, _goal: Goal, failure: GoalFailed) -> bool:
        """The executor asks this before a goal gives up."""
        if isinstance(failure, NoRoute) and failure.missing and self._opening_steps():
            progress = self._ctx.progress
            cause = f"the story has to go on first: {failure}"
            self._ctx.note("goal_abandoned", mission=progress.mission, goal=progress.goal, cause=cause, put_off=True)
            raise _WayShut
        return False

    def _withdraw(self, entry: Json) -> None:
        """Only a goal that failed with nothing gained is left out, until something changes."""
        trail = self._session.memory.trail
        story = trail.story
        trail.follow(self._ctx.game)
        if trail.story == story and self._session.has("repetition"):
            trail.withdraw(withdrawn_as(entry))

    def _pursue(self, entry: Json) -> str:
        ctx, session = self._ctx, self._session
        if entry["goal"] == FINISH:
            del session.memory.plan[1:]
            return session.finish()
        key, step = entry.get(_UNASKED), None
        if entry["goal"] == "story":
            by_key = (each for each in session.objectives.ahead() if each.key == key)
            if (step := next(by_key, None) if key else self._story().get(entry["step"])) is None:
                return "already so"  # an earlier goal of the plan has seen to it
            goal = step.goal
        else:
            goal = next(form for form in self._forms({}) if form.name == entry["goal"]).filled(entry)
        if step is not None and not step.milestone:  # offered until it has been tried once
            session.objectives.done[step.key] = ctx.game.clock.frame
        name = f"plan_{session.decisions}.{session.memory.tried + 1}"
        if f"{name}/{goal.key()}" not in ctx.progress.done and holds_already(goal, ctx):
            outcome = "already so"
        elif problems := goal.problems(ctx.catalog, ctx.rulebook.challenges):
            raise GoalFailed(problems[0])
        else:
            # The model judges whether to try a goal of its own again.
            attempt = goal if key else goal.but(max_retries=1, optional=False, origin=Origin.MODEL)
            # Not for a later whim or an example's name, for which a lost model would have half of the game played.
            is_first = self._on_a_task and entry in session.memory.asked_for
            asked_for = is_first and not tasks.borrowed(session.settings.task, entry, ctx)
            self._run(attempt, name, opens_ways=asked_for and session.has("story"))
            session.memory.worked.append(written(goal))
            outcome = "done"
        if key:  # or a milestone that an earlier step's check holds back would be put in for ever
            session.objectives.done[key] = ctx.game.clock.frame
        return outcome

    def _run(self, attempt: Goal, name: str, *, opens_ways: bool) -> None:
        ctx, session = self._ctx, self._session
        ctx.game.clock.observers.append(session.pulse)
        try:
            with session.presses.by("goals"):
                run_mission([attempt], ctx, name, rescue=self._open_the_way if opens_ways else None)
        except GoalFailed as failure:
            causes = (
                event["cause"] + (f"; the first cause: {event['first_cause']}" if "first_cause" in event else "")
                for event in reversed(ctx.recent)
                if event["event"] == "goal_failed"
            )
            raise GoalFailed(next(causes, str(failure))) from None
        finally:
            ctx.game.clock.observers.remove(session.pulse)

    def _wake(self) -> None:
        if not isinstance(self._ctx.game.prompt(), Free):
            with self._session.presses.by("goals"), suppress(Blackout):
                back_out(self._ctx)

    def _write_mission(self) -> None:
        session = self._session
        if session.folder and (kept := write_mission(session.folder, session.settings.task, session.memory.worked)):
            self._ctx.note("save_kept", path=str(kept))

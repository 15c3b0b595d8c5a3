"""What a model is to the rest of ledgehop, and the two baselines."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple, Protocol

import orjson

from ledgehop.agents.schemas import Json, draw
from ledgehop.core.errors import BadInput, GoalFailed

__all__ = [
    "BASELINES",
    "Baseline",
    "Example",
    "Model",
    "Pulse",
    "Question",
    "Reply",
    "ServerDown",
    "Stopped",
    "UnfitModel",
]

BASELINES = ("random", "scripted")

Pulse = Callable[[], None]
"""Called often during a wait. It raises to end the wait."""


class Stopped(GoalFailed):
    """The agent cannot go on for now. The same command resumes."""


class ServerDown(Stopped):
    """It says nothing of how well the model plays."""


class UnfitModel(BadInput):
    """The server works, and says that it cannot do what is asked."""


class Example(NamedTuple):
    shown: str
    answer: str


@dataclass(frozen=True)
class Question:
    instructions: str
    shown: str
    schema: Json
    image: bytes | None = None
    """The screen, as a PNG file."""
    script: Callable[[Random], Json] | None = None
    """What `scripted` answers. It is checked like any other answer."""
    examples: Sequence[Example] = ()
    """Sent before it, as earlier turns of the chat."""
    exact: bool = False
    """It has one right answer, so the model is to give its likeliest."""
    refusal: Callable[[Json], str | None] = lambda _: None
    """Why an answer that fits the schema cannot be played."""
    complaint: Callable[[Json], str | None] = lambda _: None
    """What seems wrong with one that can."""


class Reply(NamedTuple):
    text: str
    tokens: int = 0


class Model(Protocol):
    name: str

    def reply(self, question: Question, dice: Random, pulse: Pulse) -> Reply:
        """Answer with JSON that fits the question's schema. `dice` is seeded by the run and the decision."""


@dataclass
class Baseline:
    name: str

    def reply(self, question: Question, dice: Random, pulse: Pulse) -> Reply:
        script = question.script if self.name == "scripted" else None
        return Reply(orjson.dumps(draw(question.schema, dice) if script is None else script(dice)).decode())

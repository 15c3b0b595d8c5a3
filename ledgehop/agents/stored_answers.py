"""A model whose answers are kept on disk, so that a search which is played over gets the same ones at no cost."""

from contextlib import suppress
from pathlib import Path
from random import Random
from typing import Literal

import orjson
from pydantic import BaseModel

from ledgehop.agents.models import Model, Pulse, Question, Reply
from ledgehop.core.errors import BadInput
from ledgehop.core.safekeeping import discard
from ledgehop.core.user_files import read_model
from ledgehop.lab.inputs import digest
from ledgehop.lab.stages import write_files

__all__ = ["StoredAnswers"]

_FILES = f"{'[0-9a-f]' * 12}.json"


class _Answer(BaseModel):
    version: Literal[1] = 1
    shown: str
    reply: str
    tokens: int


class StoredAnswers:
    def __init__(self, model: Model, folder: Path, *, fresh: bool) -> None:
        self.name, self._model, self._folder = model.name, model, folder
        if fresh:
            discard(folder.glob(_FILES))

    def reply(self, question: Question, dice: Random, pulse: Pulse) -> Reply:
        seed = dice.randrange(2**31)
        name = f"{digest([ascii((self.name, seed, question.shown)).encode(), orjson.dumps(question.schema)])}.json"
        with suppress(BadInput):
            stored = read_model(self._folder / name, _Answer)
            return Reply(stored.reply, stored.tokens)
        reply = self._model.reply(question, Random(seed), pulse)
        answer = _Answer(shown=question.shown, reply=reply.text, tokens=reply.tokens)
        write_files(self._folder, {name: answer.model_dump_json(indent=2).encode()})
        return reply

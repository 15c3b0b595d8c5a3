"""A model behind Ollama's own API, or behind any OpenAI-compatible one."""

import base64
import re
from random import Random
from typing import Any

import orjson

from ledgehop.agents.connection import KEY_VARIABLE, Connection, Response
from ledgehop.agents.models import Pulse, Question, Reply, ServerDown, UnfitModel
from ledgehop.agents.schemas import Json, fits
from ledgehop.core.errors import BadInput

__all__ = ["DEFAULT_CONTEXT", "DEFAULT_MODEL", "DEFAULT_TIMEOUT", "DEFAULT_URL", "ServedModel"]

DEFAULT_URL = "http://127.0.0.1:11434"
DEFAULT_MODEL = "gemma4"
DEFAULT_TIMEOUT = 120.0
DEFAULT_CONTEXT = 8192

_LONGEST_NAME = 200
_TEMPERATURE = 0.7
_ANSWER_TOKENS, _THINKING_TOKENS = 400, 4096
_MOST_CHARACTERS_A_TOKEN = 8
"""English has about four. A count that implies more than this means that the prompt was cut."""
_BAD_PARAMETER = (400, 422)
_TOO_LONG = re.compile(
    r"(exceed|maximum|too long|(greater|longer) than|overflow).{0,60}(context[ _](length|size|window)|model length)"
    r"|context[ _](length|size|window).{0,30}(exceed|overflow)|(prompt|input) (is )?too long",
    re.IGNORECASE,
)
"""As Ollama, llama.cpp, LM Studio, vLLM and OpenAI put it. Go's "context canceled" and a CUDA context are no match."""


class ServedModel:
    """Nothing is sent until `connect` or the first question."""

    def __init__(
        self,
        name: str = DEFAULT_MODEL,
        url: str = DEFAULT_URL,
        *,
        timeout: float = DEFAULT_TIMEOUT,
        context: int = DEFAULT_CONTEXT,
    ) -> None:
        self.name = name.strip()
        if not 0 < len(self.name) <= _LONGEST_NAME or not self.name.isprintable():
            raise BadInput(f"a model's name has 1 to {_LONGEST_NAME} printable characters")
        self._server, self._context = Connection(url, timeout), context
        self._connected = False
        self._abilities: list[str] | None = None
        """What Ollama says of the model. None with any other server."""
        self._thinks = False
        self._spells_schema = self._server.host == "ollama.com"
        """Whether the prompt carries the schema, since the server does not hold the model to it."""
        self._refused: set[str] = set()

    def close(self) -> None:
        self._server.close()

    def connect(self, pulse: Pulse = lambda: None, *, vision: bool = False) -> None:
        """Find out which kind of server it is, and refuse a model that cannot do the job."""
        if not self._connected:
            try:
                self._identify(pulse)
            except ServerDown as stop:
                remedy = "start it (for Ollama: ollama serve), or name another with --url"
                raise ServerDown(f"{stop}; {remedy}") from None
            self._connected = True
        if vision and self._abilities and "vision" not in self._abilities:
            raise self._blind()

    def _identify(self, pulse: Pulse) -> None:
        server = self._server
        # Ollama's /v1 cuts long prompts and drops pictures without a word, so its own API is used even then.
        rooted = server.path in ("", "/v1")
        greeting = server.request("/api/version" if rooted else f"{server.path}/models", None, pulse)
        if not rooted or "version" not in greeting.body:
            return
        self._note_cloud(self.name.lower().endswith((":cloud", "-cloud")))
        shown = server.request("/api/show", {"model": self.name}, pulse)
        if _lacks_route(shown):  # it only imitates Ollama's greeting
            return
        if shown.status == 404:
            raise UnfitModel(f"Ollama at {server.origin} has no model {self.name!r}; run: ollama pull {self.name}")
        if not shown.ok:
            raise self._refusal(shown)
        self._note_cloud(bool(shown.body.get("remote_host")))
        self._abilities = abilities if isinstance(abilities := shown.body.get("capabilities"), list) else []

    def _note_cloud(self, in_the_cloud: bool) -> None:
        if in_the_cloud and self._server.local:
            raise UnfitModel(f"Ollama would pass {self.name!r} on to its cloud; to allow that, name the cloud's --url")
        self._spells_schema |= in_the_cloud  # Ollama's cloud has no structured output

    def reply(self, question: Question, dice: Random, pulse: Pulse) -> Reply:
        self.connect(pulse, vision=question.image is not None)
        seed = dice.randrange(2**31)
        reply, cut_off = self._ask(question, seed, pulse)
        self._server.loaded = True
        fitting = fits(reply.text, question.schema)
        self._spells_schema |= not (fitting or cut_off)
        # Some models think whatever they are told. Others lose their schema in Ollama when they may not think.
        unbound = "thinking" in (self._abilities or ()) and not fitting
        if (cut_off or unbound) and not self._thinks:
            self._thinks = True
            again, _ = self._ask(question, seed, pulse)
            return Reply(again.text, reply.tokens + again.tokens)
        return reply

    @property
    def _most_tokens(self) -> int:
        return _THINKING_TOKENS if self._thinks else _ANSWER_TOKENS

    def _ask(self, question: Question, seed: int, pulse: Pulse) -> tuple[Reply, bool]:
        """The reply, and whether it was cut off."""
        return (self._ask_openai if self._abilities is None else self._ask_ollama)(question, seed, pulse)

    def _messages(self, question: Question, asked: Json) -> list[Json]:
        instructions = question.instructions
        if self._spells_schema:
            instructions += f"\nAnswer with one JSON object of this schema: {orjson.dumps(question.schema).decode()}"
        turns = (zip(("user", "assistant"), example, strict=True) for example in question.examples)
        earlier = [{"role": role, "content": content} for turn in turns for role, content in turn]
        return [{"role": "system", "content": instructions}, *earlier, {"role": "user", **asked}]

    def _ask_ollama(self, question: Question, seed: int, pulse: Pulse) -> tuple[Reply, bool]:
        message: Json = {"content": question.shown}
        if question.image is not None:
            message["images"] = [base64.b64encode(question.image).decode()]
        options = {"num_ctx": self._context, "num_predict": self._most_tokens}
        request = {
            "messages": self._messages(question, message),
            "format": question.schema,
            "think": self._thinks and "thinking" in (self._abilities or ()),
            "truncate": False,
            "shift": False,
            "options": {**options, "temperature": _temperature(question), "seed": seed},
        }
        response = self._post("/api/chat", request, question, pulse)
        if _lacks_route(response):  # it imitates only the routes that describe a model
            self._abilities = None
            return self._ask_openai(question, seed, pulse)
        body = self._body(question, response)
        read = _count(body, "prompt_eval_count")
        if read >= self._context:  # an older Ollama does not know `truncate`
            raise self._too_long(f"it read {read} tokens")
        reply = Reply(str(_at(body, "message", "content") or ""), read + _count(body, "eval_count"))
        return reply, body.get("done_reason") == "length"

    def _ask_openai(self, question: Question, seed: int, pulse: Pulse) -> tuple[Reply, bool]:
        content: str | list[Json] = question.shown
        if question.image is not None:
            picture = {"url": f"data:image/png;base64,{base64.b64encode(question.image).decode()}"}
            content = [{"type": "text", "text": question.shown}, {"type": "image_url", "image_url": picture}]
        shape = {"type": "json_schema", "json_schema": {"name": "answer", "strict": True, "schema": question.schema}}
        while True:
            limit = "max_completion_tokens" if "max_tokens" in self._refused else "max_tokens"
            sampling = {"temperature": _temperature(question), "seed": seed}
            wishes = {limit: self._most_tokens, **sampling, "response_format": shape}
            wishes = {name: value for name, value in wishes.items() if name not in self._refused}
            request = {"messages": self._messages(question, {"content": content}), **wishes}
            response = self._post(f"{self._server.path or '/v1'}/chat/completions", request, question, pulse)
            # Servers differ in which of these they take, and name the one that they do not.
            unknown = next((name for name in wishes if name in response.complaint), None)
            if response.status not in _BAD_PARAMETER or unknown is None or _TOO_LONG.search(response.complaint):
                break
            self._refused.add(unknown)
            self._spells_schema |= unknown == "response_format"
        body = self._body(question, response)
        read, sent = _count(body, "usage", "prompt_tokens"), len(question.instructions) + len(question.shown)
        if 0 < read * _MOST_CHARACTERS_A_TOKEN < sent:
            raise self._too_long(f"it read only {read} tokens of {sent} characters")
        message, cut_off = _at(body, "choices", 0, "message"), _at(body, "choices", 0, "finish_reason") == "length"
        said = str(_at(message, "content") or "")
        if not (said.strip() or cut_off):  # LM Studio holds a model's thoughts to the schema, and then it stops
            said = str(_at(message, "reasoning_content") or _at(message, "reasoning") or "")
        return Reply(said, read + _count(body, "usage", "completion_tokens")), cut_off

    def _post(self, path: str, request: Json, question: Question, pulse: Pulse) -> Response:
        final = None if question.image is None else "image"  # llama.cpp refuses a picture with a 500
        return self._server.request(path, {"model": self.name, "stream": False, **request}, pulse, final)

    def _body(self, question: Question, response: Response) -> Json:
        if response.ok:
            return response.body
        complaint = response.complaint.lower()
        if _TOO_LONG.search(complaint):
            raise self._too_long(response.complaint)
        if question.image is not None and any(word in complaint for word in ("image", "vision", "multimodal")):
            raise self._blind()
        raise self._refusal(response)

    def _refusal(self, response: Response) -> UnfitModel:
        hint = f"; put its key in {KEY_VARIABLE}" if response.status in (401, 403) else ""
        return UnfitModel(f"the server at {self._server.origin} does not serve {self.name!r} ({response}){hint}")

    def _blind(self) -> UnfitModel:
        return UnfitModel(f"{self.name!r} has no vision; leave out --screen, or name one that has with --vision-model")

    def _too_long(self, evidence: str) -> UnfitModel:
        remedy = "start the server with a larger one" if self._abilities is None else "raise --context"
        return UnfitModel(f"the prompt does not fit the context window of {self.name!r} ({evidence}); {remedy}")


def _temperature(question: Question) -> float:
    return 0 if question.exact else _TEMPERATURE


def _lacks_route(response: Response) -> bool:
    """Ollama's own 404 says that the model is not found."""
    return response.status in (405, 501) or (response.status == 404 and "model" not in response.complaint.lower())


def _at(value: Any, *path: str | int) -> Any:
    """None wherever a server's answer is not of the shape that it should be."""
    try:
        for step in path:
            value = value[step]
    except (LookupError, TypeError):
        return None
    return value


def _count(body: Json, *path: str) -> int:
    return count if type(count := _at(body, *path)) is int else 0

"""A model server on loopback that speaks Ollama's API or OpenAI's, and misbehaves on request."""

import json
import threading
from collections import deque
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from random import Random

import pytest

from ledgehop.agents import connection
from ledgehop.agents.schemas import draw
from ledgehop.cli import main


class ModelServer(ThreadingHTTPServer):
    """`answers` are used up in order, and then it answers at random.

    An answer is what the model says (text or JSON), a (status, body, headers) for the server to send, or a function of
    the request that gives either.
    """

    def __init__(self, api):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.api, self.url = api, f"http://127.0.0.1:{self.server_port}"
        self.models = {"tiny": {"capabilities": ["completion"]}, "eyes": {"capabilities": ["completion", "vision"]}}
        self.answers, self.chats, self.calls = deque(), [], []
        self.routes = {}
        """What it sends at these paths, whichever API it speaks."""
        self.released = threading.Event()

    def handle_error(self, request, address):
        """A client that has timed out is gone."""

    def respond(self, path, request):
        if path in self.routes:
            return self.routes[path]
        if self.api == "ollama" and path == "/api/version":
            return 200, {"version": "0.24.0"}, {}
        if self.api == "ollama" and path == "/api/show":
            known = self.models.get(request["model"])
            return (200, known, {}) if known else (404, {"error": "model not found"}, {})
        if path != {"ollama": "/api/chat", "openai": "/v1/chat/completions"}[self.api]:
            return 404, {"error": "no such page"}, {}
        self.chats.append(request)
        answer = self.answers.popleft() if self.answers else draw(schema_of(request), Random(prompt_of(request)))
        answer = answer(request) if callable(answer) else answer
        return answer if isinstance(answer, tuple) else self.says(answer)

    def says(self, answer, *, reason="stop", read=1000):
        message = {"role": "assistant", "content": answer if isinstance(answer, str) else json.dumps(answer)}
        if self.api == "ollama":
            return 200, {"message": message, "done_reason": reason, "prompt_eval_count": read, "eval_count": 10}, {}
        usage = {"prompt_tokens": read, "completion_tokens": 10}
        return 200, {"choices": [{"message": message, "finish_reason": reason}], "usage": usage}, {}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.calls.append((self.path, dict(self.headers)))
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        status, body, headers = self.server.respond(self.path, json.loads(sent or "null"))
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(data), **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    do_GET = do_POST

    def log_message(self, *_):
        pass


def schema_of(request):
    return request.get("format") or request["response_format"]["json_schema"]["schema"]


def prompt_of(request):
    content = request["messages"][-1]["content"]
    return content if isinstance(content, str) else content[0]["text"]


def plan(*goals):
    return {"goals": list(goals)}


def traced(kind, folder="run"):
    events = map(json.loads, Path(folder, "trace.jsonl").read_bytes().splitlines())
    return [event for event in events if event["event"] == kind]


def summary(folder="run"):
    return json.loads(Path(folder, "summary.json").read_bytes())


@pytest.fixture
def serve(monkeypatch):
    pytest.importorskip("httpx", reason="needs the agent extra")
    monkeypatch.setattr(connection, "_PAUSES", (0.0, 0.0, 0.0))
    monkeypatch.delenv(connection.KEY_VARIABLE, raising=False)
    servers = []

    def serve(api="ollama", *answers):
        servers.append(ModelServer(api))
        servers[-1].answers.extend(answers)
        threading.Thread(target=servers[-1].serve_forever, args=(0.01,), daemon=True).start()
        return servers[-1]

    yield serve
    for server in servers:
        server.released.set()
        server.shutdown()
        server.server_close()


@pytest.fixture
def ledgehop(capsys, tmp_path, monkeypatch):
    """Runs a command in a folder of its own. Gives its exit code and all that it printed."""
    monkeypatch.chdir(tmp_path)

    def ledgehop(*arguments):
        with pytest.raises(SystemExit) as ended:
            main([str(argument) for argument in arguments])
        return ended.value.code, "".join(capsys.readouterr())

    return ledgehop


@pytest.fixture
def agent(ledgehop):
    def agent(model, *arguments, folder="run"):
        named = ["--model", model] if isinstance(model, str) else ["--model", "tiny", "--url", model.url]
        named = named[2:] if "--model" in arguments else named
        return ledgehop("agent", *named, "--run-dir", folder, *arguments)

    return agent

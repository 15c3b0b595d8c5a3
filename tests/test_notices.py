"""`--notify`, against a server of the test's own on the loopback."""

import base64
import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from ledgehop.core import extras
from ledgehop.watch.notices import notifier

pytest.importorskip("apprise", reason="needs the notify extra")
pytestmark = pytest.mark.usefixtures("scratch")

SECRET = "s3cr3t-t0ken"
LUCKY = """
from ledgehop.core.errors import Impossible
from ledgehop.goals import Goal

class Lucky(Goal):
    def run(self, ctx):
        ctx.note("found", species="Nibbet", level=3, shiny=True, encounters=None)
        raise Impossible("no ball")

MISSION_NAME, GOALS = "lucky", [Lucky()]
"""


class Service(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.notices, self.answers = [], threading.Event()
        self.url = f"json://127.0.0.1:{self.server_port}/{SECRET}?rto=600"
        self.answers.set()

    def told(self):
        """Each notice's words by its title. All have a screenshot."""
        for notice in self.notices:
            assert base64.b64decode(notice["attachments"][0]["base64"]).startswith(b"\x89PNG")
        return {notice["title"]: notice["message"] for notice in self.notices}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.notices.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        if self.server.answers.is_set():
            self.send_response(200)
            self.end_headers()
        self.server.answers.wait()

    def log_message(self, *_):
        pass


@pytest.fixture
def service(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(notifier, "_PATIENCE_SECONDS", 120)  # on a busy machine
    with Service() as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield server
        server.answers.set()
        server.shutdown()


def leaks(*outputs):
    files = [path for path in Path().rglob("*") if path.is_file() and SECRET.encode() in path.read_bytes()]
    return files + [text for text in outputs if SECRET in text]


def test_a_find_and_a_failure_are_sent_and_change_nothing(ledgehop, service):
    Path("lucky.py").write_text(LUCKY)
    code, *outputs = ledgehop(
        "play", "--mission", "lucky.py", "--run-dir", "told", "--verbose", "--notify", service.url
    )
    told = service.told()
    assert (code, len(told), leaks(*outputs)) == (1, 2, [])
    assert told["ledgehop, Practice, seed 0: found Nibbet"] == "Found shiny Nibbet L3."
    assert "no ball" in told["ledgehop, Practice, seed 0: failed"]
    ledgehop("play", "--mission", "lucky.py", "--run-dir", "silent")
    assert Path("told/inputs.jsonl").read_bytes() == Path("silent/inputs.jsonl").read_bytes()


def test_a_service_that_hangs_does_not_hold_the_run_up(ledgehop, service, monkeypatch):
    monkeypatch.setattr(notifier, "_PATIENCE_SECONDS", 2)
    monkeypatch.setattr(notifier.Notifier, "check", lambda _: None)
    monkeypatch.setenv("LEDGEHOP_NOTIFY", service.url)
    service.answers.clear()
    began = time.monotonic()
    code, output, errors = ledgehop("play", "--until", "start_game")
    assert (code, "could not be sent" in errors, leaks(output, errors)) == (0, True, [])
    assert time.monotonic() - began < 50


def test_a_batch_sends_its_notices_itself(ledgehop, service, monkeypatch):
    Path("lucky.py").write_text(LUCKY)
    sent = []
    monkeypatch.setattr(notifier.Notifier, "_run_courier", lambda _, notice: sent.append(notice) or 0)
    monkeypatch.setenv("LEDGEHOP_NOTIFY", service.url)  # its runs must not follow this too
    arguments = "--mission", "lucky.py", "--notify", service.url, "--challenge", "solo", "--seeds", 1, "--out", "out"
    code, *outputs = ledgehop("batch", *arguments)
    assert (code, service.notices, leaks(*outputs)) == (1, [], [])
    titles = sorted(notice.title.rpartition(": ")[2] for notice in sent if notice and notice.png)
    assert titles == ["0 of 1 finished", "failed", "found Nibbet"]
    assert json.loads(Path("out/results.json").read_bytes())["challenges"] == ["solo"]


def test_a_bad_url_is_refused_before_play_and_not_shown(ledgehop):
    code, *outputs = ledgehop("play", "--notify", f"nosuchservice://{SECRET}")
    assert (code, "Apprise cannot use the URL" in outputs[1], leaks(*outputs)) == (2, True, [])
    code, *outputs = ledgehop("compare", "play", f"--notify nosuchservice://{SECRET}")
    assert (code, leaks(*outputs), list(Path().iterdir())) == (2, [], [])


def test_the_missing_extra_is_named(ledgehop, monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda _: None)
    code, _, errors = ledgehop("play", "--notify", f"nosuchservice://{SECRET}")
    assert (code, 'pip install ".[notify]"' in errors) == (2, True)

"""Requests to a model server: bounded in time, size and retries, and open to interruption."""

import os
import threading
import time
from concurrent.futures import Future, wait
from contextlib import suppress
from http import HTTPStatus
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import orjson

from ledgehop.agents.models import Pulse, ServerDown
from ledgehop.agents.schemas import Json
from ledgehop.core.errors import BadInput
from ledgehop.core.extras import require

KEY_VARIABLE = "LEDGEHOP_API_KEY"
MAX_RESPONSE_BYTES = 4 * 1024 * 1024

_PAUSES = (1.0, 2.0, 4.0)
_LONGEST_PAUSE = 60.0
_FIRST_LOAD = 5
"""Until the model has answered once, it may be loading, and gets so many times the timeout."""
_CONNECT_SECONDS = 5.0
_PULSE_SECONDS = 0.1
_LONGEST_COMPLAINT = 300


class Response(NamedTuple):
    status: int
    """0 if nothing came back."""
    body: Json
    complaint: str = ""
    retry_after: float = 0.0

    @property
    def ok(self) -> bool:
        return self.status == 200 and not self.complaint

    def __str__(self) -> str:
        return f"HTTP {self.status}: {self.complaint}" if self.status else self.complaint


class Connection:
    """It goes to the named address alone: no proxy is taken from the environment, and no redirect is followed."""

    def __init__(self, url: str, timeout: float) -> None:
        self.origin, self.path = _split(url)
        self._key = os.environ.get(KEY_VARIABLE, "").strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise BadInput(f"{KEY_VARIABLE} holds characters that no key has")
        require("agent", "httpx")
        import httpx

        headers = {"Authorization": f"Bearer {self._key}"} if self._key else {}
        self._client = httpx.Client(headers=headers, trust_env=False)
        self._timeout = timeout
        self.loaded = False

    @property
    def host(self) -> str:
        return urlsplit(self.origin).hostname or ""

    @property
    def local(self) -> bool:
        return self.host in ("localhost", "::1", "0.0.0.0") or self.host.startswith("127.")

    def close(self) -> None:
        self._client.close()

    def request(self, path: str, body: Json | None, pulse: Pulse, final: str | None = None) -> Response:
        """Raises `ServerDown` once the retries are spent. A complaint with the word `final` is not retried."""
        patience = self._timeout * (_FIRST_LOAD if body is not None and not self.loaded else 1)
        pauses, loaded_by = list(_PAUSES), time.monotonic() + self._timeout * _FIRST_LOAD
        while True:
            response = self._await(path, body, patience, pulse)
            garbled = response.status == 200 and body is not None  # some servers greet any address with a page
            broken = response.status >= 500 and response.status != HTTPStatus.NOT_IMPLEMENTED
            passing = not response.ok and (response.status in (0, 408, 429) or broken or garbled)
            if not passing or (final is not None and response.status and final in response.complaint.lower()):
                return response
            if response.status == 503 and "loading" in response.complaint.lower() and time.monotonic() < loaded_by:
                _sleep(_PAUSES[0], pulse)
            elif pauses:
                _sleep(min(max(pauses.pop(0), response.retry_after), _LONGEST_PAUSE), pulse)
                patience = self._timeout
            else:
                raise ServerDown(f"the model server at {self.origin} failed {len(_PAUSES) + 1} times ({response})")

    def _await(self, path: str, body: Json | None, patience: float, pulse: Pulse) -> Response:
        """In a thread, since a blocked read would see neither Ctrl-C nor the end of the time budget."""
        future: Future[Response] = Future()
        deadline = time.monotonic() + patience

        def send() -> None:
            try:
                future.set_result(self._send(path, body, patience))
            except Exception as error:
                future.set_result(Response(0, {}, self._hide_key(str(error) or type(error).__name__)))

        threading.Thread(target=send, daemon=True).start()
        while not wait([future], _PULSE_SECONDS).done:
            pulse()
            if time.monotonic() > deadline:
                return Response(0, {}, f"no answer in {patience:g} s; --timeout allows more")
        return future.result()

    def _send(self, path: str, body: Json | None, patience: float) -> Response:
        timeout = (_CONNECT_SECONDS, patience + 1, patience + 1, patience + 1)
        method, data = "GET" if body is None else "POST", bytearray()
        with self._client.stream(method, self.origin + path, json=body, timeout=timeout) as response:
            for chunk in response.iter_bytes():
                data += chunk
                if len(data) > MAX_RESPONSE_BYTES:
                    return Response(0, {}, f"its answer is larger than {MAX_RESPONSE_BYTES >> 20} MiB")
        said = self._hide_key(data.decode(errors="replace"))
        parsed: Any = None
        with suppress(orjson.JSONDecodeError):
            parsed = orjson.loads(said)
        if isinstance(parsed, dict) and response.status_code == 200 and not parsed.get("error"):
            return Response(200, parsed)
        error = parsed.get("error", said) if isinstance(parsed, dict) else said
        complaint = " ".join(str(error.get("message", error) if isinstance(error, dict) else error).split())
        pause = response.headers.get("Retry-After", "")
        return Response(
            response.status_code,
            {},
            complaint[:_LONGEST_COMPLAINT] or response.reason_phrase or "nothing",
            float(pause) if pause.isdecimal() else 0.0,
        )

    def _hide_key(self, said: str) -> str:
        """Servers quote a key that they refuse. A short one is a placeholder such as "none", and may be any word."""
        return said.replace(self._key, "[key]") if len(self._key) >= 8 else said


def _split(url: str) -> tuple[str, str]:
    url = url.strip()
    if any(sign in url for sign in "@?#"):  # not quoted, since it may hold a key
        raise BadInput(f"a server's address takes no user, password or query; put a key in {KEY_VARIABLE}")
    with suppress(ValueError):
        parts = urlsplit(url if "://" in url else f"http://{url}")
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and len(url.split()) == 1:
            return f"{parts.scheme}://{parts.netloc}", parts.path.rstrip("/").removesuffix("/chat/completions")
    raise BadInput(f"{url[:200]!r} is not a server's address, such as http://127.0.0.1:8080/v1")


def _sleep(seconds: float, pulse: Pulse) -> None:
    end = time.monotonic() + seconds
    while (left := end - time.monotonic()) > 0:
        pulse()
        time.sleep(min(left, _PULSE_SECONDS))

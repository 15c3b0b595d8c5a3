"""Sends notices in the background, to a URL that is a secret."""

import json
import subprocess
import sys
import threading
import time
from contextlib import suppress
from typing import Literal, NamedTuple

from ledgehop.core.errors import BadInput
from ledgehop.core.extras import require
from ledgehop.watch.notices import courier

_PATIENCE_SECONDS, _START_SECONDS = 20, 5
_MOST_AT_ONCE = 4


class Notice(NamedTuple):
    kind: Literal["success", "failure"]
    title: str
    body: str
    png: str = ""
    """The screen, in base64."""


class Notifier:
    def __init__(self, url: str) -> None:
        self._url = url
        self._under_way: list[threading.Thread] = []
        self._couriers = threading.Semaphore(_MOST_AT_ONCE)

    def check(self) -> None:
        """Before play. Nothing is sent."""
        require("notify", "apprise")
        if self._run_courier(None) == courier.BAD_URL:
            raise BadInput(
                "Apprise cannot use the URL of --notify or LEDGEHOP_NOTIFY, which is not shown here since it may hold "
                "a secret; it should be like ntfy://TOPIC or discord://WEBHOOK_ID/WEBHOOK_TOKEN"
            )

    def finish(self) -> None:
        """Wait a short while for what is still under way."""
        deadline = time.monotonic() + _PATIENCE_SECONDS + _START_SECONDS
        for thread in self._under_way:
            thread.join(max(deadline - time.monotonic(), 0))
        if left := sum(thread.is_alive() for thread in self._under_way):
            _warn(f"{left} of the notices could not be sent in time")

    def send(self, notice: Notice) -> None:
        """Returns at once, and raises nothing."""
        self._under_way = [thread for thread in self._under_way if thread.is_alive()]
        self._under_way.append(thread := threading.Thread(target=self._deliver, args=[notice], daemon=True))
        thread.start()

    def _deliver(self, notice: Notice) -> None:
        with self._couriers:
            if self._run_courier(notice) != courier.SENT:
                _warn(f"the notice {notice.title!r} could not be sent")

    def _run_courier(self, notice: Notice | None) -> int:
        """The URL goes through a pipe, since any local user can read a command line."""
        errand = {"url": self._url, "notice": notice and notice._asdict(), "seconds": _PATIENCE_SECONDS}
        try:
            return subprocess.run(
                [sys.executable, "-P", courier.__file__],
                input=json.dumps(errand).encode(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                timeout=_PATIENCE_SECONDS + _START_SECONDS,
            ).returncode
        except (OSError, subprocess.TimeoutExpired):
            return courier.NOT_SENT


def _warn(line: str) -> None:
    with suppress(OSError):
        print(f"warning: {line}", file=sys.stderr, flush=True)

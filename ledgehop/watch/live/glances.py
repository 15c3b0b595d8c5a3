"""A run of a batch has no server. While the batch's page is open, it keeps its screen and a few readings in a file."""

import asyncio
import base64
from contextlib import suppress
from pathlib import Path
from typing import Any

import orjson

from ledgehop.watch.live.broadcast import Broadcast, as_png
from ledgehop.watch.live.controls import Controls

GLANCES_A_SECOND = 5
WANTED = "wanted"
"""A file of this name lies beside the glances while a page is open."""


class GlanceWriter:
    def __init__(self, path: Path, controls: Controls, broadcast: Broadcast) -> None:
        self._path, self._controls, self._broadcast = path, controls, broadcast

    async def serve(self) -> None:
        wanted = self._path.with_name(WANTED)
        try:
            while True:
                if wanted.exists():
                    with self._controls.visit(self, page=False):
                        while wanted.exists():
                            await asyncio.sleep(1 / GLANCES_A_SECOND)
                            self._write()
                await asyncio.sleep(1 / GLANCES_A_SECOND)
        finally:
            self._write()

    def _write(self) -> None:
        parts: dict[str, Any] = self._broadcast.parts
        goals = parts["goals"]
        glance = {
            "png": base64.b64encode(as_png(self._broadcast.picture)).decode(),
            "time": parts["clock"]["time"],
            "place": parts["ground"] and parts["ground"]["name"],
            "player": parts["player"],
            "party": parts["party"],
            "goal": next((each for each in reversed(goals) if each["state"] in ("running", "failed")), None),
            "progress": [sum(each["state"] not in ("waiting", "running", "failed") for each in goals), len(goals)],
        }
        with suppress(OSError):  # a missed picture must not fail the run
            (draft := self._path.with_suffix(".tmp")).write_bytes(orjson.dumps(glance, default=str))
            draft.replace(self._path)


def read_glance(path: Path) -> object:
    """None if there is none yet."""
    with suppress(OSError, orjson.JSONDecodeError):
        return orjson.loads(path.read_bytes())
    return None

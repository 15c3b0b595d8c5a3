"""Limits that keep clients from crowding out the game."""

import asyncio
import time

MOST_VIEWERS = 16

_BURST, _BURST_SECONDS = 20, 0.02


class Throttle:
    """At most a thousand messages a second: the servers share the interpreter with the game."""

    def __init__(self) -> None:
        self._count, self._began = 0, time.monotonic()

    async def breathe(self) -> None:
        self._count += 1
        if self._count >= _BURST:
            await asyncio.sleep(max(self._began + _BURST_SECONDS - time.monotonic(), 0))
            self._count, self._began = 0, time.monotonic()

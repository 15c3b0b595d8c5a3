"""The server of a run's page. Its WebSocket carries the run out and the controls in."""

import asyncio
import math
from contextlib import suppress

import orjson
from aiohttp import WSMsgType, web

from ledgehop.watch.live.broadcast import PICTURES_A_SECOND, Broadcast, Picture, as_png
from ledgehop.watch.live.controls import Controls
from ledgehop.watch.live.guarded_server import GuardedServer, as_json, changed
from ledgehop.watch.live.rate_limits import Throttle
from ledgehop.watch.settings import SLOWEST_SPEED, ViewerSettings

_PICTURES_ON_THE_WAY = 3
"""More would queue up on a slow line, and the screen would fall behind the game."""


class PageServer(GuardedServer):
    def __init__(self, settings: ViewerSettings, controls: Controls, broadcast: Broadcast) -> None:
        super().__init__(settings, "live", "report")
        self._controls, self._broadcast = controls, broadcast
        self._unpainted: dict[object, int] = {}

    async def _live(self, request: web.Request) -> web.StreamResponse:
        if self._broadcast.over.is_set():
            raise web.HTTPServiceUnavailable(text="The run is over.")
        page = await self._accept(request, self._controls.pages)
        self._unpainted[page] = 0
        sending, throttle = asyncio.create_task(self._send(page)), Throttle()
        try:
            with self._controls.visit(page, page=True):
                async for message in page:
                    if message.type is WSMsgType.TEXT:
                        with suppress(orjson.JSONDecodeError):
                            self._obey(page, orjson.loads(message.data))
                    await throttle.breathe()
        finally:
            sending.cancel()
            del self._unpainted[page]
        return page

    def _obey(self, page: object, command: object) -> None:
        controls = self._controls
        match command:
            case {"do": "pause", "paused": bool(paused)}:
                controls.pause(paused)
            case {"do": "step", "by": "frame" | "press" as step}:
                controls.step(step)
            case {"do": "speed", "speed": "max"}:
                controls.set_speed(math.inf)
            case {"do": "speed", "speed": int(speed) | float(speed)} if speed >= SLOWEST_SPEED:
                controls.set_speed(speed)
            case {"do": "painted"}:
                self._unpainted[page] = max(self._unpainted[page] - 1, 0)
            case {"do": "take"}:
                controls.take_pad(page)
            case {"do": "give"}:
                controls.hand_back(page)
            case {"do": "press", "button": button, "down": bool(down)} if button in controls.buttons:
                controls.press(page, button, down=down)

    async def _send(self, page: web.WebSocketResponse) -> None:
        """Only what has changed, and only the newest: a slow page skips pictures."""
        sent: dict[str, object] = {}
        shown: Picture | None = None
        with suppress(ConnectionError):
            while True:
                last = self._broadcast.over.is_set()
                parts = self._broadcast.parts | {"controls": self._control_state(page)}
                if news := changed(parts, sent):
                    await page.send_str(as_json(news))
                    sent = parts
                has_room = last or self._unpainted[page] < _PICTURES_ON_THE_WAY
                if (picture := self._broadcast.picture) is not shown and has_room:
                    self._unpainted[page] += 1
                    await page.send_bytes(as_png(picture))
                    shown = picture
                if last:
                    await page.send_str(as_json({"goodbye": True}))  # the page hangs up once it has read this far
                    return
                await asyncio.sleep(1 / PICTURES_A_SECOND)

    def _control_state(self, page: object) -> dict[str, object]:
        controls = self._controls
        return {
            "paused": controls.paused,
            "speed": "max" if controls.speed == math.inf else controls.speed,
            "pad": "bot" if controls.holder is None else "you" if controls.holder is page else "other",
            "outcome": self._broadcast.outcome,
            "cause": self._broadcast.cause,
        }

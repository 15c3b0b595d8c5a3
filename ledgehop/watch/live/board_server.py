"""The server of a batch's page. The page only looks, so that the results are those of unwatched runs."""

import asyncio
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from aiohttp import web

from ledgehop.watch.live.board import Board
from ledgehop.watch.live.glances import GLANCES_A_SECOND
from ledgehop.watch.live.guarded_server import GuardedServer, as_json, changed
from ledgehop.watch.live.rate_limits import Throttle
from ledgehop.watch.live.serving import LAST_NEWS_SECONDS, telling_the_end
from ledgehop.watch.settings import ViewerSettings

_NAP_SECONDS = 0.05


class BoardServer(GuardedServer):
    def __init__(self, settings: ViewerSettings, board: Board) -> None:
        super().__init__(settings, "batch")
        self._board = board

    @contextmanager
    def serving(self, listener: socket.socket) -> Iterator[None]:
        """On a thread of its own. Open pages are told how the block ended."""
        thread = threading.Thread(target=lambda: asyncio.run(self._until_over(listener)), name="viewer", daemon=True)

        def end(outcome: str, cause: str | None) -> None:
            self._board.ending = {"outcome": outcome, "cause": cause}
            thread.join(LAST_NEWS_SECONDS + 1)

        thread.start()
        with telling_the_end(end):
            yield

    async def _until_over(self, listener: socket.socket) -> None:
        running = asyncio.create_task(self.serve(listener.dup()))
        while self._board.ending is None:
            await asyncio.sleep(_NAP_SECONDS)
        with suppress(TimeoutError):
            async with asyncio.timeout(LAST_NEWS_SECONDS):
                while self._board.pages:
                    await asyncio.sleep(_NAP_SECONDS)
        running.cancel()

    async def _live(self, request: web.Request) -> web.StreamResponse:
        if self._board.ending is not None:
            raise web.HTTPServiceUnavailable(text="The batch is over.")
        page = await self._accept(request, self._board.pages)
        sending, throttle = asyncio.create_task(self._send(page)), Throttle()
        try:
            with self._board.visit():
                async for _ in page:
                    await throttle.breathe()
        finally:
            sending.cancel()
        return page

    async def _send(self, page: web.WebSocketResponse) -> None:
        sent: dict[str, object] = {}
        with suppress(ConnectionError):
            while not sent.get("ending"):  # the page hangs up once it has read that
                if news := changed(parts := self._board.parts(), sent):
                    await page.send_str(as_json(news))
                sent = parts
                await asyncio.sleep(1 / GLANCES_A_SECOND)

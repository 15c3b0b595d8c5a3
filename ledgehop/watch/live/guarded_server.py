"""What every page's server has: one document and one WebSocket, for those who have the token."""

import asyncio
import hmac
import ipaddress
import json
import logging
import socket
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from contextlib import suppress

from aiohttp import web

from ledgehop.watch.documents import assemble, policy_of
from ledgehop.watch.live.rate_limits import MOST_VIEWERS
from ledgehop.watch.settings import ViewerSettings

_MAX_MESSAGE_BYTES = 1024
_HEARTBEAT_SECONDS = 20
_QUIET = logging.Logger("ledgehop.watch", logging.CRITICAL)
"""A malformed request is answered, and is no news for the run's terminal."""


class GuardedServer(ABC):
    def __init__(self, settings: ViewerSettings, page: str, *opened: str) -> None:
        """`opened` are the documents that the page may open, which inherit its policy."""
        self._settings = settings
        self._html, self._policy = assemble(page), policy_of(page, *opened)
        self._on_loopback = True

    @abstractmethod
    async def _live(self, request: web.Request) -> web.StreamResponse:
        """Serve one page's WebSocket."""

    async def serve(self, listener: socket.socket) -> None:
        self._on_loopback = ipaddress.ip_address(listener.getsockname()[0]).is_loopback

        @web.middleware
        async def guard(
            request: web.Request, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]
        ) -> web.StreamResponse:
            if (refusal := self._refusal(request)) is not None:
                raise web.HTTPForbidden(text=refusal)
            return await handler(request)

        app = web.Application(middlewares=[guard], client_max_size=_MAX_MESSAGE_BYTES)
        app.add_routes([web.get("/", self._page), web.get("/live", self._live)])
        runner = web.AppRunner(app, access_log=None, logger=_QUIET, shutdown_timeout=0.1)
        await runner.setup()
        try:
            await web.SockSite(runner, listener).start()
            await asyncio.Future()
        finally:
            await runner.cleanup()

    def _refusal(self, request: web.Request) -> str | None:
        """Another site's page gives itself away by its Origin, or by its Host if it has pointed its name here."""
        host = request.headers.get("Host", "").lower()
        if not self._answers_to(host.rpartition(":")[0] if ":" in host.rpartition("]")[2] else host):
            return "This server does not answer to that name. Use the address that ledgehop printed."
        if request.headers.get("Origin", f"http://{host}").lower() not in (f"http://{host}", f"https://{host}"):
            return "Other web pages may not use this one."
        token, given = self._settings.token, request.query.get("token", "")
        if not token or not hmac.compare_digest(token.encode(errors="replace"), given.encode(errors="replace")):
            return "The token is missing or wrong. Use the address that ledgehop printed."
        return None

    def _answers_to(self, name: str) -> bool:
        with suppress(ValueError):
            return ipaddress.ip_address(name.strip("[]")).is_loopback or not self._on_loopback
        own = () if self._on_loopback else (socket.gethostname().lower(), f"{socket.gethostname().lower()}.local")
        return name in ("localhost", self._settings.listen.lower(), *own)

    async def _page(self, _request: web.Request) -> web.Response:
        headers = {
            "Content-Security-Policy": f"{self._policy}; connect-src 'self'; frame-ancestors 'none'",
            "Referrer-Policy": "no-referrer",
            "X-Content-Type-Options": "nosniff",
            "Cache-Control": "no-store",
        }
        return web.Response(text=self._html, content_type="text/html", headers=headers)

    async def _accept(self, request: web.Request, open_pages: int) -> web.WebSocketResponse:
        if open_pages >= MOST_VIEWERS:
            raise web.HTTPServiceUnavailable(text=f"At most {MOST_VIEWERS} pages can watch at once.")
        page = web.WebSocketResponse(max_msg_size=_MAX_MESSAGE_BYTES, heartbeat=_HEARTBEAT_SECONDS, compress=False)
        await page.prepare(request)
        return page


def changed(parts: dict[str, object], sent: dict[str, object]) -> dict[str, object]:
    """The parts that a page does not have yet."""
    return {name: part for name, part in parts.items() if name not in sent or not _same(sent[name], part)}


def _same(old: object, new: object) -> bool:
    return old is new or old == new


def as_json(value: object) -> str:
    return json.dumps(value, default=str, separators=(",", ":"))

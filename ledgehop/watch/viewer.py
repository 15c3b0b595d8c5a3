"""A run's viewer: a web page, a VNC server, both or neither."""

import html
import ipaddress
import secrets
import socket
import tempfile
import webbrowser
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Self
from urllib.parse import quote

from ledgehop.core.errors import BadInput
from ledgehop.core.extras import require
from ledgehop.goals.base import Goal
from ledgehop.tools import MissionContext
from ledgehop.watch.settings import VNC_PASSWORD_BYTES, ViewerSettings

if TYPE_CHECKING:
    from ledgehop.watch.live.board import Board
    from ledgehop.watch.live.serving import Serving

_PASSWORD_LETTERS = "abcdefghijkmnpqrstuvwxyzABCDEFGHJKLMNPQRSTUVWXYZ23456789"
"""Without those that look alike, since a person types it."""
_BROWSER_SECONDS = 15
_RETURN_SECONDS = 2
"""An open page looks for the next run twice a second, and once a second in a tab that is hidden."""


class Viewer:
    """Entering it opens its ports, and `attached` serves one run on them. With no port set, it does nothing."""

    def __init__(self, settings: ViewerSettings) -> None:
        token, password = settings.token or secrets.token_hex(24), settings.vnc_password or _fresh_password()
        self.settings = replace(settings, token=token, vnc_password=password)
        self._prints_password = not settings.vnc_password
        self._page: socket.socket | None = None
        self._vnc: socket.socket | None = None
        self._opened = ExitStack()
        self._serving: Serving | None = None
        self._has_known_link = bool(settings.page_port and settings.token)

    def __enter__(self) -> Self:
        settings = self.settings
        with ExitStack() as stack:
            if settings.page_port is not None:
                require("watch", "aiohttp")
                self._page = stack.enter_context(_listen(settings.listen, settings.page_port))
            if settings.vnc_port is not None:
                self._vnc = stack.enter_context(_listen(settings.listen, settings.vnc_port))
            self._opened = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._stop_serving()
        self._opened.close()
        self._page = self._vnc = None

    @property
    def url(self) -> str | None:
        """Of the page, with its token."""
        token = quote(self.settings.token or "", safe="", errors="replace")
        return None if self._page is None else f"http://{_address(self._page)}/?token={token}"

    @property
    def vnc_password(self) -> str | None:
        return None if self._vnc is None else self.settings.vnc_password

    @property
    def vnc_port(self) -> int | None:
        return None if self._vnc is None else int(self._vnc.getsockname()[1])

    @contextmanager
    def attached(self, ctx: MissionContext, missions: Mapping[str, Iterable[Goal]] | None = None) -> Iterator[None]:
        """Show this run. `missions` are the goals to come, by mission; any others are listed as they begin."""
        if self._page is None and self._vnc is None and self.settings.glance is None:
            yield
            return
        from ledgehop.watch.live.serving import Serving  # its libraries would cost an unwatched run 8 MB

        page_may_be_open = self._has_known_link or (self._serving and self._serving.controls.page_came.is_set())
        self._stop_serving()
        self._serving = Serving(ctx, missions or {}, self.settings, self._page, self._vnc)
        controls = self._serving.controls
        with self._serving.playing():
            self._announce(lambda line: print(line, flush=True))
            if page_may_be_open:  # a short run would be over before it came back
                controls.page_came.wait(_RETURN_SECONDS)
            if self.settings.wait:
                controls.hold_for_a_viewer()
            wants_browser = self.settings.open_browser and not controls.pages
            opened = wants_browser and self.url and webbrowser.open(self._redirect_to(self.url))
            if opened and not self.settings.wait:
                controls.hold_for_a_viewer(_BROWSER_SECONDS)
            yield

    @contextmanager
    def showing(self, board: "Board | None", say: Callable[[str], object]) -> Iterator[None]:
        """Show the runs of a batch on the page, in place of one run."""
        if self._page is None or board is None:
            yield
            return
        from ledgehop.watch.live.board_server import BoardServer  # needs the watch extra

        with BoardServer(self.settings, board).serving(self._page):
            self._announce(say)
            if self._has_known_link:
                board.page_came.wait(_RETURN_SECONDS)
            if self.settings.open_browser and not board.pages and self.url:
                webbrowser.open(self._redirect_to(self.url))
            while self.settings.wait and not board.page_came.wait(1):  # on Windows, Ctrl-C ends no endless wait
                pass
            yield

    def _stop_serving(self) -> None:
        if self._serving is not None:
            self._serving.close()
            self._serving = None

    def _redirect_to(self, url: str) -> str:
        """The address of a private file that leads there, since any local user can read a browser's command line."""
        page = Path(self._opened.enter_context(tempfile.TemporaryDirectory(prefix="ledgehop-")), "watch.html")
        page.write_text(f'<meta http-equiv="refresh" content="0;url={html.escape(url)}">', encoding="utf-8")
        return page.as_uri()

    def _announce(self, say: Callable[[str], object]) -> None:
        lines = [] if self.url is None else [f"Watch at {self.url}"]
        if self._vnc is not None:
            lines.append(f"VNC at {_address(self._vnc)}")
            if self._prints_password:
                lines.append(f"VNC password: {self.vnc_password}")
        if self.settings.wait:
            lines.append("Waiting for a viewer.")
        for line in lines:
            say(line)


def _fresh_password() -> str:
    return "".join(secrets.choice(_PASSWORD_LETTERS) for _ in range(VNC_PASSWORD_BYTES))


def _listen(host: str, port: int) -> socket.socket:
    try:
        found = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)
        family, *_, address = min(found, key=lambda each: each[0] != socket.AF_INET)
        return socket.create_server(address, family=family)
    except (OSError, UnicodeError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise BadInput(f"cannot listen on {host} port {port}: {cause}") from None


def _address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    if ipaddress.ip_address(host).is_unspecified:
        host = socket.gethostname()
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"

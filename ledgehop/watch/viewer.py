"""A run's viewer: a web page, a VNC server, both or neither."""

from __future__ import annotations

import html
import ipaddress
import secrets
import socket
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

from ledgehop.core.errors import BadInput
from ledgehop.core.extras import require
from ledgehop.goals.base import Goal, require_count
from ledgehop.tools import MissionContext

SLOWEST_SPEED = 0.1
VNC_PASSWORD_BYTES = 8
_PASSWORD_LETTERS = "abcdefghijkmnpqrstuvwxyzABCDEFGHJKLMNPQRSTUVWXYZ23456789"
"""Without those that look alike, since a person types it."""
_LARGEST_SCALE = 8
_BROWSER_SECONDS = 15


@dataclass(frozen=True, kw_only=True)
class ViewerSettings:
    page_port: int | None = None
    """None for no page, and 0 for a free port. Likewise `vnc_port`."""
    token: str | None = field(default=None, repr=False)
    """Without one, the viewer draws its own. Likewise `vnc_password`."""
    vnc_port: int | None = None
    vnc_password: str | None = field(default=None, repr=False)
    vnc_keys: bool = False
    vnc_scale: int = 3
    listen: str = "127.0.0.1"
    speed: float | None = None
    """Times real time, up to `math.inf`. None is real time while a page is open, and flat out otherwise."""
    wait: bool = False
    open_browser: bool = False

    def __post_init__(self) -> None:
        for name, port in (("--watch-port", self.page_port), ("--vnc", self.vnc_port)):
            require_count(name, port or 0, 0, 65535)
        require_count("--vnc-scale", self.vnc_scale, 1, _LARGEST_SCALE)
        if self.speed is not None and not self.speed >= SLOWEST_SPEED:
            raise BadInput(f"--speed must be at least {SLOWEST_SPEED}, not {self.speed:g}")
        length = len((self.vnc_password or "").encode(errors="replace"))
        if self.vnc_port is not None and length > VNC_PASSWORD_BYTES:
            raise BadInput(
                f"the VNC password has {length} bytes, and the protocol checks only {VNC_PASSWORD_BYTES}; "
                "choose a shorter one, or leave it out to get a fresh one"
            )
        if self.vnc_keys and self.vnc_port is None:
            raise BadInput("--vnc-keys needs --vnc PORT")
        if not self.serves and (self.wait or self.speed is not None):
            raise BadInput(f"{'--wait' if self.wait else '--speed'} needs --watch or --vnc PORT")

    @property
    def serves(self) -> bool:
        return self.page_port is not None or self.vnc_port is not None


class Viewer:
    """Entering it opens its ports, and `attached` serves one run on them. With no port set, it does nothing."""

    def __init__(self, settings: ViewerSettings) -> None:
        token, password = settings.token or secrets.token_hex(24), settings.vnc_password or _fresh_password()
        self.settings = replace(settings, token=token, vnc_password=password)
        self._prints_password = not settings.vnc_password
        self._page: socket.socket | None = None
        self._vnc: socket.socket | None = None
        self._opened = ExitStack()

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
        self._opened.close()
        self._page = self._vnc = None

    @property
    def url(self) -> str | None:
        """Of the page, with its token."""
        from urllib.parse import quote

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
        if self._page is None and self._vnc is None:
            yield
            return
        from ledgehop.watch.live.serving import serving

        with serving(ctx, missions or {}, self.settings, self._page, self._vnc) as controls:
            self._announce()
            if self.settings.wait:
                controls.hold_for_a_viewer()
            if self.settings.open_browser and self.url is not None:
                import webbrowser

                if webbrowser.open(self._redirect_to(self.url)) and not self.settings.wait:
                    controls.hold_for_a_viewer(_BROWSER_SECONDS)
            yield

    def _redirect_to(self, url: str) -> str:
        """The address of a private file that leads there, since any local user can read a browser's command line."""
        page = Path(self._opened.enter_context(tempfile.TemporaryDirectory(prefix="ledgehop-")), "watch.html")
        page.write_text(f'<meta http-equiv="refresh" content="0;url={html.escape(url)}">', encoding="utf-8")
        return page.as_uri()

    def _announce(self) -> None:
        lines = [] if self.url is None else [f"Watch at {self.url}"]
        if self._vnc is not None:
            lines.append(f"VNC at {_address(self._vnc)}")
            if self._prints_password:
                lines.append(f"VNC password: {self.vnc_password}")
        if self.settings.wait:
            lines.append("Waiting for a viewer.")
        print(*lines, sep="\n", flush=True)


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

"""What a viewer serves, where, and how fast."""

from dataclasses import dataclass, field
from pathlib import Path

from ledgehop.core.errors import BadInput
from ledgehop.goals.base import require_count

SLOWEST_SPEED = 0.1
VNC_PASSWORD_BYTES = 8
_LARGEST_SCALE = 8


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
    glance: Path | None = None
    """For a run of a batch, the file through which the batch's page sees it."""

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

"""The viewer's options, for any command that plays."""

import inspect
import math
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import wraps
from pathlib import Path
from typing import Annotated, Any, Self

import typer

from ledgehop.cli.options import Notify
from ledgehop.core.errors import BadInput
from ledgehop.core.names import fold
from ledgehop.goals import Goal
from ledgehop.tools import MissionContext
from ledgehop.watch import Viewer, ViewerSettings
from ledgehop.watch.notices import Notifier, notify_of_run

__all__ = ["NO_VIEWER", "Listen", "Viewer", "WatchPort", "WatchToken", "has_desktop", "watchable", "watching_option"]

NO_VIEWER = Viewer(ViewerSettings())


def watching_option(*names: str, **settings: Any) -> Any:
    return typer.Option(*names, rich_help_panel="Watching", show_default=False, **settings)


WatchPort = Annotated[int | None, watching_option(metavar="PORT", help="The page's port. Default: a free one.")]
WatchToken = Annotated[
    str | None,
    watching_option(metavar="TEXT", envvar="LEDGEHOP_WATCH_TOKEN", help="For the page. Default: a fresh one."),
]
Listen = Annotated[str, watching_option(metavar="ADDRESS", help="Default: 127.0.0.1.")]


class _CommandViewer(Viewer):
    """Can also show the run's events on the terminal, and send notices."""

    def __init__(self, settings: ViewerSettings, *, verbose: bool, notify: str | None) -> None:
        super().__init__(settings)
        self._verbose, self._notifier = verbose, None if notify is None else Notifier(notify)

    def __enter__(self) -> Self:
        if self._notifier is not None:
            self._notifier.check()
        return super().__enter__()

    def __exit__(self, *_: object) -> None:
        super().__exit__()
        if self._notifier is not None:
            self._notifier.finish()

    @contextmanager
    def attached(self, ctx: MissionContext, missions: Mapping[str, Iterable[Goal]] | None = None) -> Iterator[None]:
        if self._notifier is not None:
            notify_of_run(ctx, self._notifier)
        with ExitStack() as stack:
            if self._verbose:
                from ledgehop.cli.verbose import show_events  # only now, to spare other runs its libraries

                stack.enter_context(show_events(ctx))
            stack.enter_context(super().attached(ctx, missions))
            yield


def _viewer(
    *,
    verbose: Annotated[bool, watching_option("--verbose", help="Print each event on the standard error.")] = False,
    notify: Notify = None,
    watch: Annotated[bool, watching_option("--watch", help="Show the run on a web page.")] = False,
    watch_port: WatchPort = None,
    watch_token: WatchToken = None,
    vnc: Annotated[int | None, watching_option(metavar="PORT", help="Stream the screen to VNC viewers.")] = None,
    vnc_password: Annotated[
        str | None,
        watching_option(metavar="TEXT", envvar="LEDGEHOP_VNC_PASSWORD", help="At most 8 bytes. Default: a fresh one."),
    ] = None,
    vnc_keys: Annotated[bool, watching_option("--vnc-keys", help="Let VNC viewers take the pad.")] = False,
    vnc_scale: Annotated[int, watching_option(metavar="N", help="Enlarge the VNC picture. Default: 3.")] = 3,
    listen: Listen = "127.0.0.1",
    speed: Annotated[
        str | None,
        watching_option(metavar="N|max", help="Times real time. Default: 1 while a page is open, or else max."),
    ] = None,
    wait: Annotated[bool, watching_option("--wait", help="Hold the game until the first viewer connects.")] = False,
    glance: Annotated[Path | None, watching_option(hidden=True)] = None,  # `batch --watch` gives it to its runs
) -> Viewer:
    watch = watch or watch_port is not None
    settings = ViewerSettings(
        page_port=(watch_port or 0) if watch else None,
        token=watch_token,
        vnc_port=vnc,
        vnc_password=vnc_password,
        vnc_keys=vnc_keys,
        vnc_scale=vnc_scale,
        listen=listen,
        speed=_speed(speed),
        wait=wait,
        open_browser=watch and has_desktop(),
        glance=glance,
    )
    return _CommandViewer(settings, verbose=verbose, notify=notify)


def watchable(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the viewer's options in place of its `viewer` parameter.

    The ports are opened before the command runs, so that a port in use is refused before any run folder is touched.
    """
    own, added = inspect.signature(command), inspect.signature(_viewer).parameters

    @wraps(command)
    def watched(*arguments: object, **options: Any) -> None:
        with _viewer(**{name: options.pop(name) for name in added if name in options}) as viewer:
            command(*arguments, viewer=viewer, **options)

    parameters = [*(each for each in own.parameters.values() if each.name != "viewer"), *added.values()]
    watched.__signature__ = own.replace(parameters=parameters)  # type: ignore[attr-defined]
    watched.__annotations__ = {each.name: each.annotation for each in parameters}
    return watched


def _speed(text: str | None) -> float | None:
    if text is None:
        return None
    try:
        return math.inf if fold(text) == "max" else float(text.lower().strip(" x×"))
    except ValueError:
        raise BadInput(f"--speed is a number, such as 1 for real time, or max; not {text!r}") from None


def has_desktop() -> bool:
    """Without one, Python would start a text browser in this terminal."""
    screen = sys.platform in ("darwin", "win32") or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    return bool(screen) and sys.stdout.isatty() and "SSH_CONNECTION" not in os.environ

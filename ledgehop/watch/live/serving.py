"""Joins a run to its servers, which have a thread of their own so that no client can hold up the game."""

import asyncio
import socket
import threading
from collections.abc import Callable, Coroutine, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress

from ledgehop.core.errors import BadInput, Cancelled, LedgehopError
from ledgehop.goals import Goal
from ledgehop.runner.folder import RunFolder
from ledgehop.tools.dialogue.context import Event, MissionContext
from ledgehop.watch.history import History
from ledgehop.watch.live.broadcast import PICTURES_A_SECOND, Broadcast
from ledgehop.watch.live.controls import Controls
from ledgehop.watch.live.glances import GLANCES_A_SECOND, GlanceWriter
from ledgehop.watch.live.pacer import Pacer
from ledgehop.watch.live.vnc import VncServer
from ledgehop.watch.report.page import write_report_over
from ledgehop.watch.settings import ViewerSettings

_FAREWELL_SECONDS = 0.15
"""For the last picture to reach those who watch."""
LAST_NEWS_SECONDS = 3
"""A page is let go as soon as it has been sent everything, and a slow one after this long."""


@contextmanager
def telling_the_end(tell: Callable[[str, str | None], object]) -> Iterator[None]:
    """However the block ends, `tell` gets the outcome and the cause that a page is to show."""
    outcome, cause = "done", None
    try:
        yield
    except (Cancelled, KeyboardInterrupt, BrokenPipeError):
        outcome = "interrupted"
        raise
    except BaseException as error:
        outcome = "failed"
        cause = str(error) if isinstance(error, LedgehopError) else f"{type(error).__name__}: {error}"
        raise
    finally:
        tell(outcome, cause)


class Serving:
    """A run's summary is only written after its goals, so the servers stay until then, and hand over its report."""

    def __init__(
        self,
        ctx: MissionContext,
        missions: Mapping[str, Iterable[Goal]],
        settings: ViewerSettings,
        page: socket.socket | None,
        vnc: socket.socket | None,
    ) -> None:
        self._ctx, self._clock, self._deciding = ctx, ctx.game.clock, threading.Lock()
        self._folder = ctx.checkpoints if isinstance(ctx.checkpoints, RunFolder) else None
        self._broadcast = broadcast = Broadcast(ctx, missions)
        self.controls = controls = Controls(settings.speed, self._clock.emulator.buttons, self._pace_if_needed)
        self._pacer = Pacer(ctx, controls, broadcast, PICTURES_A_SECOND if settings.serves else GLANCES_A_SECOND)
        self._keeps_last_screen = settings.glance is not None
        # Each server closes its socket, and the viewer keeps its own for the next run.
        self._servers: list[Callable[[], Coroutine[None, None, None]]] = []
        if settings.glance is not None:
            self._servers.append(GlanceWriter(settings.glance, controls, broadcast).serve)
        if vnc is not None:
            vnc_server = VncServer(settings, controls, broadcast)
            self._servers.append(lambda: vnc_server.serve(vnc.dup()))
        if page is not None:
            from ledgehop.watch.live.web import PageServer  # needs the watch extra

            page_server = PageServer(settings, controls, broadcast)
            self._servers.append(lambda: page_server.serve(page.dup()))
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve()), name="viewer", daemon=True)

    @contextmanager
    def playing(self) -> Iterator[None]:
        self._ctx.sinks.append(self._note)
        self._clock.observers.append(self._pace_if_needed)  # a pause can run out
        self._pace_if_needed()
        self._thread.start()
        with telling_the_end(self._end):
            yield

    def _end(self, outcome: str, cause: str | None) -> None:
        self._clock.observers.remove(self._pace_if_needed)
        try:
            self._broadcast.end(outcome, cause, watched=self.controls.viewers > 0 or self._keeps_last_screen)
        finally:
            self._pace_if_needed()
            if self._folder is None or not self.controls.pages:
                self.close()

    def close(self) -> None:
        self._stop_servers()
        with suppress(ValueError):
            self._ctx.sinks.remove(self._note)

    def _stop_servers(self) -> None:
        if not self._broadcast.over.is_set():
            self._broadcast.over.set()
            self._thread.join(LAST_NEWS_SECONDS + 1)

    def _pace_if_needed(self) -> None:
        with self._deciding:
            if not self._broadcast.over.is_set():
                self._clock.set_pacer(None if self.controls.idle or self._broadcast.outcome else self._pacer)

    def _note(self, event: Event) -> None:
        broadcast, kind = self._broadcast, event["event"]
        if broadcast.over.is_set():
            return
        broadcast.note(event)
        if kind == "ended" and broadcast.outcome and self._folder is not None:
            with suppress(BadInput):  # a report that cannot be written must not fail the run
                self._offer_report(self._folder)
            self._stop_servers()
        elif self.controls.pages and kind.startswith(("goal_", "decision")):  # a long think may follow
            broadcast.read()

    def _offer_report(self, folder: RunFolder) -> None:
        folder.flush_trace()
        history, broadcast = History(folder.path), self._broadcast
        outcome, cause = broadcast.outcome, broadcast.cause
        if history.summary is not None and history.summary.outcome != outcome:  # saving the game can still fail
            outcome, cause = history.summary.outcome, history.summary.message
        broadcast.end(outcome or "done", cause, watched=True)
        broadcast.offer_report(write_report_over(history, self._ctx.game.atlas))

    async def _serve(self) -> None:
        _running = [asyncio.create_task(start()) for start in self._servers]
        while not self._broadcast.over.is_set():
            await asyncio.sleep(_FAREWELL_SECONDS / 3)
        await asyncio.sleep(_FAREWELL_SECONDS if self.controls.viewers else 0)
        with suppress(TimeoutError):
            async with asyncio.timeout(LAST_NEWS_SECONDS):
                while self.controls.pages:
                    await asyncio.sleep(_FAREWELL_SECONDS / 3)

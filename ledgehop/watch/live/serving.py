"""Joins a run to its servers, which have a thread of their own so that no client can hold up the game."""

import asyncio
import socket
import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager

from ledgehop.core.errors import Cancelled
from ledgehop.goals import Goal
from ledgehop.tools.dialogue.context import Event, MissionContext
from ledgehop.watch.live.broadcast import Broadcast
from ledgehop.watch.live.controls import Controls
from ledgehop.watch.live.pacer import Pacer
from ledgehop.watch.live.vnc import VncServer
from ledgehop.watch.settings import ViewerSettings

_FAREWELL_SECONDS = 0.15
"""For the last picture to reach those who watch."""
_CLOSING_SECONDS = 1.5


@contextmanager
def serving(
    ctx: MissionContext,
    missions: Mapping[str, Iterable[Goal]],
    settings: ViewerSettings,
    page: socket.socket | None,
    vnc: socket.socket | None,
) -> Iterator[Controls]:
    clock, broadcast, deciding = ctx.game.clock, Broadcast(ctx, missions), threading.Lock()

    def pace_if_needed() -> None:
        with deciding:
            clock.set_pacer(None if controls.idle or broadcast.outcome else pacer)

    def note(event: Event) -> None:
        broadcast.note(event)
        if controls.pages and event["event"].startswith(("goal_", "decision")):  # a long think may follow
            broadcast.read()

    async def serve() -> None:
        # Each server closes its socket, and the viewer keeps its own for the next run.
        _running = [asyncio.create_task(start(listener.dup())) for start, listener in servers]
        await asyncio.to_thread(ended.wait)
        await asyncio.sleep(_FAREWELL_SECONDS if controls.viewers else 0)

    controls, ended = Controls(settings.speed, pace_if_needed), threading.Event()
    pacer = Pacer(ctx, controls, broadcast)
    servers = [] if vnc is None else [(VncServer(settings, controls, broadcast).serve, vnc)]
    if page is not None:
        from ledgehop.watch.live.web import PageServer  # needs the watch extra

        servers.append((PageServer(settings, controls, broadcast).serve, page))
    thread = threading.Thread(target=lambda: asyncio.run(serve()), name="viewer", daemon=True)
    ctx.sinks.append(note)
    clock.observers.append(pace_if_needed)  # a pause can run out
    pace_if_needed()
    thread.start()
    outcome = "failed"
    try:
        yield controls
        outcome = "done"
    except (Cancelled, KeyboardInterrupt):
        outcome = "interrupted"
        raise
    finally:
        try:
            if controls.viewers:
                broadcast.show_still()
                broadcast.read()
        finally:
            broadcast.outcome = outcome
            ended.set()
        ctx.sinks.remove(note)
        clock.observers.remove(pace_if_needed)
        pace_if_needed()
        thread.join(_CLOSING_SECONDS)

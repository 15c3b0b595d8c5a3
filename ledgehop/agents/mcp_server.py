"""A `Workbench` over the Model Context Protocol. This module needs the `mcp` extra."""

import inspect
import sys
import threading
from collections.abc import Awaitable, Callable
from contextlib import redirect_stdout
from functools import partial, wraps
from typing import Any

import anyio.to_thread
from mcp.server.mcpserver import Image, MCPServer
from mcp.server.mcpserver.exceptions import ToolError

from ledgehop import __version__
from ledgehop.agents.workbench import Workbench
from ledgehop.core.clock import Clock
from ledgehop.core.errors import Cancelled, LedgehopError

_INSTRUCTIONS = (
    "A running Pokémon game, for writing and debugging ledgehop missions. A mission is a Python file with MISSION_NAME "
    "and GOALS, a list of goals from ledgehop.goals. Begin with list_goals and play_storyline('start_game'); write the "
    "file; then check_mission and run_mission. After a failure, look at state, events and probe_map, and go back with "
    "load_checkpoint."
)


def build_server(bench: Workbench, clock: Clock) -> MCPServer:
    server = MCPServer("ledgehop", instructions=_INSTRUCTIONS, version=__version__, log_level="WARNING")
    turns = _Turns(clock)

    def screenshot() -> Image:
        """The screen."""
        return Image(data=bench.screenshot(), format="png")

    for name in vars(Workbench):
        if not name.startswith("_"):
            tool = screenshot if name == "screenshot" else getattr(bench, name)
            server.add_tool(turns.taking(tool), description=inspect.getdoc(tool))
    return server


class _Turns:
    """There is one game, so calls take turns. Each runs in a thread, and stops when its client gives up on it."""

    def __init__(self, clock: Clock) -> None:
        self._lock, self._abandoned = threading.Lock(), threading.Event()
        clock.observers.append(self._stop_if_abandoned)

    def taking(self, tool: Callable[..., Any]) -> Callable[..., Awaitable[Any]]:
        @wraps(tool)
        async def call(**arguments: Any) -> Any:
            abandoned = threading.Event()
            try:
                work = partial(self._run, partial(tool, **arguments), abandoned)
                return await anyio.to_thread.run_sync(work, abandon_on_cancel=True)
            except LedgehopError as error:
                raise ToolError(str(error)) from None
            finally:
                abandoned.set()

        return call

    def _run(self, work: Callable[[], object], abandoned: threading.Event) -> object:
        with self._lock, redirect_stdout(sys.stderr):  # a mission may print, and stdout is the protocol's
            self._abandoned = abandoned
            self._stop_if_abandoned()
            return work()

    def _stop_if_abandoned(self) -> None:
        if self._abandoned.is_set():
            raise Cancelled("the call was cancelled")

"""Where every press of a run came from."""

from collections.abc import Iterator
from contextlib import contextmanager

from ledgehop.core.emulator import Button
from ledgehop.tools.dialogue.context import Event, MissionContext

__all__ = ["Presses"]

_PREFIX = "presses/"


class Presses:
    """Counts each button that goes down under the source that has the pad. The run's summary lists the counts."""

    def __init__(self, source: str = "save") -> None:
        self._source, self._person = source, False
        self.log: list[tuple[int, Button, str]] = []
        """The frame, the button and its source, for the surviving presses of this process."""

    def attach(self, ctx: MissionContext) -> None:
        """Pass this to `open_run` as `prepare`, so that loading a save is counted too."""
        self._ctx = ctx
        ctx.game.clock.press_listeners.append(self._count)
        ctx.sinks.append(self._follow)

    @contextmanager
    def by(self, source: str) -> Iterator[None]:
        outer, self._source = self._source, source
        try:
            yield
        finally:
            self._source = outer

    def totals(self) -> dict[str, int]:
        counts = self._ctx.progress.counts
        return {key.removeprefix(_PREFIX): n for key, n in counts.items() if key.startswith(_PREFIX) and n}

    def _count(self, button: Button) -> None:
        source = "person" if self._person else self._source
        self.log.append((self._ctx.game.clock.frame, button, source))
        self._ctx.progress.counts[_PREFIX + source] += 1

    def _follow(self, event: Event) -> None:
        if event["event"] in ("takeover", "handback"):
            self._person = event["event"] == "takeover"
        while event["event"] == "reload" and self.log and self.log[-1][0] >= event["frame"]:
            self._ctx.progress.counts[_PREFIX + self.log.pop()[2]] -= 1

"""Letting time pass until the game waits for the pad, and listening to what it says meanwhile."""

from collections.abc import Callable

from ledgehop.core.clock import MINUTE, Clock
from ledgehop.core.emulator import Buttons
from ledgehop.core.errors import Stuck
from ledgehop.games.gen3.profile import Site
from ledgehop.games.gen3.readings.field import FieldReader
from ledgehop.games.gen3.readings.memory import Memory
from ledgehop.games.gen3.readings.sites import MID_FRAME, SiteReader, Waiting
from ledgehop.games.gen3.text import END, pages
from ledgehop.games.gen3.world import World

_LONGEST_MESSAGE, _FURTHEST_BETWEEN_LOOKS = 600, 64
_FIELD_TEXT_BYTES, _BATTLE_TEXT_BYTES = 1000, 300
_ROM, _PADDING = 0x08000000, bytes(3)
_LONGEST_SCENE = 8 * MINUTE
"""The credits."""


class Watcher:
    def __init__(self, clock: Clock, memory: Memory, world: World, field: FieldReader, sites: SiteReader) -> None:
        self._byte, self._half, self._word = memory.byte, memory.half, memory.word
        self._read = memory.read
        self._profile, self._routines, self._ram = world.profile, world.profile.routines, world.profile.ram
        self._field, self._sites = field, sites
        self.clock = clock
        self.listeners: list[Callable[[str], None]] = []
        self._heard_up_to = 0

    def idle_buttons(self) -> Buttons:
        """What to hold while doing nothing: on a slope, B is the brake."""
        behaviour = self._byte(self._field.player_figure() + 0x1E)
        on_slope = behaviour in self._profile.tiles.slopes and not self._byte(self._ram.controls_locked)
        return ("b",) if on_slope and self._word(self._ram.main + 4) == self._routines.overworld else ()

    def held_buttons(self) -> int:
        """The buttons that the game last read."""
        return self._half(self._ram.main + 0x28)

    def idle(self, frames: int) -> None:
        if frames:
            self.clock.tick(frames, self.idle_buttons())

    def until_waiting(self) -> Waiting:
        waited, was_free = 0, False
        while waited < _LONGEST_SCENE:
            seen = self._sites.look()
            if seen is not MID_FRAME:
                self._listen()
            # A map's script or a trainer may yet stop a player who looks free, so that has to hold for two frames.
            if seen.site not in (None, Site.HURRY, Site.OVERWORLD) or (was_free and seen.site is Site.OVERWORLD):
                return seen
            was_free = seen.site is Site.OVERWORLD
            frames = 2 if waited >= 12 and seen.site is None and seen is not MID_FRAME else 1
            hurrying = seen.site is Site.HURRY and (seen.mark or not self.held_buttons())  # it takes a fresh press
            self.clock.tick(frames, ("b",) if hurrying else self.idle_buttons())
            waited += frames
        raise Stuck("the game asked for nothing in eight minutes")

    def listen(self) -> None:
        if self._sites.look() is not MID_FRAME:
            self._listen()

    def _listen(self) -> None:
        printer = self._sites.printer()
        at = 0 if printer is None else self._word(printer)
        if at and not 0 <= at - self._heard_up_to <= _FURTHEST_BETWEEN_LOOKS:
            # It may not have read its first letter yet, and then stands at the end of the message before.
            for passage in pages(self._read(self._start_of(at + 1), _LONGEST_MESSAGE)):
                for listener in self.listeners:
                    listener(passage)
        self._heard_up_to = at

    def forget_message(self) -> None:
        self._heard_up_to = 0

    def _start_of(self, at: int) -> int:
        """Of the message that a printer has read this far."""
        for start, size in ((self._ram.field_text, _FIELD_TEXT_BYTES), (self._ram.battle_text, _BATTLE_TEXT_BYTES)):
            if start <= at <= start + size:
                return start
        start = max(at - _LONGEST_MESSAGE, at & ~0xFFFFFF)
        before = self._read(start, max(at - 1 - start, 0))
        # A message on the heap follows no other, but the zeros that pad the rest of its block.
        padding = before.rfind(_PADDING) if at < _ROM else -1
        return start + max(before.rfind(END) + 1, padding)

    def message(self, seen: Waiting) -> str:
        """The passage that the text box shows."""
        on_printer = self._ram.printers <= seen.at < self._ram.printers + 0x480
        if on_printer or self._word(self._ram.main + 4) in (self._routines.overworld, self._routines.battle):
            at = self._word(seen.at if on_printer else self._ram.printers)
            raw = self._read(start := self._start_of(at), at - start) if at else b""
        else:
            raw = self._read(self._ram.field_text, _LONGEST_MESSAGE)
        return "".join(pages(raw)[-1:])

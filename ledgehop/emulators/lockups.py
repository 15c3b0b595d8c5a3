"""A crashed game may run into an illegal instruction. A Game Boy then locks up, and PyBoy never ends the frame."""

import threading
import weakref
from typing import Any

_ILLEGAL = frozenset((0xD3, 0xDB, 0xDD, 0xE3, 0xE4, 0xEB, 0xEC, 0xED, 0xF4, 0xFC, 0xFD))
_ENTRY_POINT = 0x100
_SECONDS_BETWEEN_LOOKS = 0.5


class LockupWatch:
    """Notices that from another thread, and restarts the processor so that the frame ends."""

    def __init__(self, pyboy: Any) -> None:
        self.locked_up = False
        self._pyboy = pyboy
        self._stopped = threading.Event()
        self._last_seen = (-1, -1)
        threading.Thread(target=_watch, args=(weakref.ref(self), self._stopped), name="lockups", daemon=True).start()

    def look(self) -> None:
        registers = self._pyboy.register_file
        seen = self._pyboy.frame_count, registers.PC
        if seen == self._last_seen and self._pyboy.memory[seen[1]] in _ILLEGAL and seen[1] == registers.PC:
            self.locked_up = True
            registers.PC = _ENTRY_POINT
        self._last_seen = seen

    def stop(self) -> None:
        self._stopped.set()


def _watch(reference: "weakref.ref[LockupWatch]", stopped: threading.Event) -> None:
    """The reference is weak, so that an emulator that nobody closes can still be collected."""
    while not stopped.wait(_SECONDS_BETWEEN_LOOKS) and (watch := reference()) is not None:
        watch.look()
        del watch

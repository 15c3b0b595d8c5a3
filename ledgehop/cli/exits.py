"""How a command ends: exit codes, signals and closed pipes."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import NoReturn, TextIO

from ledgehop.core.clock import Clock

EXIT_FAILED, EXIT_BAD_INPUT, EXIT_INTERRUPTED = 1, 2, 130
INTERRUPTED = "interrupted; nothing is lost, and the same command carries on"

_GRACE_SECONDS = 3
_SHOW_CURSOR = "\x1b[?25h"


def leave(code: int, message: str) -> NoReturn:
    try:
        print("\n".join(map(printable, message.split("\n"))), file=sys.stderr, flush=True)
    except OSError:
        discard_output(sys.stderr)
    sys.exit(code)


def printable(line: str) -> str:
    """Text from a mission or a game cannot steer the terminal."""
    return "".join(character if character.isprintable() else " " for character in line)


def discard_output(stream: TextIO) -> None:
    """Nobody reads this stream any more. Python flushes it on the way out, which must not fail."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def exit_on_signals() -> AbstractContextManager[None]:
    """Every file is safe against a kill, and an exception raised inside an import can be swallowed. So just leave."""
    return _on_signals(_exit_at_once)


@contextmanager
def cancel_on_signals(clock: Clock) -> Iterator[None]:
    """Stop between frames, so that the summary is written. A goal that lets no frame pass gets a few seconds."""
    last_resort = threading.Timer(_GRACE_SECONDS, _exit_at_once)
    first = threading.Lock()

    def cancel() -> None:
        clock.cancel()
        if first.acquire(blocking=False):
            last_resort.start()

    try:
        with _on_signals(cancel):
            yield
    finally:
        last_resort.cancel()


@contextmanager
def _on_signals(handler: Callable[[], None]) -> Iterator[None]:
    previous = {number: signal.signal(number, lambda *_: handler()) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield
    finally:
        for number, old in previous.items():
            signal.signal(number, old)


def _exit_at_once() -> None:
    with suppress(OSError):
        if os.isatty(1):
            os.write(1, f"{_SHOW_CURSOR}\n".encode())
        os.write(2, f"{INTERRUPTED}\n".encode())
    os._exit(EXIT_INTERRUPTED)

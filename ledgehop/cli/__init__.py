"""The `ledgehop` command: one module a subcommand."""

import atexit
import gc
import io
import os
import sys

from ledgehop.cli.exits import EXIT_BAD_INPUT, EXIT_FAILED, EXIT_INTERRUPTED, INTERRUPTED, exit_on_signals, leave
from ledgehop.core.errors import BadInput, Cancelled, GoalFailed

__all__ = ["main"]


def main(arguments: list[str] | None = None) -> None:
    """Exits with 0 when done, 1 if a goal failed, 2 on bad input and 130 when interrupted."""
    arguments = sys.argv[1:] if arguments is None else arguments
    with exit_on_signals():
        _tune_process()
        from ledgehop.cli.app import build_app  # only now, so that Ctrl-C during the imports is handled

        try:
            build_app(arguments)(arguments, prog_name="ledgehop")
        except (BadInput, OSError) as error:
            leave(EXIT_BAD_INPUT, f"error: {error}")
        except GoalFailed as failure:
            leave(EXIT_FAILED, f"failed: {failure}")
        except Cancelled:
            leave(EXIT_INTERRUPTED, INTERRUPTED)


def _tune_process() -> None:
    if sys.stdout is None:  # started with its output closed
        sys.stdout = io.StringIO()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # names have accents, and not every terminal does
            stream.reconfigure(errors="replace")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # PyBoy imports NumPy, whose idle threads spin
    sys.modules.setdefault("sdl2", None)  # type: ignore[arg-type]  # PyBoy does without, and starts 0.3 s sooner
    # Nearly all objects live as long as the process, so looking for garbage among them is wasted.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)

"""The `ledgehop` command: one module a subcommand."""

import io
import os
import sys

from ledgehop.cli.exits import EXIT_BAD_INPUT, EXIT_FAILED, EXIT_INTERRUPTED, INTERRUPTED, exit_on_signals, leave
from ledgehop.core.errors import BadInput, Cancelled, GoalFailed, Halted, RuleBroken

__all__ = ["main"]


def main(arguments: list[str] | None = None) -> None:
    """Exits with 0 when done, 1 if a goal or a rule failed, 2 on bad input and 130 when interrupted."""
    arguments = sys.argv[1:] if arguments is None else arguments
    with exit_on_signals():
        _prepare_process(prints_json="--json" in arguments)
        # Only now, so that Ctrl-C while the libraries load prints one line and no traceback.
        from ledgehop.cli.app import build_app

        try:
            build_app(arguments)(arguments, prog_name="ledgehop")
        except (BadInput, OSError) as error:
            leave(EXIT_BAD_INPUT, f"error: {error}")
        except (GoalFailed, RuleBroken, Halted) as failure:
            leave(EXIT_FAILED, f"failed: {failure}")
        except Cancelled:
            leave(EXIT_INTERRUPTED, INTERRUPTED)


def _prepare_process(*, prints_json: bool) -> None:
    if sys.stdout is None:  # started with its output closed
        sys.stdout = io.StringIO()
    if sys.stderr is None:
        sys.stderr = io.StringIO()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # names have accents, and not every terminal does
            stream.reconfigure(errors="replace")
    if prints_json and isinstance(sys.stdout, io.TextIOWrapper):  # Windows would write a pipe in its code page
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # PyBoy imports NumPy, whose idle threads spin
    # PyBoy does without SDL2 if it cannot import it, and that saves the memory of a window that is never opened.
    sys.modules.setdefault("sdl2", None)  # type: ignore[arg-type]

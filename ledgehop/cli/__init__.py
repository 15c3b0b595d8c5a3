"""The `ledgehop` command: one module a subcommand."""

import io
import sys

import typer

from ledgehop.cli import play
from ledgehop.core.errors import BadInput, Cancelled, GoalFailed

__all__ = ["main"]

EXIT_FAILED, EXIT_BAD_INPUT, EXIT_INTERRUPTED = 1, 2, 130

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
app.command()(play.play)


@app.callback()
def _ledgehop() -> None:
    """Plays Pokémon unattended, from a list of goals."""


def main(arguments: list[str] | None = None) -> None:
    """Exits with 0 when done, 1 if a goal failed, 2 on bad input and 130 when interrupted."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # names have accents, and not every terminal does
            stream.reconfigure(errors="replace")
    try:
        app(arguments, prog_name="ledgehop")
    except (BadInput, OSError) as error:
        _exit(EXIT_BAD_INPUT, f"error: {error}")
    except GoalFailed as failure:
        _exit(EXIT_FAILED, f"failed: {failure}")
    except Cancelled:
        _exit(EXIT_INTERRUPTED, "interrupted; the same command resumes from the last checkpoint")


def _exit(code: int, message: str) -> None:
    print(message, file=sys.stderr)
    sys.exit(code)

"""`ledgehop report`."""

from typing import Annotated

import typer

from ledgehop.cli.exits import printable
from ledgehop.cli.options import Run, RunCartridge
from ledgehop.watch.history import History
from ledgehop.watch.report import write_report


def report(
    run: Run,
    cartridge: RunCartridge = None,
    replay: Annotated[
        bool, typer.Option("--replay", help="Play the log again, to draw the steps that a person took too.")
    ] = False,
) -> None:
    """Write report.html in a run folder: splits, time, route, levels, losses and retries."""
    history = History(run)
    path = write_report(history, cartridge, replay=replay)
    print(*map(printable, [*history.notes, f"Wrote {path}"]), sep="\n")

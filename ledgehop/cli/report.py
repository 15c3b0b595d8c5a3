"""`ledgehop report`."""

from pathlib import Path
from typing import Annotated

import typer

from ledgehop.cli.exits import printable
from ledgehop.cli.options import Run, RunCartridge
from ledgehop.core.user_files import expanded
from ledgehop.lab.bench import stored_results
from ledgehop.watch.history import History
from ledgehop.watch.report import write_report
from ledgehop.watch.report.comparison import SplitComparison
from ledgehop.watch.report.livesplit import write_livesplit
from ledgehop.watch.report.rivals import Rival
from ledgehop.watch.report.split_times import SplitTimes


def report(
    run: Run,
    cartridge: RunCartridge = None,
    replay: Annotated[
        bool, typer.Option("--replay", help="Play the log again, to draw the steps that a person took too.")
    ] = False,
    against: Annotated[
        Path | None, typer.Option(metavar="RUN|BATCH", help="Compare the splits with this run's, or this batch's.")
    ] = None,
    splits: Annotated[Path | None, typer.Option(metavar="FILE.lss", help="Write the splits for LiveSplit.")] = None,
) -> None:
    """Write report.html in a run folder: splits, time, route, levels, losses and retries."""
    history = History(run)
    times, rival, comparison = SplitTimes.of(history), None, None
    if against is not None:
        rival = _rival(expanded(against))
        rival.require_common_mission(times)
        comparison = SplitComparison.of(times, rival)
        _show(comparison)
    if splits is not None:
        write_livesplit(splits := expanded(splits), times, rival)
        _say(f"Wrote {splits}")
    path = write_report(history, cartridge, replay=replay, comparison=comparison)
    _say(*history.notes, f"Wrote {path}")


def _rival(folder: Path) -> Rival:
    if (results := stored_results(folder)) is None:
        return Rival.run(folder)
    return Rival.batch(folder, [run for run, result in results.items() if result and result.done], len(results))


def _show(comparison: SplitComparison) -> None:
    from ledgehop.lab.tally import columns  # only now, since its SciPy takes a second to load

    _say(comparison.title, *map(str.rstrip, columns(comparison.table())), *comparison.notes, "")


def _say(*lines: str) -> None:
    print(*map(printable, lines), sep="\n")

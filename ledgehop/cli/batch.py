"""`ledgehop batch`."""

from contextlib import closing
from typing import Annotated

import typer

from ledgehop.cli import benches
from ledgehop.cli.batch_notices import BatchNotices
from ledgehop.cli.exits import EXIT_FAILED
from ledgehop.cli.options import Notify
from ledgehop.lab.jobs import PATIENCE_SECONDS, Job, Result
from ledgehop.lab.tally import Tally, as_csv


@benches.passing_on
def batch(
    arguments: Annotated[
        list[str] | None,
        typer.Argument(
            help="As for `play`: a cartridge, --until, --mission, --challenge and so on. Or `do …`, or `agent …`."
        ),
    ] = None,
    seeds: benches.Seeds = 10,
    first_seed: benches.FirstSeed = 0,
    jobs: benches.Jobs = None,
    scheduler: benches.Scheduler = None,
    out: benches.Out = None,
    referee: benches.Referee = None,
    patience: benches.Patience = PATIENCE_SECONDS,
    fresh: benches.Fresh = False,
    notify: Notify = None,
    json: benches.Json = False,
    csv: benches.Csv = False,
) -> None:
    """Play many seeds, and sum them up. The same command resumes."""
    benches.require_one_format(json, csv)
    command = benches.command_line(arguments or [])
    notices = BatchNotices(notify)

    def tell(job: Job, result: Result, ended: int, total: int) -> None:
        benches.show_run(job, result, ended, total)
        notices.run_ended(job, result)

    with (
        closing(notices),
        benches.open_bench(
            "batch",
            command,
            out=out,
            fresh=fresh,
            jobs=jobs,
            scheduler=scheduler,
            patience=patience,
            referee=referee,
            tell=tell,
        ) as bench,
    ):
        queue = [bench.job(command, first_seed + number) for number in range(seeds)]
        tally = Tally.of(command, runs := bench.play(queue))
        notices.batch_ended(tally, queue[-1].folder)
        benches.publish(bench.folder, tally, as_csv({"": runs}), tally.table(), json=json, csv=csv)
    if tally.finished < tally.total:
        raise typer.Exit(EXIT_FAILED)

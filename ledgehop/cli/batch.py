"""`ledgehop batch`."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from ledgehop.cli import benches
from ledgehop.cli.batch_games import BatchGame, games_of
from ledgehop.cli.batch_notices import BatchNotices
from ledgehop.cli.batch_page import BatchFollower, open_board
from ledgehop.cli.exits import EXIT_FAILED
from ledgehop.cli.options import Notify
from ledgehop.cli.viewing import NO_VIEWER, Listen, Viewer, WatchPort, WatchToken, has_desktop, watching_option
from ledgehop.lab.crews import core_count
from ledgehop.lab.jobs import PATIENCE_SECONDS, Job, Result
from ledgehop.lab.tally import GameTallies, Tally, as_csv
from ledgehop.watch import ViewerSettings


@benches.passing_on
def batch(
    arguments: Annotated[
        list[str] | None,
        typer.Argument(
            help="As for `play`: cartridges, --until, --mission, --challenge and so on. Or `do …`, or `agent …`."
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
    watch: Annotated[bool, watching_option("--watch", help="Show all the runs on one web page.")] = False,
    watch_port: WatchPort = None,
    watch_token: WatchToken = None,
    listen: Listen = ViewerSettings.listen,
    wait: Annotated[bool, watching_option("--wait", help="Begin only when the page is open.")] = False,
) -> None:
    """Play many seeds, of one game or of several side by side, and sum them up. The same command resumes."""
    benches.require_one_format(json, csv)
    watch, words = watch or watch_port is not None, arguments or []
    if not watch:  # then they can only be meant for the runs' own --vnc
        words = [*words, *["--wait"] * wait, *["--listen", listen] * (listen != ViewerSettings.listen)]
    games = games_of(benches.command_line(words))
    page = ViewerSettings(
        page_port=watch_port or 0, token=watch_token, listen=listen, wait=wait, open_browser=has_desktop()
    )
    viewer, notices = Viewer(page) if watch else NO_VIEWER, BatchNotices(notify)
    if jobs is None and scheduler is None:
        jobs = max(core_count(), len(games))

    def tell(job: Job, result: Result, ended: int, total: int) -> None:
        benches.show_run(job, result, ended, total)
        notices.run_ended(job, result)

    with (
        closing(notices),
        open_board(viewer, games, seeds) as board,
        benches.open_bench(
            "batch",
            [word for game in sorted(games) for word in game.command],  # in any order, they are the same batch
            out=out,
            fresh=fresh,
            jobs=jobs,
            scheduler=scheduler,
            patience=patience,
            referee=referee,
            tell=tell,
            follower=(follower := BatchFollower(board)),
        ) as bench,
        viewer.showing(board, benches.note),
    ):
        queue = [
            bench.job(game.command, first_seed + number, game.name, label=game.name and game.label)
            for number in range(seeds)
            for game in games
        ]
        runs = bench.play(queue if scheduler else [follower.watched(job) for job in queue])
        tallies = [Tally.of(game.command, runs[at :: len(games)]) for at, game in enumerate(games)]
        notices.batch_ended({game.label: tally for game, tally in zip(games, tallies, strict=True)}, queue[-1].folder)
        _publish(bench.folder, games, tallies, json=json, csv=csv)
    if not all(run.done for run in runs):
        raise typer.Exit(EXIT_FAILED)


def _publish(folder: Path, games: list[BatchGame], tallies: list[Tally], *, json: bool, csv: bool) -> None:
    by_name = {game.name: tally for game, tally in zip(games, tallies, strict=True)}
    rows = as_csv({name: tally.runs for name, tally in by_name.items()}, "game")
    if len(games) == 1:
        benches.publish(folder, tallies[0], rows, tallies[0].table(), json=json, csv=csv)
    else:
        whole = GameTallies(games=by_name)
        benches.publish(folder, whole, rows, whole.table({game.name: game.label for game in games}), json=json, csv=csv)

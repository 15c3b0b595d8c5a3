"""Puts a report together."""

import os
from contextlib import closing
from dataclasses import asdict
from pathlib import Path

from ledgehop.cartridge import Cartridge
from ledgehop.core.clock import FRAMES_PER_SECOND
from ledgehop.core.errors import BadInput
from ledgehop.core.maps import Atlas
from ledgehop.core.names import title
from ledgehop.runner.files import write_atomically
from ledgehop.watch.documents import assemble
from ledgehop.watch.findings import Loops, RepeatedFailures
from ledgehop.watch.history import History
from ledgehop.watch.pokedex_tally import PokedexTally
from ledgehop.watch.replaying import open_replay
from ledgehop.watch.report.comparison import SplitComparison
from ledgehop.watch.report.replayed_steps import replayed_steps
from ledgehop.watch.report.sections import MOST_LISTED, Finds, Incidents, Levels, Losses, Route, Splits
from ledgehop.watch.scores import run_score, score_tables


def write_report(
    run: History | str | os.PathLike[str],
    cartridge: str | os.PathLike[str] | None = None,
    *,
    replay: bool = False,
    comparison: SplitComparison | None = None,
) -> Path:
    """Write `report.html` in a run folder. With `replay`, the route is drawn by playing the log again."""
    history = run if isinstance(run, History) else History(run)
    dump = _cartridge(history, cartridge, needed=replay)
    atlas = None if dump is None else _atlas(dump)
    return write_report_over(history, atlas, replay_on=dump if replay else None, comparison=comparison)


def write_report_over(
    history: History,
    atlas: Atlas | None,
    *,
    replay_on: Cartridge | None = None,
    comparison: SplitComparison | None = None,
) -> Path:
    """With the route drawn over the maps of an atlas that is at hand."""
    splits, levels, route, losses, finds = Splits(history), Levels(), Route(atlas), Losses(), Finds()
    incidents, failures, loops, battles = Incidents(history.folder), RepeatedFailures(), Loops(), 0
    sections = [each.add for each in (splits, levels, route, losses, finds, incidents, failures, loops)]
    pokedex = PokedexTally()
    for moment in history.trace:
        if moment.kind == "pokedex":
            pokedex.note(moment.event, undone=moment.undone)
        battles += moment.kind == "battle" and not moment.undone
        for add in sections:
            add(moment)
    if replay_on is not None:
        _draw_replay(history, replay_on, route)
    if max(losses.count, incidents.count) > MOST_LISTED:
        history.notes.append(f"Only the last {MOST_LISTED} losses and retries are listed.")
    data = {
        "version": 1,
        "rate": FRAMES_PER_SECOND,
        "run": _overview(history, battles),
        "spent": splits.spent,
        "splits": splits.rows(),
        "comparison": None if comparison is None else asdict(comparison),
        "levels": levels.rows(),
        "pokedex": pokedex.grid(),
        "score": {"challenges": history.header.challenges, "tables": score_tables(*run_score(history.folder))},
        "finds": finds.rows(),
        "maps": route.rows(),
        "losses": losses.rows(),
        "incidents": incidents.rows(),
        "repeats": [asdict(each) for each in failures.found()[:MOST_LISTED]],
        "loops": [asdict(each) for each in loops.longest()],
        "notes": history.notes,
    }
    path = history.folder / "report.html"
    write_atomically(path, assemble("report", data).encode())
    return path


def _cartridge(history: History, given: str | os.PathLike[str] | None, *, needed: bool) -> Cartridge | None:
    try:
        return history.cartridge(given)
    except BadInput:
        if needed or given is not None:
            raise
        history.notes.append(
            "The cartridge was not found, so the route has no maps under it. Name it with --cartridge."
        )
        return None


def _atlas(cartridge: Cartridge) -> Atlas:
    game = cartridge.boot()
    with closing(game.clock.emulator):
        return game.atlas


def _draw_replay(history: History, cartridge: Cartridge, route: Route) -> None:
    route.forget_steps()
    with open_replay(history, cartridge) as again:
        for step in replayed_steps(history, again):
            route.add(step)
    if again.difference is not None:
        history.notes.append(f"The input log strays from the run by frame {again.difference.frame:,}.")
    history.notes.append("The steps were seen in a replay of the input log.")


def _overview(history: History, battles: int) -> dict[str, object]:
    header, summary, kinds = history.header, history.summary, history.trace.kinds
    return {
        "game": title(header.game),
        "seed": str(header.seed),
        "starter": header.starter,
        "emulator": header.emulator,
        "outcome": summary.outcome if summary else "unfinished",
        "message": summary.message if summary else None,
        "frames": history.frames,
        "badges": summary.badges if summary else None,
        "battles": summary.battles if summary else battles,
        "blackouts": summary.blackouts if summary else kinds["blackout"],
        "retries": summary.retries if summary else kinds["attempt_failed"],
        "reloads": summary.reloads if summary else kinds["reload"],
    }

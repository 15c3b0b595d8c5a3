"""Puts a report together."""

import os
from collections import Counter
from contextlib import closing
from dataclasses import asdict
from pathlib import Path

from ledgehop.cartridge import Cartridge
from ledgehop.core.clock import FRAMES_PER_SECOND
from ledgehop.core.errors import BadInput
from ledgehop.core.maps import Atlas
from ledgehop.core.names import title
from ledgehop.runner.files import write_atomically
from ledgehop.watch import findings
from ledgehop.watch.documents import assemble
from ledgehop.watch.history import History, Moment
from ledgehop.watch.replaying import open_replay
from ledgehop.watch.report import sections
from ledgehop.watch.report.replayed_steps import replayed_steps

_LOOPS_SHOWN = 10


def write_report(
    run: History | str | os.PathLike[str], cartridge: str | os.PathLike[str] | None = None, *, replay: bool = False
) -> Path:
    """Write `report.html` in a run folder. With `replay`, the route is drawn by playing the log again."""
    history = run if isinstance(run, History) else History(run)
    dump = _cartridge(history, cartridge, needed=replay)
    walks = _steps_in_replay(history, dump) if replay and dump is not None else history.kept
    spent = sections.spent_by_goal(history)
    losses, incidents = sections.losses(history), sections.incidents(history)
    if max(len(losses), len(incidents)) > sections.MOST_LISTED:
        history.notes.append(f"Only the last {sections.MOST_LISTED} losses and retries are listed.")
    data = {
        "version": 1,
        "rate": FRAMES_PER_SECOND,
        "run": _overview(history),
        "spent": sum(spent.values(), Counter()),
        "splits": sections.splits(history, spent),
        "levels": sections.levels(history),
        "maps": sections.route(history, walks, None if dump is None else _atlas(dump)),
        "losses": losses[-sections.MOST_LISTED :],
        "incidents": incidents[-sections.MOST_LISTED :],
        "repeats": [asdict(each) for each in findings.repeated_failures(history.moments)],
        "loops": [asdict(each) for each in findings.loops(history.moments)[:_LOOPS_SHOWN]],
        "notes": history.notes,
    }
    path = history.folder / "report.html"
    write_atomically(path, assemble("report", data).html.encode())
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


def _steps_in_replay(history: History, cartridge: Cartridge) -> list[Moment]:
    with open_replay(history, cartridge) as again:
        steps = list(replayed_steps(history, again))
    if again.difference is not None:
        history.notes.append(f"The input log strays from the run by frame {again.difference.frame:,}.")
    history.notes.append("The steps were seen in a replay of the input log.")
    return steps


def _overview(history: History) -> dict[str, object]:
    header, summary = history.header, history.summary
    kept, all_kinds = (Counter(moment.kind for moment in moments) for moments in (history.kept, history.moments))
    return {
        "game": title(header.game),
        "seed": str(header.seed),
        "starter": header.starter,
        "emulator": header.emulator,
        "outcome": summary.outcome if summary else "unfinished",
        "message": summary.message if summary else None,
        "frames": history.frames,
        "badges": summary.badges if summary else None,
        "battles": summary.battles if summary else kept["battle"],
        "blackouts": summary.blackouts if summary else all_kinds["blackout"],
        "retries": summary.retries if summary else all_kinds["attempt_failed"],
        "reloads": summary.reloads if summary else all_kinds["reload"],
    }

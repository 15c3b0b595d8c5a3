"""Puts a report together."""

import os
from collections import Counter
from collections.abc import Sequence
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
from ledgehop.watch.replaying import open_replay, read_holds
from ledgehop.watch.report import sections
from ledgehop.watch.report.details import estimated, replayed

_SHORT_RUN_FRAMES = 80_000
"""Replayed in a few seconds."""
_LOOPS_SHOWN = 10


def write_report(
    run: History | str | os.PathLike[str], cartridge: str | os.PathLike[str] | None = None, *, replay: bool = False
) -> Path:
    """Write `report.html` in a run folder. With `replay`, what the trace lacks is seen by playing the log again."""
    history = run if isinstance(run, History) else History(run)
    dump = _cartridge(history, cartridge, needed=replay)
    details = _details(history, dump, replay=replay)
    spent = sections.spent_by_goal(details)
    losses, incidents = sections.losses(history), sections.incidents(history, details)
    if max(len(losses), len(incidents)) > sections.MOST_LISTED:
        history.notes.append(f"Only the last {sections.MOST_LISTED} losses and retries are listed.")
    data = {
        "version": 1,
        "rate": FRAMES_PER_SECOND,
        "run": _overview(history),
        "spent": sum(spent.values(), Counter()),
        "splits": sections.splits(history, spent),
        "levels": sections.levels(details),
        "maps": sections.route(history, details, None if dump is None else _atlas(dump)),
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


def _details(history: History, cartridge: Cartridge | None, *, replay: bool) -> Sequence[Moment]:
    traced = not history.frames or any(moment.kind in ("spent", "enter", "ended") for moment in history.moments)
    if traced and not replay:
        return history.kept
    try:
        if cartridge is not None and (replay or history.frames <= _SHORT_RUN_FRAMES):
            with open_replay(history, cartridge) as again:
                details = list(replayed(history, again))
            if again.difference is not None:
                history.notes.append(f"The input log strays from the run by frame {again.difference.frame:,}.")
            history.notes.append("The steps, levels and activities were seen in a replay of the input log.")
            return details
        details = list(estimated(history, read_holds(history)))
    except BadInput as error:
        if replay:
            raise
        history.notes.append(f"The trace has no steps, levels or activities, and {error}.")
        return []
    history.notes.append(
        "This trace has no steps, levels or activities. Levels and activities are estimated, with dialogue among "
        "the menus, and maps are shown without the route. --replay plays the log again to see them all."
    )
    return details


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

"""What is worth a notice, and its words."""

from contextlib import suppress
from pathlib import Path

from ledgehop.core.errors import BadInput
from ledgehop.core.names import title
from ledgehop.core.user_files import read_model
from ledgehop.runner.files import RunHeader, Summary
from ledgehop.runner.folder import RunFolder, read_header
from ledgehop.runner.recorder import photograph
from ledgehop.tools.dialogue.context import Event, MissionContext
from ledgehop.watch.notices.notifier import Notice, Notifier
from ledgehop.watch.wording import describe

__all__ = ["find_notice", "notify_of_run"]


def notify_of_run(ctx: MissionContext, notifier: Notifier) -> None:
    """From now until the run's summary is written. Whoever interrupts a run needs no notice of that."""
    assert isinstance(ctx.checkpoints, RunFolder)
    folder, failed_on = ctx.checkpoints.path, ""
    header = read_header(folder)

    def follow(event: Event) -> None:
        nonlocal failed_on
        if event["event"] == "found":
            notifier.send(find_notice(header, event, photograph(ctx.game)))
        elif event["event"] == "goal_failed":  # the game is played on from here, to save it
            failed_on = photograph(ctx.game)
        elif event["event"] == "goal_started":
            failed_on = ""
        elif event["event"] == "ended" and (notice := _ending(header, folder, failed_on or photograph(ctx.game))):
            notifier.send(notice)

    ctx.sinks.append(follow)


def find_notice(header: RunHeader, found: Event, png: str) -> Notice:
    return Notice("success", f"{_name(header)}: found {found.get('species')}", f"Found {describe(found)}.", png)


def _ending(header: RunHeader, folder: Path, png: str) -> Notice | None:
    with suppress(BadInput):
        summary = read_model(folder / "summary.json", Summary)
        facts = f"{summary.game_time} of game time. Badges: {len(summary.badges)}."
        facts += f" Challenges: {', '.join(header.challenges)}." * bool(header.challenges)
        if summary.outcome == "done":
            return Notice("success", f"{_name(header)}: done", f"Done in {facts}", png)
        if summary.outcome == "failed":
            return Notice("failure", f"{_name(header)}: failed", f"Failed after {facts}\n{summary.message}", png)
    return None


def _name(header: RunHeader) -> str:
    return f"ledgehop, {title(header.game)}, seed {header.seed}"

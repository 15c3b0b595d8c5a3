"""`ledgehop replay`."""

from pathlib import Path
from typing import Annotated

import typer

from ledgehop.cli.exits import EXIT_FAILED, leave, printable
from ledgehop.cli.options import Run, RunCartridge
from ledgehop.core.clock import game_time
from ledgehop.core.errors import BadInput
from ledgehop.runner.files import write_atomically, write_png, writing
from ledgehop.runner.report import describe
from ledgehop.watch.clips import Clip
from ledgehop.watch.history import History, parse_frame, planners_of
from ledgehop.watch.replaying import Replay, open_replay

_GOALS_SHOWN = 8


def replay(
    run: Run,
    cartridge: RunCartridge = None,
    end: Annotated[
        str | None,
        typer.Option("--to", "--frame", metavar="WHEN", help="Stop at this frame, or game time such as 1:02:03."),
    ] = None,
    goal: Annotated[
        str | None, typer.Option(metavar="NAME", help="Stop where this goal or mission begins. With --clip, film it.")
    ] = None,
    clip: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a .gif, .mp4 or .webm.")] = None,
    start: Annotated[str | None, typer.Option("--from", metavar="WHEN", help="Where the clip begins.")] = None,
    speed: Annotated[float, typer.Option(metavar="N", help="The clip's, in times real time.")] = 1,
    scale: Annotated[int, typer.Option(metavar="N", min=1, max=8, help="Enlarge the clip.")] = 2,
    quick: Annotated[
        bool, typer.Option("--quick", help="Begin at the last checkpoint on the way, not at power-on.")
    ] = False,
) -> None:
    """Play a run's input log again, and say whether it ends in the recorded game."""
    if goal is not None and (start is not None or end is not None):
        raise BadInput("--goal picks the frames, so it does not go with --from or --to")
    if start is not None and clip is None:
        raise BadInput("--from needs --clip FILE")
    first, last = 0 if start is None else parse_frame(start), None if end is None else parse_frame(end)
    history = History(run)
    if goal is not None:
        first, last = _frames_of(history, goal)
        last = first if clip is None else last

    with open_replay(history, history.cartridge(cartridge)) as again:
        if max(first, last or 0) > again.length:
            raise BadInput(f"the input log ends at {_when(again.length)}, before frame {max(first, last or 0):,}")
        stop = again.length if last is None else last
        film = None if clip is None else Clip(clip, first, stop, speed, scale)
        if quick:
            again.skip_towards(stop if film is None else first)
        if film is not None:
            film.film(again)
            print(printable(f"Wrote {clip}: {film.seconds:.1f} seconds, from {_when(first)} to {_when(stop)}."))
        elif last is not None:
            again.play_to(stop)
            _leave_state(history.folder / "replay", again)
        if last is None:
            again.finish()
        _give_verdict(again, whole=last is None)


def _frames_of(history: History, words: str) -> tuple[int, int]:
    """Of one goal with its sub-goals, or of a whole mission."""
    named = history.goals_named(words)
    found = [each for each in history.stretches if each.goal in named]
    if not found:
        raise BadInput(f"{named[0]} was taken back, so the input log does not have it")
    mission = [each for each in history.stretches if each.goal.partition("/")[0] == found[0].goal.partition("/")[0]]
    outermost = [key for key in named if set(named).isdisjoint(planners_of(key))]
    goals = [key for key in outermost if any(key in (each.goal, *planners_of(each.goal)) for each in found)]
    if len(goals) > 1 and found != mission:
        shown = [f"  {key}" for key in goals[:_GOALS_SHOWN]] + ["  …"] * (len(goals) > _GOALS_SHOWN)
        raise BadInput("\n".join([f"{words!r} names {len(goals)} goals; give one of them:", *shown]))
    return found[0].start, found[-1].end


def _leave_state(folder: Path, again: Replay) -> None:
    emulator, state = again.game.clock.emulator, folder / f"{again.frame}.state"
    with writing(folder):
        folder.mkdir(exist_ok=True)
    write_png(state.with_suffix(".png"), emulator.screenshot())
    write_atomically(state, emulator.save_state())
    print(printable(f"Stopped at {_when(again.frame)}: {describe(again.game)}."))
    print(printable(f"The state is in {state}, and the screen beside it."))


def _give_verdict(again: Replay, *, whole: bool) -> None:
    if (difference := again.difference) is not None:
        sound = f" It last matched at {_when(again.compared_to)}." if again.compared_to else ""
        message = f"The replay does not end in the recorded game: at {_when(difference.frame)}, {difference.what}."
        leave(EXIT_FAILED, message + sound)
    if not whole:
        if again.compared_to:
            print(f"It matches the run's checkpoints up to {_when(again.compared_to)}.")
    elif again.compared_to == again.length:
        print(printable(f"The replay ends in the recorded game, at {_when(again.length)}: {describe(again.game)}."))
    else:
        print(f"The replay matches the run up to {_when(again.compared_to)}.")
        print(f"The log goes on to {_when(again.length)}, and the run kept nothing of that game to compare.")


def _when(frame: int) -> str:
    return f"frame {frame:,} ({game_time(frame)})"

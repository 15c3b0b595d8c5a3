"""Runs that play in a thread while a test watches them, and run folders to explain."""

import json
import threading
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass

import pytest

from ledgehop.cli import main
from ledgehop.core.errors import Cancelled, GoalFailed, Stuck
from ledgehop.core.maps import Direction
from ledgehop.goals import FetchParcelGoal, Goal, NavigateGoal, PlannerGoal
from ledgehop.missions import storyline
from ledgehop.runner import open_run, run_mission
from ledgehop.runner.memory_checkpoints import MemoryCheckpoints
from ledgehop.tools import settle
from ledgehop.watch import Viewer, ViewerSettings

MARKUP = "<img src=x onerror=alert(1)>"


def until(check, seconds=60, *, pause=0.01):
    """The limit only keeps a failing test from hanging."""
    end = time.monotonic() + seconds
    while not (found := check()):
        assert time.monotonic() < end, "waited in vain"
        time.sleep(pause)
    return found


def socket_url(page_url):
    return page_url.replace("/?", "/live?")


class KeepingInputs(MemoryCheckpoints):
    def __init__(self, ctx):
        self.holds = []
        super().__init__(ctx)

    def checkpoint(self, ctx):
        self.holds += ctx.game.clock.take_holds()
        super().checkpoint(ctx)


class Watched:
    def __init__(self, ctx, viewer, missions):
        self.ctx, self.viewer, self.clock = ctx, viewer, ctx.game.clock
        self.events, self.error = [], None
        self.presses = []
        ctx.checkpoints = ctx.checkpoints or KeepingInputs(ctx)
        ctx.sinks.append(self.events.append)
        self.clock.press_listeners.append(self.presses.append)
        self.thread = threading.Thread(target=self._play, args=[missions], daemon=True)

    def _play(self, missions):
        try:
            with suppress(Cancelled), self.viewer.attached(self.ctx, missions):
                for name, goals in missions.items():
                    run_mission(goals, self.ctx, name)
        except BaseException as error:
            self.error = error

    def kinds(self):
        return [event["event"] for event in list(self.events)]

    def finish(self):
        until(lambda: not self.thread.is_alive())
        assert self.error is None

    def advances(self, frames):
        goal = self.clock.frame + frames
        return until(lambda: self.clock.frame >= goal)


@contextmanager
def watched(ctx, missions, **settings):
    with Viewer(ViewerSettings(**settings)) as viewer:
        run = Watched(ctx, viewer, missions)
        run.thread.start()
        try:
            yield run
        finally:
            run.clock.cancel()
            run.finish()


@dataclass
class Stand(Goal):
    """Lasts until the test ends it."""

    frame_budget = 10**9
    over = False

    def run(self, ctx):
        while not self.over:
            ctx.game.idle(10)


@dataclass
class Pace(Goal):
    """Paces, stands about on its first attempt, and fails."""

    max_retries = 2
    standing: int = 0

    def run(self, ctx):
        for way in [Direction.DOWN, Direction.UP] * 6:
            ctx.game.walk([way])
            settle(ctx)
        for _ in range(0, self.standing * (ctx.progress.attempt == 0), 600):
            ctx.game.idle(600)
        raise Stuck(f"the door </script>{MARKUP} stays shut after {ctx.progress.attempt} knocks")


@dataclass
class Rounds(PlannerGoal):
    """Has two sub-goals."""

    def next_goal(self, ctx):
        played = sum("Rounds() »" in key for key in ctx.progress.done)
        return [NavigateGoal("Route 1"), FetchParcelGoal(), None][played]


def play_into(folder, cartridge, until="start_game", then=(), name=MARKUP):
    with suppress(GoalFailed), open_run(cartridge, folder) as ctx:
        for mission in storyline(cartridge.game, until):
            run_mission(mission.goals, ctx, mission.name)
        run_mission(then, ctx, name)
    return folder


def events_of(folder, kind=None):
    events = map(json.loads, (folder / "trace.jsonl").read_bytes().splitlines())
    return [event for event in events if kind in (None, event["event"])]


def command(capsys, *arguments):
    with pytest.raises(SystemExit) as ended:
        main(list(map(str, arguments)))
    return ended.value.code, *capsys.readouterr()

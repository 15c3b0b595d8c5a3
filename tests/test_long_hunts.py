"""A long hunt leaves a small folder, and shows its figures. Its encounters are made up, and no frame is emulated."""

import json
import sys
from dataclasses import dataclass

import pytest
from watching import MARKUP, events_of

from ledgehop.cli.progress import show_progress
from ledgehop.core.errors import Cancelled, GoalFailed, Impossible
from ledgehop.goals import Goal
from ledgehop.missions import storyline
from ledgehop.runner import open_run, run_mission
from ledgehop.runner.folder import checkpoint_paths
from ledgehop.runner.hunts import HuntTally
from ledgehop.watch.live.broadcast import Broadcast
from ledgehop.watch.report import write_report


@dataclass
class MadeUpHunt(Goal):
    frame_budget = 10**12
    length: int
    presses: int = 10
    frames: int = 1200
    period: int = 300
    stop_at = None

    def run(self, ctx):
        clock, progress = ctx.game.clock, ctx.progress
        [met] = progress.remembered.get("met", [0])
        ctx.note("hunt", target=MARKUP, encounters=met, odds=8192.0)
        for progress.encounters in range(met + 1, self.length + 1):
            for _ in range(self.presses):
                clock.play(3, ("a",))
                clock.tick(self.frames // self.presses - 3)
            assert len(clock._holds) < 2100
            if progress.encounters == self.stop_at:
                raise Cancelled("interrupted")
            if progress.encounters % self.period == 0:
                progress.remembered["met"] = [progress.encounters]
                ctx.note("hunt", target=MARKUP, encounters=progress.encounters, odds=8192.0)
                ctx.checkpoints.checkpoint(ctx)
        ctx.note("found", species="Nibbet", level=3, shiny=True, ivs=[1] * 6, encounters=self.length)
        progress.encounters = None


def hunt(cartridge, folder, goal, stop_at=None):
    """Returns what the live page is told of it at the end."""
    goal.stop_at = stop_at
    with open_run(cartridge, folder) as ctx, show_progress(ctx, 1):
        ctx.game.clock.emulator.run = ctx.game.idle = lambda *_: None
        run_mission([goal], ctx, "hunt")
        return Broadcast(ctx, {}).parts["score"]


def test_a_long_hunt_stays_small_and_resumes_to_the_same_log(practice, tmp_path, capsys):
    whole, broken, goal = tmp_path / "whole", tmp_path / "broken", MadeUpHunt(1900)
    hunt(practice, whole, goal)
    figures = "1,900 encounters, 179 a game hour; odds 1 in 8,192, 21% by now"
    output = capsys.readouterr().out
    assert (figures in output, output.count("  hunt  "), "found    shiny Nibbet L3" in output) == (True, 1, True)
    assert [path.stem for path in checkpoint_paths(whole)] == ["0000", "0004", "0005", "0006", "0007"]
    assert (len(events_of(whole)) < 40, events_of(whole, "stall")) == (True, [])

    with pytest.raises(Cancelled):
        hunt(practice, broken, goal, stop_at=1450)
    assert json.loads((broken / "summary.json").read_bytes())["hunts"][0]["encounters"] == 1450
    [table] = hunt(practice, broken, goal)["tables"]
    assert table["rows"] == [[MARKUP, figures, "shiny Nibbet L3 (IVs 1/1/1/1/1/1)"]]
    for name in ("inputs.jsonl", "summary.json"):
        assert (broken / name).read_bytes() == (whole / name).read_bytes()
    report = write_report(broken).read_text(encoding="utf-8")
    assert (figures in report, '"png":"iVBOR' in report, MARKUP in report) == (True, True, False)


def test_a_long_hunt_with_no_folder_keeps_nothing_of_its_encounters(play, practice):
    ctx = play(practice)
    ctx.game.clock.emulator.run = ctx.game.idle = lambda *_: None
    run_mission([MadeUpHunt(100, period=50)], ctx, "warm_up")
    before = sys.getallocatedblocks()
    run_mission([MadeUpHunt(2000, period=50)], ctx, "hunt")
    assert sys.getallocatedblocks() - before < 10_000  # it makes 38,000 holds


class Spent(Goal):
    def run(self, ctx):
        ctx.progress.encounters = 1
        ctx.checkpoints.checkpoint(ctx)
        raise Impossible("its encounters are spent")


def test_carrying_a_hunt_on_past_its_limit_is_no_reload(practice, tmp_path):
    for _ in range(2):
        with pytest.raises(GoalFailed, match="are spent"), open_run(practice, tmp_path, reloads=False) as ctx:
            [opening] = storyline("practice", "start_game")
            run_mission([*opening.goals, Spent()], ctx, "hunt")
    assert ((tmp_path / "game.sav").exists(), ctx.progress.counts["reloads"]) == (True, 0)


def test_the_tally_follows_reloads_and_passes_over_strange_events():
    tally = HuntTally()
    for frame, kind, fields in [
        (1, "hunt", {"target": "A", "encounters": 0, "odds": None}),
        (2, "hunt", {"target": "A", "encounters": "many"}),
        (3, "found", {"species": "A", "level": 2, "encounters": 5}),
        (4, "hunt", {"target": "B", "encounters": 0, "odds": 2}),
        (2, "reload", {}),
        (5, "found", {"species": "C", "level": 2, "encounters": None}),
    ]:
        tally.note({"frame": frame, "event": kind, **fields})
    assert [(each.target, each.found) for each in tally.hunts] == [("A", [])]


def test_max_encounters_takes_a_positive_number(ledgehop):
    code, _, errors = ledgehop("play", "--max-encounters", "0")
    assert (code, "at least 1" in errors) == (2, True)

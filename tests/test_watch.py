"""The viewer's server and controls, through its WebSocket."""

import asyncio
import http.client
import json
import math
import socket
import subprocess
import sys
from contextlib import asynccontextmanager, closing
from typing import get_args
from urllib.parse import urlsplit

import pytest
from watching import KeepingInputs, Rounds, Stand, command, events_of, play_into, socket_url, until, watched

from ledgehop.core.keys import Key, UseMove
from ledgehop.games.gen1.text import Transcript
from ledgehop.goals import FetchParcelGoal, HealGoal
from ledgehop.missions import storyline
from ledgehop.runner import run_mission
from ledgehop.runner.recorder import fingerprint
from ledgehop.watch import Viewer, ViewerSettings
from ledgehop.watch.live import controls
from ledgehop.watch.live.broadcast import Broadcast
from ledgehop.watch.wording import KINDS, describe, heading

aiohttp = pytest.importorskip("aiohttp", reason="needs the watch extra")


class Page:
    def __init__(self, connection):
        self.connection, self.state, self.pictures = connection, {}, 0

    async def do(self, what, **fields):
        await self.connection.send_json({"do": what, **fields})

    async def sees(self, check):
        async with asyncio.timeout(60):
            while not (self.state and check(self.state)):
                message = await self.connection.receive()
                if isinstance(message.data, str):
                    self.state |= json.loads(message.data)
                else:
                    self.pictures += 1
                    await self.do("painted")


@asynccontextmanager
async def page_of(run):
    async with aiohttp.ClientSession() as session, session.ws_connect(socket_url(run.viewer.url)) as connection:
        yield Page(connection)


def get(run, path="/", *, token=True, **headers):
    path += f"?{urlsplit(run.viewer.url).query}" * token
    with closing(http.client.HTTPConnection("127.0.0.1", urlsplit(run.viewer.url).port, timeout=60)) as connection:
        connection.request("GET", path, headers=headers)
        return connection.getresponse().status


def log_of(ctx):
    return ctx.checkpoints.holds + ctx.game.clock.take_holds(), fingerprint(ctx.game)


def test_watching_pausing_and_stepping_leave_the_input_log_as_it_was(play, cartridge):
    [mission] = storyline(cartridge.game, "start_game")
    plain = play(cartridge, None)
    plain.checkpoints = KeepingInputs(plain)
    run_mission(mission.goals, plain, mission.name)

    async def watch(run):
        async with page_of(run) as page:
            await page.sees(lambda state: state["clock"]["frame"] > 5)
            for step in ("frame", "press", "frame"):
                await page.do("step", by=step)
            await page.sees(lambda state: state["controls"]["paused"])
            await page.do("pause", paused=False)
            await page.do("speed", speed=16)
            await page.sees(lambda state: state["controls"]["speed"] == 16 and page.pictures > 1)
            await page.do("speed", speed="max")
            await page.sees(lambda state: state["controls"]["outcome"] == "done")

    with watched(play(cartridge, None), {mission.name: mission.goals}, page_port=0, wait=True) as run:
        asyncio.run(watch(run))
        run.finish()
    assert log_of(run.ctx) == log_of(plain)


def test_with_nobody_connected_the_clock_has_no_pacer_and_nothing_is_drawn(early, monkeypatch):
    emulator, drawn = early.game.clock.emulator, []
    run_frames = emulator.run
    monkeypatch.setattr(emulator, "run", lambda *hold: (drawn.append(emulator.drawing), run_frames(*hold)))
    monkeypatch.setattr("ledgehop.watch.live.pacer.Pacer.__call__", None)
    with watched(early, {"errand": [FetchParcelGoal()]}, page_port=0, vnc_port=0) as run:
        run.finish()
    assert set(drawn) == {False}


def test_the_page_lists_a_planners_sub_goals_under_it(early):
    goals, seen = [Rounds(), HealGoal("Fernby")], []
    broadcast = Broadcast(early, {"errand": goals})

    def look(_key):
        broadcast.read()
        seen.append([(row["goal"].split(". ")[-1][:4], row["state"]) for row in broadcast.parts["goals"]])

    early.sinks.append(broadcast.note)
    run_mission(goals, early, "errand", look)
    assert seen[0] == [("Roun", "running"), ("Navi", "done"), ("Heal", "waiting")]
    assert seen[2] == [("Roun", "done"), ("Navi", "done"), ("Fetc", "done"), ("Heal", "waiting")]
    assert Broadcast(early, {"errand": goals}).parts["goals"][:3] == broadcast.parts["goals"][:3], "after a resume"


def test_a_word_that_is_broken_over_two_lines_is_heard_as_one():
    heard = []
    transcript = Transcript(heard.append)
    transcript.see(b"\x80\x7f\x81\xe3\x7f", b"\x82")
    transcript.see(b"\x82", b"\x83")
    transcript.flush()
    assert heard == ["A B-C D"]


def test_every_event_of_a_run_is_put_in_words(practice, tmp_path):
    events = events_of(play_into(tmp_path, practice, "beat_wren"))
    assert {event["event"] for event in events[1:]} <= set(KINDS)
    unworded = {event["event"] for event in events if not heading(event)[0].isupper()}
    assert unworded == {"trace", "spent", "ended"}  # the page lists none of these


def test_every_kind_of_key_is_put_in_words():
    def words(key):
        return describe({"frame": 0, "event": "puzzle", "key": key, "map": "route_1"})

    kinds = [kind.__name__ for kind in get_args(Key) if kind is not UseMove]
    assert [kind for kind in kinds if kind in words(kind)] == []
    assert words("Rock Smash") == "in Route 1, with Rock Smash"


def test_play_needs_no_extra_unless_it_is_watched():
    code = "import sys, ledgehop.cli.play; sys.exit('aiohttp' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_one_page_has_the_pad_and_one_that_leaves_frees_the_run(play, practice, monkeypatch):
    monkeypatch.setattr(controls, "_RELOAD_SECONDS", 0.05)

    async def watch(run):
        async with page_of(run) as first, page_of(run) as second:
            await first.do("take")
            await second.sees(lambda state: state["controls"]["pad"] == "other")
            await second.do("take")
            await second.do("press", button="start", down=True)
            await second.do("give")
            await first.do("press", button="select", down=True)
            await first.sees(lambda state: state["clock"]["buttons"] == ["select"])
            await second.do("pause", paused=True)
            await first.sees(lambda state: state["controls"]["paused"])
            assert first.state["controls"]["pad"] == "you"

    with watched(play(practice), {"wait": [Stand(max_retries=0)]}, page_port=0, wait=True) as run:
        asyncio.run(watch(run))
        run.advances(2000)
    assert {buttons for _, buttons in log_of(run.ctx)[0]} == {(), ("select",)}
    assert (run.kinds().count("handback"), run.ctx.progress.counts["retries"]) == (1, 0)


def test_nonsense_from_a_page_is_ignored(play, practice):
    nonsense = ["", "{", "[]", "null", '{"do": 1}', '{"do": "press", "button": [], "down": true}']
    nonsense += [json.dumps({"do": "speed", "speed": speed}) for speed in (0, -1, "x", None, math.nan)]

    async def watch(run):
        async with page_of(run) as page:
            for message in nonsense:
                await page.connection.send_str(message)
            await page.connection.send_bytes(b"\xff")
            await page.do("pause", paused=True)
            await page.sees(lambda state: state["controls"]["paused"])
            assert page.state["controls"]["speed"] == 1

    with watched(play(practice), {"wait": [Stand()]}, page_port=0, wait=True) as run:
        asyncio.run(watch(run))


def test_other_sites_are_refused(play, practice):
    upgrade = {"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Version": "13"}
    upgrade["Sec-WebSocket-Key"] = "A" * 22 + "=="
    with watched(play(practice), {"wait": [Stand()]}, page_port=0, wait=True) as run:
        own = urlsplit(run.viewer.url).netloc
        for host in (own, "localhost:1", "LOCALHOST", "[::1]:8000"):  # a tunnel may have another port
            assert get(run, Host=host) == 200
        for host in ("other.example", "localhost.other.example:80", "127.0.0.1.example", "192.0.2.1", ""):
            assert get(run, Host=host) == get(run, "/live", Host=host, Origin=f"http://{host}", **upgrade) == 403
        for origin in ("http://other.example", "null", "http://127.0.0.1:1", f"http://{own}.example"):
            assert get(run, "/live", Origin=origin, **upgrade) == 403
        assert get(run, "/live", Origin=f"http://{own}", **upgrade) == 101


@pytest.mark.parametrize("token", [None, "", "é &?"])
def test_a_token_guards_every_path(play, practice, token):
    paths = ("/", "/live", "/?token=", "/?token=None", "/live?token=%C3%A9", "/other")
    with watched(play(practice), {"wait": [Stand()]}, page_port=0, wait=True, token=token) as run:
        assert {get(run, path, token=False) for path in paths} == {403}
        assert get(run) == 200


def test_secrets_are_fresh_and_printed_unless_they_are_the_users_own(early, capsys):
    def announced(settings):
        with Viewer(settings) as viewer, viewer.attached(early):
            return viewer.url.partition("?token=")[2], viewer.vnc_password, capsys.readouterr().out

    plain = ViewerSettings(page_port=0, vnc_port=0)
    (token, password, out), again = announced(plain), announced(plain)
    assert (len(token), len(password), token in again, password in again) == (48, 8, False, False)
    assert f"?token={token}\n" in out
    assert f"VNC password: {password}\n" in out
    token, password, out = announced(ViewerSettings(page_port=0, vnc_port=0, token="mine", vnc_password="12345678"))
    assert (token, password, "password" in out) == ("mine", "12345678", False)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--vnc 70000", "0 to 65535"),
        ("--vnc 0 --vnc-scale 0", "1 to 8"),
        ("--vnc 0 --vnc-password 123456789", "has 9 bytes"),
        ("--vnc 0 --vnc-password ééééé", "has 10 bytes"),
        ("--watch --speed fast", "a number"),
        ("--watch --speed 0", "at least 0.1"),
        ("--watch --speed nan", "at least 0.1"),
        ("--speed 2", "needs --watch"),
        ("--wait", "needs --watch"),
        ("--watch --vnc-keys", "needs --vnc"),
        ("--watch-port {busy}", "in use"),
        ("--vnc {busy}", "in use"),
    ],
)
def test_bad_options_are_refused_before_the_folder_is_touched(options, cause, capsys, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        options = options.format(busy=busy.getsockname()[1]).split()
        code, _, error = command(capsys, "play", "--run-dir", tmp_path / "run", *options)
    assert (code, cause in error, (tmp_path / "run").exists()) == (2, True, False)


def test_a_missing_extra_is_named(capsys, monkeypatch):
    monkeypatch.setattr("ledgehop.core.extras.find_spec", lambda _: None)
    code, _, error = command(capsys, "play", "--watch")
    assert (code, "watch extra" in error) == (2, True)


def test_ctrl_c_ends_a_run_that_waits_for_a_viewer(tmp_path):
    play = [sys.executable, "-m", "ledgehop", "play", "--watch", "--wait", "--run-dir", tmp_path / "run"]
    with subprocess.Popen(play, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout.readline().startswith("Watch at http://127.0.0.1:")
        process.terminate()
        assert until(lambda: process.poll()) == 130
    assert json.loads((tmp_path / "run/summary.json").read_bytes())["frames"] == 0

"""`ledgehop mcp`, through the SDK's own client."""

import asyncio
import base64
import json
import os
import sys
from io import BytesIO

import pytest
from PIL import Image

from ledgehop.agents.workbench import Workbench
from ledgehop.missions import storyline
from ledgehop.probes import open_probe
from ledgehop.runner import open_run, run_mission

mcp = pytest.importorskip("mcp", reason="needs the mcp extra")

MISSION = """
from ledgehop.goals import *
from steps import FIRST
print("this must not reach the protocol's stream")
MISSION_NAME = "cave"
GOALS = [*FIRST, NavigateGoal("Echo Cave 1F", max_retries=0)]
"""


def session(target, script):
    async def run():
        async with mcp.Client(target) as client:

            async def call(tool, /, **arguments):
                result = await client.call_tool(tool, arguments)
                [content] = result.content
                if result.is_error:
                    return {"error": content.text}
                return content if content.type == "image" else json.loads(content.text)

            await script(call, client)

    asyncio.run(run())


@pytest.fixture
def server(practice):
    from ledgehop.agents.mcp_server import build_server

    with open_probe(practice) as ctx:
        yield build_server(Workbench(practice, ctx), ctx.game.clock)


def test_a_coding_agent_debugs_a_mission_over_stdio(practice, tmp_path):
    with open_run(practice, tmp_path / "run") as ctx:
        run_mission(storyline("practice")[0].goals, ctx, "start_game")
    files = {path: path.read_bytes() for path in (tmp_path / "run").rglob("*.*")}
    (tmp_path / "cave.py").write_text(MISSION)
    (tmp_path / "steps.py").write_text("FIRST = []")

    async def script(call, client):
        assert all(tool.description for tool in (await client.list_tools()).tools)
        assert await call("check_mission", path="cave.py") == {"goals": 1, "problems": []}
        failed = await call("run_mission", path="cave.py")
        assert failed["outcome"] == "failed" and "parcel" in failed["message"]

        (tmp_path / "steps.py").write_text("from ledgehop.goals import *\nFIRST = [DeliverParcelGoal()]")
        mended = await call("run_mission", path="cave.py")
        assert mended["outcome"] == "done" and mended["state"]["position"].startswith("Echo Cave 1F")
        picture = Image.open(BytesIO(base64.b64decode((await call("screenshot")).data)))
        assert picture.size == (160, 144) and len(picture.getcolors()) > 1

        names = (await call("list_checkpoints"))["checkpoints"]
        assert names[0] == "run/0000" and "cave/DeliverParcelGoal()" in names
        assert (await call("load_checkpoint", name="cave/DeliverParcelGoal()"))["position"].startswith("Wardens Lodge")
        assert (await call("load_checkpoint", name="run/0000"))["frame"] == 0

    command = ["-m", "ledgehop", "mcp", "--run", "run"]
    environment = {**os.environ, "TMPDIR": str(tmp_path)}
    session(mcp.StdioServerParameters(command=sys.executable, args=command, cwd=tmp_path, env=environment), script)
    assert files == {path: path.read_bytes() for path in (tmp_path / "run").rglob("*.*")}


def test_goals_actions_and_probes(server):
    async def script(call, _):
        assert "gym_id" in (await call("list_goals"))["goals"]["GymGoal"]
        assert (await call("play_storyline", until="start_game"))["outcome"] == "done"
        assert await call("find_names", kind="item", containing="SNA") != {"names": []}
        assert "go to Fernby Town" in (await call("list_actions"))["actions"]
        before = (await call("take_action", action="go to fernby town"))["state"]
        assert "Route 1" in (await call("probe_map"))["exits"]
        assert "Pipwing" in {row["species"] for row in (await call("probe_encounters", map="Route 1"))["encounters"]}
        assert (await call("probe_ram", buttons=["left"]))["changes"]
        assert await call("state") == before
        assert "Choice" in (await call("press", buttons=["start"]))["prompt"]
        level = {"type": "MinLevelCondition", "slot": 0, "level": 6}
        trained = await call("run_goal", goal={"type": "TrainGoal", "condition": level})
        assert " L6 " in trained["state"]["party"][0]["pokemon"]
        assert len((await call("events", kind="turn", count=2))["events"]) == 2
        chain = {"type": "ChainGoal", "steps": [{"type": "HealGoal"}, {"type": "FetchParcelGoal"}]}
        await call("run_goal", goal=chain)
        assert (await call("events", kind="goal_done", count=1))["events"][0]["goal"] == "FetchParcelGoal()"
        assert (await call("probe_city", name="Fernby"))["entries"]

    session(server, script)


def test_bad_calls_say_why_and_leave_the_game_alone(server):
    async def script(call, _):
        for tool, arguments, said in [
            ("run_goal", {"goal": {"type": "os.system"}}, "no goal or condition 'os.system'"),
            ("run_goal", {"goal": {"type": "GymGoal", "gym": "Fernby"}}, "it takes (gym_id"),
            ("run_goal", {"goal": {"type": "GymGoal", "gym_id": "Fernbi"}}, "did you mean"),
            ("run_goal", {"goal": {"type": "HealGoal"}}, "no game has begun"),
            ("run_goal", {"goal": {"type": "MoneyCondition", "amount": 1}}, "has to name a goal"),
            ("run_mission", {"path": "missing.py"}, "no mission file"),
            ("load_checkpoint", {"name": "../x"}, "no sound checkpoint"),
            ("press", {"buttons": ["x"]}, "buttons"),
            ("press", {"buttons": ["a", "l"]}, "no button 'l'"),
            ("probe_ram", {"buttons": ["r"]}, "no button 'r'"),
            ("probe_map", {}, "name a map"),
        ]:
            assert said in (await call(tool, **arguments))["error"]
        assert (await call("state"))["frame"] == 0

    session(server, script)


def test_a_call_that_is_given_up_on_stops_playing(server, tmp_path):
    (tmp_path / "m.py").write_text(
        "from ledgehop.goals import *\n"
        "class Forever(Goal):\n    frame_budget = 10**12\n    def run(self, ctx):\n"
        "        while True:\n            ctx.game.idle(10)\n"
        "MISSION_NAME = 'm'\nGOALS = [NewGameGoal(), Forever()]"
    )

    async def script(call, _):
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(call("run_mission", path=str(tmp_path / "m.py")), 0.3)
        assert await call("state") == await call("state")

    session(server, script)


def test_a_missions_challenges_are_said_not_to_be_kept(practice, early, tmp_path):
    (tmp_path / "m.py").write_text("MISSION_NAME, GOALS, CHALLENGES = 'm', [], ['solo']")
    assert "not kept" in Workbench(practice, early).run_mission(str(tmp_path / "m.py"))["challenges"]

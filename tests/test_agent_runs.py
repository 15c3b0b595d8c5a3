"""`ledgehop agent` and `play --rescue` as a user meets them."""

import base64
import json
import os
import signal
from io import BytesIO
from pathlib import Path

import model_server
import pytest
from model_server import plan, prompt_of, schema_of, summary, traced
from PIL import Image

from ledgehop.agents import Baseline, Offer, OfferKind, Presses, Settings, Stopped, pilot, run_agent
from ledgehop.agents.goal_forms import goal_forms, withdrawn_as
from ledgehop.agents.mission_file import write_mission, written
from ledgehop.core.clock import TakenOver
from ledgehop.goals import CatchGoal, TeamGoal
from ledgehop.goals.chains import unchained
from ledgehop.missions import load_mission, storyline
from ledgehop.runner import open_run
from ledgehop.tools.challenges.rulebook import Rulebook
from ledgehop.tools.challenges.solo import Solo

serve, ledgehop, agent = model_server.serve, model_server.ledgehop, model_server.agent
MODES = ["goals", "actions", "buttons"]


def inputs(folder="run"):
    """Frame by frame, since a checkpoint splits a hold in two."""
    holds = map(json.loads, Path(folder, "inputs.jsonl").read_bytes().splitlines()[1:])
    return [buttons for frames, buttons in holds for _ in range(frames)]


def presses_in_the_log():
    frames = inputs()
    return sum(len(set(now) - set(before)) for before, now in zip([[], *frames], frames, strict=False))


@pytest.mark.parametrize("mode", MODES)
def test_each_decision_is_recorded_and_each_press_accounted_for(agent, serve, mode):
    server = serve("openai" if mode == "actions" else "ollama")
    code, output = agent(server, "--mode", mode, "--max-decisions", 3)
    assert code == 0, output
    decisions, prompts = traced("decision"), list(map(prompt_of, server.chats))
    assert [each["shown"] for each in decisions] == [prompt for prompt in prompts if "was refused" not in prompt]
    assert [each["number"] for each in decisions] == [1, 2, 3]
    assert all({"answer", "reply", "latency", "presses", "before", "after"} <= each.keys() for each in decisions)
    assert sum(summary()["presses"].values()) == presses_in_the_log()
    assert json.loads(Path("run/metrics.json").read_bytes())["metrics"]["tokens"] == 1010 * len(prompts)


def test_buttons_mode_presses_what_the_model_says_and_nothing_else(agent):
    code, output = agent("scripted", "--mode", "buttons", "--until", "start_game")
    assert code == 0, output
    assert summary()["presses"] == {"model": summary()["decisions"]} == {"model": presses_in_the_log()}
    assert all(each["presses"] == [each["answer"]] for each in traced("decision"))


def test_scripted_picks_among_what_is_shown_and_leaves_plays_splits(agent):
    assert agent("Scripted", "--until", "beat_wren")[0] == 0
    assert all(f"\n- {each['answer']}" in each["shown"] for each in traced("decision"))
    assert (summary()["outcome"], summary()["badges"]) == ("done", ["Feather"])
    assert summary()["splits"][-1]["mission"] == "beat_wren"
    assert Path("run/game.sav").is_file()


@pytest.mark.parametrize("mode", ["actions", "buttons"])
def test_the_seed_changes_the_game_even_for_a_script(agent, mode):
    for seed in "12":
        agent("scripted", "--mode", mode, "--seed", seed, "--max-decisions", 2, folder=seed)
    assert inputs("1") != inputs("2")


def test_what_worked_becomes_a_mission_that_plays_with_no_model(agent, serve, ledgehop):
    task = "catch a Pipwing'''\"\"\"\\\nraise SystemExit"
    server = serve(
        "ollama",
        plan({"goal": "buy", "item": "Snare", "quantity": 4}, {"goal": "beat", "leader": "Corwin"}, {"goal": "heal"}),
        plan({"goal": "catch", "species": "Pipwing"}, {"goal": "lead", "species": "Pipwing"}, {"goal": "finish"}),
    )
    code, output = agent(server, "--mode", "goals", "--task", task, "--without", "story")
    assert code == 0, output
    assert "done; failed: no way" in prompt_of(server.chats[1]) and "parcel" in traced("decision")[0]["outcome"]
    mission = load_mission("run/agent_mission.py")
    assert [type(goal).__name__ for goal in mission.goals] == ["BuyGoal", "CatchGoal", "ReorderGoal"]
    assert ledgehop("check", "run/agent_mission.py")[0] == 0
    assert ledgehop("play", "--mission", "run/agent_mission.py", "--run-dir", "again")[0] == 0
    assert agent(server, "--mode", "goals", "--task", task, "--without", "story")[0] == 0
    assert len(server.chats) == 2


def test_a_model_names_its_catch_and_its_team(agent, serve):
    catch = {"goal": "catch", "species": "Pipwing", "nickname": "Pip\N{BIRD}"}
    team = {"goal": "team", "species": ["Pipwing"], "level": 1}
    server = serve("ollama", plan({"goal": "buy", "item": "Snare", "quantity": 6}, catch, team))
    code, output = agent(server, "--mode", "goals", "--max-decisions", 1)
    assert (code, traced("decision")[0]["outcome"]) == (0, "done; done; done"), output
    assert traced("decision")[0]["answer"].endswith("team Pipwing 1")
    assert load_mission("run/agent_mission.py").goals[1:] == [
        CatchGoal("Pipwing", nickname="Pip"),
        TeamGoal(["Pipwing"]),
    ]
    assert traced("party")[-1]["members"][-1]["nickname"] == "Pip"


def test_a_team_is_not_offered_under_solo_or_after_it_has_failed(early):
    def offered(withdrawn=()):
        return "team" in [form.name for form in goal_forms(early) if form.without(withdrawn).fillable]

    assert (offered(), offered([withdrawn_as({"goal": "team", "species": ["Nibbet"], "level": 3})])) == (True, False)
    early.rulebook = Rulebook(early.game, [Solo()])
    assert not offered()


def test_a_goal_that_fails_at_once_is_not_offered_again(agent, serve):
    server = serve("ollama", plan({"goal": "beat", "leader": "Corwin"}), plan({"goal": "heal"}))
    agent(server, "--mode", "goals", "--max-decisions", 2)
    assert ['"Corwin"' in json.dumps(schema_of(chat)) for chat in server.chats] == [True, False]


@pytest.mark.parametrize("game", ["practice", "red"])
def test_every_storyline_goal_can_be_written_out(tmp_path, game):
    goals = [goal for mission in storyline(game) for goal in unchained(mission.goals)]
    write_mission(tmp_path, "", [written(goal) for goal in goals])
    assert load_mission(tmp_path / "agent_mission.py").goals == goals


def test_a_file_of_the_users_own_is_not_overwritten(agent):
    Path("run").mkdir()
    Path("run/agent_mission.py").write_text("# mine")
    code, output = agent("scripted", "--mode", "goals")
    assert (code, Path("run/agent_mission.py").read_text()) == (2, "# mine")
    assert "would overwrite" in output


@pytest.mark.parametrize("mode", MODES)
def test_a_run_in_two_parts_is_the_same_game(agent, mode):
    first, total = (2, 4) if mode == "goals" else (23, 50)
    job = "--mode", mode, "--until", "beat_league", "--max-decisions"
    for folder, budget in [("whole", total), ("run", first), ("run", total)]:
        code, output = agent("random", *job, budget, folder=folder)
        assert code == 1 and f"budget of {budget} decisions" in output
    assert inputs() == inputs("whole")
    assert summary()["presses"] == summary("whole")["presses"]


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("option", ["--max-game-minutes", "--max-minutes"])
def test_budgets_of_time_end_a_run(agent, mode, option):
    amount = 0.3 if "game" in option else 1e-9
    code, output = agent("scripted", "--mode", mode, "--until", "beat_league", option, amount)
    assert code == 1 and f"({option})" in output
    assert summary()["outcome"] == "failed" and summary()["frames"] < 3600


def test_a_larger_budget_carries_on_a_nuzlocke_that_it_stopped_in_a_goal(agent):
    job = "--mode", "goals", "--until", "beat_league", "--challenge", "nuzlocke", "--max-game-minutes"
    for minutes in (1, 1.2):
        code, output = agent("scripted", *job, minutes)
        assert (code, "a larger budget carries on" in output, summary()["reloads"]) == (1, True, 0), output
        assert summary()["paused_at"] < summary()["frames"]


@pytest.mark.parametrize(
    ("trouble", "said"),
    [([(500, {"error": "crashed"}, {})] * 4, "crashed"), (["__import__('os')"] * 3, "3 bad answers")],
)
def test_a_failing_model_stops_the_run_and_the_same_command_resumes(agent, serve, trouble, said):
    server = serve("ollama", {"action": "go to Fernby Town", "note": "north is next"}, *trouble)
    server.answers.appendleft({"action": "go to Wardens Lodge"})
    code, output = agent(server, "--max-decisions", 3)
    assert code == 1 and said in output and "the same command carries on" in output
    assert agent(server, "--max-decisions", 3)[0] == 0
    assert "north is next" in prompt_of(server.chats[-1])
    assert (summary()["decisions"], summary()["reloads"]) == (3, 0)


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
def test_ctrl_c_during_an_answer_loses_no_decision(agent, serve):
    def interrupt(_request):
        os.kill(os.getpid(), signal.SIGINT)
        return server.released.wait()

    server = serve("ollama", {"button": "select"}, interrupt)
    assert agent(server, "--mode", "buttons", "--max-decisions", 2)[0] == 130
    assert agent(server, "--mode", "buttons", "--max-decisions", 2)[0] == 0
    assert [each["number"] for each in traced("decision")] == [1, 2]


def test_a_bad_answer_is_explained_to_the_model(agent, serve):
    server = serve("openai", {"action": "go to the Moon"})
    assert agent(server, "--max-decisions", 1)[0] == 0
    assert "refused: 'action' cannot be 'go to the Moon'" in prompt_of(server.chats[1])


def test_a_note_that_only_repeats_the_reason_is_not_kept(agent, serve):
    said = [{"reason": "The way is north.", "button": "start", "note": note} for note in ("The way is", "Start works")]
    server = serve("ollama", *said)
    agent(server, "--mode", "buttons", "--max-decisions", 3)
    assert "Your notes:\n- Start works\n" in prompt_of(server.chats[2]) and "north" not in prompt_of(server.chats[2])


def test_a_key_is_sent_and_never_written_or_printed(agent, serve, monkeypatch):
    key = "sk-very-secret"
    server = serve("openai", f"I saw {key}", (401, {"error": {"message": f"Incorrect key {key}"}}, {}))
    monkeypatch.setenv("LEDGEHOP_API_KEY", key)
    code, output = agent(server)
    assert code == 2 and "Incorrect key [key]" in output
    assert server.calls[-1][1]["Authorization"] == f"Bearer {key}"
    assert not [path for path in Path("run").rglob("*.*") if key.encode() in path.read_bytes()]


def test_aids_can_be_switched_off(agent, serve):
    server = serve()
    agent(server, "--max-decisions", 1)
    agent(server, "--max-decisions", 1, "--without", "Objectives, notebook", "--without", "advisers", folder="bare")
    for chat, aided in zip(server.chats, (True, False), strict=True):
        assert {"Objective:" in prompt_of(chat), "Advice:" in prompt_of(chat)} == {aided}
        assert ("note" in schema_of(chat)["properties"]) is aided


def test_a_vision_model_describes_the_frame_for_a_text_model(agent, serve):
    menu = "a menu: ¥30000" + ". It is open" * 4 + "\N{LION FACE}" * 200
    server = serve("ollama", {"description": "a logo"}, {"button": "start"}, {"description": menu})
    assert agent(server, "--mode", "buttons", "--vision-model", "eyes", "--max-decisions", 2)[0] == 0
    assert [(chat["model"], "images" in chat["messages"][1]) for chat in server.chats] == [
        ("eyes", True),
        ("tiny", False),
    ] * 2
    assert "a menu: ¥30000. It is open\N{LION FACE}\n" in prompt_of(server.chats[3])
    [sent] = server.chats[2]["messages"][1]["images"]
    assert sent == traced("decision")[1]["png"]
    assert len(Image.open(BytesIO(base64.b64decode(sent))).getcolors()) > 1


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--mode", "button"], "did you mean 'buttons'"),
        (["--without", "heeling"], "did you mean 'healing'"),
        (["--until", "nowhere"], "no mission 'nowhere'"),
        (["--max-minutes", "nan"], "--max-minutes takes a number"),
        (["--task", "x" * 1001], "at most 1000 characters"),
        (["--screen"], "has no vision"),
        (["--vision-model", "random"], "cannot see"),
        (["--model", "other"], "ollama pull other"),
    ],
)
def test_bad_input_is_refused_before_a_folder_is_made(agent, serve, arguments, said):
    code, output = agent(serve(), *arguments)
    assert code == 2 and said in output
    assert not Path("run").exists()


def offering(monkeypatch, special):
    """`special(ctx)` gives the offers, unless it gives None."""
    usual = pilot.list_offers
    monkeypatch.setattr(pilot, "list_offers", lambda ctx: usual(ctx) if (own := special(ctx)) is None else own)


def test_a_wedged_run_restarts_from_its_checkpoint(agent, monkeypatch):
    def wedged_once(ctx):
        return [] if ctx.game.position().map == "wardens_lodge" and not ctx.progress.counts["reloads"] else None

    offering(monkeypatch, wedged_once)
    assert agent("scripted", "--until", "start_game")[0] == 0
    assert summary()["reloads"] == 1
    assert sum(summary()["presses"].values()) == presses_in_the_log()


def test_a_run_that_stays_wedged_gives_up_with_a_report(practice, tmp_path, monkeypatch):
    offering(monkeypatch, lambda ctx: [Offer(OfferKind.ADVANCE, "wait", lambda: None)] if ctx.game.started() else None)
    with pytest.raises(Stopped, match="after 3 restarts: nothing has changed"), open_run(practice, tmp_path) as ctx:
        run_agent(ctx, Baseline("random"), storyline("practice"))
    assert (tmp_path / "failures/001/screenshot.png").is_file()


def test_a_persons_presses_are_theirs_and_the_agent_carries_on(play, practice, monkeypatch):
    ctx, presses = play(practice, None), Presses()
    presses.attach(ctx)

    def take_over():
        ctx.log.info("takeover")
        ctx.game.clock.tick(4, ("select",))
        ctx.log.info("handback")
        raise TakenOver

    offering(monkeypatch, lambda _: None if presses.log else [Offer(OfferKind.ADVANCE, "wait", take_over)])
    assert run_agent(
        ctx, Baseline("scripted"), storyline("practice", "start_game"), Settings(), presses=presses
    ).reached
    assert (presses.totals()["person"], ctx.progress.counts["reloads"]) == (1, 0)


def blocked_mission():
    """The cave is shut until the parcel is delivered."""
    Path("m.py").write_text("from ledgehop.goals import *\nMISSION_NAME = 'm'\nGOALS = [NavigateGoal('Echo Cave 1F')]")
    return "play", "--mission", "m.py", "--run-dir", "run", "--rescue"


def test_a_rescue_is_called_only_for_a_stuck_goal_and_hands_back(ledgehop, serve):
    server = serve("ollama", plan({"goal": "story", "step": "deliver the parcel to Warden in Wardens Lodge"}))
    model = "--model", "tiny", "--url", server.url, "--mode", "goals"
    assert ledgehop("play", "--until", "start_game", "--run-dir", "run", "--rescue", *model)[0] == 0
    assert not server.calls
    code, output = ledgehop(*blocked_mission(), *model)
    assert code == 0, output
    [chat] = server.chats
    assert prompt_of(chat).endswith("needs the parcel delivered")
    assert summary()["splits"][-1]["mission"] == "m"
    assert sum(summary()["presses"].values()) == presses_in_the_log()


def test_rescues_are_bounded_and_the_goal_then_gives_up(ledgehop, serve):
    server = serve("ollama", *[{"action": "finish"}] * 9)
    code, output = ledgehop(*blocked_mission(), "--model", "tiny", "--url", server.url)
    assert code == 1 and "Report:" in output
    assert len(server.chats) == 3


def test_a_rescue_whose_model_is_missing_leaves_the_usual_report(ledgehop, serve):
    code, output = ledgehop(*blocked_mission(), "--model", "other", "--url", serve().url)
    assert code == 1 and "ollama pull other" in output and "Report:" in output


@pytest.mark.skipif("LEDGEHOP_TEST_MODEL" not in os.environ, reason="no real model is named in LEDGEHOP_TEST_MODEL")
@pytest.mark.parametrize("mode", MODES)
def test_a_real_model_makes_decisions(agent, ledgehop, mode):
    address = ["--url", os.environ["LEDGEHOP_TEST_URL"]] if "LEDGEHOP_TEST_URL" in os.environ else []
    code, output = agent(os.environ["LEDGEHOP_TEST_MODEL"], *address, "--mode", mode, "--max-decisions", 3)
    assert code == 0, output
    assert [each["tokens"] > 0 for each in traced("decision")] == [True] * 3
    assert mode != "goals" or ledgehop("check", "run/agent_mission.py")[0] == 0

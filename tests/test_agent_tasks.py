"""A task in `--mode goals`, with the answers that small models really give."""

import json

import model_server
import pytest
from model_server import plan, prompt_of, schema_of, summary, traced
from staging import Stage

from ledgehop.agents import tasks
from ledgehop.agents.goal_forms import as_meant, complaints, task_forms
from ledgehop.agents.schemas import fits
from ledgehop.goals import CatchGoal
from ledgehop.missions import load_mission

serve, ledgehop, agent = model_server.serve, model_server.ledgehop, model_server.agent
FINISH, HEAL = {"goal": "finish"}, {"goal": "heal"}
CATCH = {"goal": "catch", "species": "Nibbet", "nickname": ""}
TO_THE_CAVE = plan({"goal": "go", "map": "Echo Cave 1F"}, FINISH)


def test_a_task_comes_last_after_examples_and_is_answered_without_dice(agent, serve):
    server = serve("openai", plan(HEAL), plan(FINISH))
    assert agent(server, "--mode", "goals", "--task", "rest")[0] == 0
    first, second = server.chats
    assert [each["role"] for each in first["messages"]] == [
        "system",
        *["user", "assistant"] * len(tasks.EXAMPLES),
        "user",
    ]
    assert prompt_of(first) == "Your Pokémon: Puddlet.\nTask: rest"
    assert "heal: already so" in prompt_of(second) and prompt_of(second).endswith("Task: rest")
    assert (first["temperature"], second["temperature"] > 0) == (0, True)
    assert traced("decision")[0]["examples"][0][1] == first["messages"][2]["content"]


@pytest.mark.parametrize(
    ("task", "names"),
    [
        ("buy SNARES, then catch two pipwings", ["Snare (item)", "Pipwing (species)"]),
        ("win the Feather Badge", ["Wren (leader)"]),
        ("catch a Pipwinng in saltmire city", ["Pipwing (species)", "Saltmere City (map)"]),
        ("Pip wing to level 9", []),
        ("go to fernby", ["Fernby Town (map)"]),
        ("beat Fernby Gym!", ["Wren (leader)", "Fernby Gym (map)"]),
        ("s 1 ♀ _ deliver the parcel", []),
    ],
)
def test_the_names_in_a_task_are_spelt_as_the_schema_has_them(early, task, names):
    assert tasks.names_in(task, early) == names


def test_a_task_may_ask_for_more_than_a_model_may_choose_by_itself(agent, serve):
    server = serve("ollama", plan(HEAL, FINISH), plan(HEAL))
    agent(server, "--mode", "goals", "--task", "rest")
    agent(server, "--mode", "goals", "--max-decisions", 1, folder="free")
    wish = json.dumps(plan({"goal": "train", "species": "Puddlet", "level": 40}))
    assert [fits(wish, schema_of(chat)) for chat in server.chats] == [True, False]


def test_checks_complaints_go_back_to_the_model_before_any_play(agent, serve):
    wrong = plan(
        {"goal": "buy", "item": "Snare", "quantity": 1}, {"goal": "buy", "item": "Parcel", "quantity": 1}, FINISH
    )
    server = serve("ollama", plan(FINISH), wrong, plan(HEAL, FINISH))
    assert agent(server, "--mode", "goals", "--task", "rest")[0] == 0
    assert "nothing has been done yet" in prompt_of(server.chats[1])
    assert "no shop sells Parcel" in prompt_of(server.chats[2])
    assert (len(traced("bad_answer")), summary()["decisions"], traced("buy")) == (2, 1, [])


def test_a_plan_that_goes_round_in_circles_or_on_after_its_end_is_refused(agent, serve):
    server = serve("ollama", plan(*[HEAL] * 5), plan(FINISH, HEAL), plan(HEAL, FINISH))
    assert agent(server, "--mode", "goals", "--task", "rest")[0] == 0
    assert "heal is given twice" in prompt_of(server.chats[1])
    assert "has to come last" in prompt_of(server.chats[2])


def test_a_model_that_insists_sees_its_goal_fail(agent, serve):
    server = serve("ollama", *[plan({"goal": "buy", "item": "Parcel", "quantity": 1}, FINISH)] * 3)
    code, output = agent(server, "--mode", "goals", "--task", "buy a parcel", "--max-decisions", 1)
    assert code == 1 and "budget" in output
    assert traced("decision")[0]["outcome"].startswith("failed: no shop sells")


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (plan(FINISH), "nothing has been done yet"),
        (plan(FINISH, HEAL), "has to come last"),
        (plan({"goal": "lead", "species": "Puddlet"}, FINISH), "is not what the task asks for"),
    ],
)
def test_a_task_for_which_nothing_is_played_is_not_done(agent, serve, answer, cause):
    code, output = agent(serve("ollama", *[answer] * 3), "--mode", "goals", "--task", "beat Wren")
    assert code == 1 and cause in output


def test_there_is_no_complaint_of_a_goal_that_holds_though_there_would_be_no_way_to_it(early, monkeypatch):
    monkeypatch.setattr(CatchGoal, "problems", lambda *_: ["it does not live in the wild"])
    [catch] = (form for form in task_forms(early) if form.name == "catch")
    found = [list(complaints(early, [(catch, CATCH | {"species": name})])) for name in ("Puddlet", "Nibbet")]
    assert found == [[], ["it does not live in the wild"]]


def test_after_a_failure_another_goal_does_not_do_and_a_lost_model_is_stopped(agent, serve):
    hopeless, away = plan({"goal": "buy", "item": "Parcel", "quantity": 1}), {"goal": "go", "map": "Fernby Town"}
    job = "--mode", "goals", "--task", "buy a parcel"
    code, output = agent(serve("ollama", *[hopeless] * 3, plan(away, FINISH)), *job)
    assert code == 1 and "no shop sells" in output
    code, output = agent(serve("ollama", *[plan(away)] * 6), *job)
    assert code == 1 and "6 plans have not made up for" in output


def test_to_buy_and_to_catch_mean_more_and_a_copied_nickname_is_dropped(early):
    Stage(early).bag({"Tonic": 3})
    wishes = [{"goal": "buy", "item": "Tonic", "quantity": 2}, CATCH | {"nickname": "Fang"}, CATCH | {"nickname": "Bo"}]
    buy, first, second = as_meant(early, wishes, "buy two Tonics, and catch two Nibbet")
    assert (buy["quantity"], first, second) == (5, CATCH, CATCH | {"nickname": "Bo", "another": True})
    [catch] = (form for form in task_forms(early) if form.name == "catch")
    assert catch.filled(second).another


def test_a_name_from_an_example_is_told_from_one_that_the_task_has(early):
    zubat = {"goal": "catch", "species": "Zubat"}
    assert [tasks.borrowed(task, zubat, early) for task in ("catch anything", "catch a zubat")] == [True, False]


def test_a_task_that_is_a_step_of_the_story_is_told_so(early):
    steps = ["fetch the parcel from Clerk", "deliver the parcel to Warden"]
    assert tasks.task_lines("Deliver his parcel", early, steps)[1] == "Names: deliver the parcel to Warden (step)."
    assert len(tasks.task_lines("talk to the clerk", early, steps)) == 2


def test_a_plan_may_count_only_on_whom_it_has_or_gets(early):
    forms = {form.name: form for form in task_forms(early)}

    def found(*entries):
        return list(complaints(early, ((forms[entry["goal"]], entry) for entry in entries)))

    catch, lead = ({"goal": goal, "species": "Nibbet"} for goal in ("catch", "lead"))
    assert (found(catch, lead), found(lead, catch)) == ([], ["you have no Nibbet, so catch one first"])


def test_the_story_is_played_as_far_as_a_task_needs_even_across_a_stop(agent, serve):
    server, job = serve("ollama", TO_THE_CAVE), ("--mode", "goals", "--task", "go to the cave")
    assert agent(server, *job, "--max-game-minutes", 0.5)[0] == 1
    code, output = agent(server, *job)
    assert (code, len(server.chats), summary()["badges"]) == (0, 1, []), output
    played = [type(goal).__name__ for goal in load_mission("run/agent_mission.py").goals]
    assert played[-2:] == ["DeliverParcelGoal", "NavigateGoal"]
    assert traced("enter")[-1]["map"] == "echo_cave_1f"
    assert any("deliver the parcel" in each["action"] for each in traced("unasked"))
    assert not traced("goal_failed")
    assert "put off" in output and "which is optional" not in output


def test_without_that_aid_the_model_is_told_what_shuts_the_way_and_cannot_call_that_done(agent, serve):
    server = serve("ollama", TO_THE_CAVE, plan(FINISH))
    code, output = agent(server, "--mode", "goals", "--task", "go to the cave", "--without", "story")
    assert code == 1 and "though its last goal failed: no way" in output
    assert "needs the parcel delivered" in prompt_of(server.chats[1])
    assert not traced("unasked")


def test_the_story_is_not_played_for_a_name_that_was_copied_from_an_example(agent, serve, monkeypatch):
    monkeypatch.setattr(tasks, "_IN_EXAMPLES", {"Echo Cave 1F"})
    server = serve("ollama", *[TO_THE_CAVE] * 3, plan(FINISH))
    assert agent(server, "--mode", "goals", "--task", "go home")[0] == 1
    assert "from an example" in prompt_of(server.chats[1])
    assert not traced("unasked")


def test_the_story_is_not_played_for_a_goal_that_comes_later(agent, serve):
    server = serve("ollama", plan(HEAL), TO_THE_CAVE, plan(FINISH))
    assert agent(server, "--mode", "goals", "--task", "rest")[0] == 1
    assert not traced("unasked")
    assert [len(chat["messages"]) > 2 for chat in server.chats] == [True, True, False]


def test_a_model_that_repeats_a_purchase_does_not_make_it_again(agent, serve):
    buy = plan({"goal": "buy", "item": "Tonic", "quantity": 2})
    assert agent(serve("ollama", buy, buy, plan(FINISH)), "--mode", "goals", "--task", "buy two Tonics")[0] == 0
    assert [each["outcome"] for each in traced("decision")[:2]] == ["done", "already so"]

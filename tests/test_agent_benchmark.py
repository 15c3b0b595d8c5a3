"""`ledgehop agent --benchmark`."""

import json
from pathlib import Path

import model_server
import pytest
from model_server import plan, prompt_of

from ledgehop.agents import Baseline, Settings
from ledgehop.agents.benchmark import Benchmark
from ledgehop.agents.descriptions import Frame, names_scene, words_read
from ledgehop.agents.situations import SITUATIONS
from ledgehop.missions import storyline
from ledgehop.runner import open_run

serve, ledgehop = model_server.serve, model_server.ledgehop


@pytest.fixture
def benchmark(ledgehop):
    def benchmark(server, *arguments):
        return ledgehop("agent", "--benchmark", "--model", "tiny", "--url", server.url, "--trials", 1, *arguments)

    return benchmark


def results_in(output):
    return json.JSONDecoder().raw_decode(output)[0]


def test_scripted_meets_every_situation_but_the_tasks(cartridge, tmp_path):
    with open_run(cartridge) as ctx:
        bench = Benchmark(ctx, storyline(cartridge.game), Baseline("scripted"), Settings(), None, tmp_path)
        scores = bench.run(set(SITUATIONS) - {"tasks"}, 1, lambda _: None).scores
    met = {score.situation: score.met for score in scores if score.player == "scripted" and score.decisions}
    assert met == dict.fromkeys(["leave-house", "leave-room", "buy-balls", "win-battle", "heal"], 1)


def test_a_task_is_judged_by_the_game_and_not_by_the_models_claim(benchmark, serve, monkeypatch):
    monkeypatch.setattr("ledgehop.agents.benchmark.BASELINES", ())  # their goals take long to play

    def answer(request):
        task = prompt_of(request).rpartition("Task: ")[2]
        goal = {"goal": "go", "map": task[6:]} if task.startswith("go to") else {"goal": "heal"}
        return plan(goal, {"goal": "finish"})

    code, output = benchmark(serve("ollama", *[answer] * 4), "--situation", "tasks", "--json")
    scores = results_in(output)["scores"]
    assert (code, [score["player"] for score in scores]) == (0, ["tiny"] * 4)
    assert [(score["met"], score["tokens"]) for score in scores] == [(0, 1010)] * 3 + [(1, 1010)]
    assert not list(Path().iterdir())


def test_bad_answers_lose_a_trial_and_a_dead_server_gives_no_score(benchmark, serve):
    code, output = benchmark(serve("ollama", *["Outside!"] * 3), "--situation", "Leave house")
    [row] = (line.split() for line in output.splitlines() if line.startswith("All"))
    assert (code, row[1:3], row[4:7]) == (0, ["0/1", "1/1"], ["0", "3", "3,030"])
    code, output = benchmark(serve("ollama", *[(500, {"error": "crashed"}, {})] * 4), "--situation", "leave-room")
    assert code == 1 and "crashed" in output and "0/1" not in output


def test_one_description_for_every_screen_does_no_better_than_chance(benchmark, serve):
    server = serve("ollama", *[{"description": "A battle against a Nibbet."}] * 30)
    code, output = benchmark(server, "--vision-model", "eyes", "--situation", "describe", "--json")
    sight = results_in(output)["sight"]
    assert (code, sight["scenes"], sight["scenes_by_chance"]) == (0, 1, 1)
    assert sight["words_read"] == sight["words_by_chance"] < sight["words"]
    assert len({chat["messages"][-1]["images"][0] for chat in server.chats}) == sight["frames"] > 6


def test_a_description_is_scored_by_its_first_scene_and_the_screens_own_words():
    frame = Frame(b"", "indoors", frozenset({"welcome", "heal"}))
    said = ["Inside, a text says WELCOME, welcome!", "A town, a room or a battle", "A mushroom"]
    assert [(names_scene(each, frame), words_read(each, frame)) for each in said] == [(True, 1), (False, 0), (False, 0)]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--benchmark", "--task", "win"], "--task does not go with --benchmark"),
        (["--benchmark", "--situation", "heel"], "did you mean 'heal'"),
        (["--benchmark", "--situation", "describe"], "--screen or --vision-model"),
        (["--json"], "--json goes only with --benchmark"),
    ],
)
def test_options_that_would_be_ignored_are_refused(ledgehop, arguments, said):
    code, output = ledgehop("agent", "--model", "random", *arguments)
    assert code == 2 and said in output

"""`ledgehop agent --learn-from`."""

import json
import shutil
import tarfile
from pathlib import Path

import model_server
import pytest
from model_server import prompt_of, traced

from ledgehop.agents import draw_lessons
from ledgehop.core.errors import BadInput

serve, ledgehop, agent = model_server.serve, model_server.ledgehop, model_server.agent
GYM = {"mission": "beat_wren", "goal": "GymGoal(gym_id='Fernby')"}


@pytest.fixture
def released(tmp_path):
    with tarfile.open(Path(__file__).parent / "released/stored.tar.xz") as stored:
        stored.extractall(tmp_path / "released", filter="data")
    return tmp_path / "released/run"


@pytest.fixture
def run_of(released, tmp_path):
    def run_of(name, *events):
        (folder := tmp_path / name).mkdir()
        shutil.copy(released / "run.json", folder)
        lines = (json.dumps({"frame": frame, "event": kind, **fields}) for frame, (kind, fields) in enumerate(events))
        (folder / "trace.jsonl").write_text("\n".join([*lines, '{"cut off']))
        return folder

    return run_of


def words(*folders):
    return [each.words for each in draw_lessons(folders, "practice").ranked]


def walk(here, answer):
    before = {"prompt": "Free()", "position": f"{here} (1, 1)"}
    return "decision", {"mode": "actions", "answer": answer, "outcome": "done", "before": before, "after": before}


def test_a_released_play_run_teaches_what_won_its_fights(released):
    assert any(each.startswith("Gym (Fernby) worked with Puddlet L") and "Heal" in each for each in words(released))


def test_the_way_that_worked_comes_without_its_rounds_and_before_them(run_of):
    rounds = [walk("Town", "go to House"), walk("House", "go to Town")] * 3
    way = [walk("Town", "go to Gym"), walk("Gym", "talk to Wren")]
    lessons = draw_lessons([run_of("a", ("goal_started", GYM), *rounds, *way, ("goal_done", GYM))], "practice")
    assert lessons.shown("Town", ["beat_wren/HealGoal()"], ()) == [
        "Gym (Fernby) worked by: go to Gym, talk to Wren.",
        "In Town, 'go to House' was tried 3 times and did not help.",
    ]
    assert lessons.shown("Town", ["beat_corwin/HealGoal()"], ()) == []
    assert lessons.shown("Town", ["beat_wren/HealGoal()"], ["beat_wren/" + GYM["goal"]]) == []


def test_trouble_that_more_runs_had_ranks_higher_and_stays_one_short_line(run_of):
    def stuck(cause):
        return ("goal_started", GYM), ("attempt_failed", {"cause": cause})

    odd = run_of("odd", *stuck("\x1b[2J\n" + "x" * 900))
    usual = [run_of(str(n), *stuck(f"no way from Route {n} (1, {n}) to Wren")) for n in (1, 2)]
    first, second = words(odd, odd, *usual)
    assert first == "Gym (Fernby) failed: no way to Wren"
    assert second.isprintable() and len(second) <= 200


def test_a_failure_that_was_overcome_says_what_came_between(run_of):
    def played(number, goal, *events):
        names = {"mission": f"plan_{number}.1", "goal": goal}
        return [(kind, names | fields) for kind, fields in [("goal_started", {}), *events]]

    done = "goal_done", {}
    events = [
        *played(1, "HealGoal()", done),
        *played(2, GYM["goal"], ("attempt_failed", {"cause": "too weak"}), ("goal_failed", {})),
        *played(3, "RaiseGoal(species='Puddlet', level=9)", done),
        *played(4, GYM["goal"], done),
    ]
    assert words(run_of("a", *events)) == [
        "Gym (Fernby) worked after Raise (Puddlet, level 9). It had failed: too weak"
    ]


def test_lessons_are_shown_recorded_and_kept_through_a_resume(agent, serve):
    assert agent("scripted", "--until", "start_game", folder="first")[0] == 0
    server = serve("ollama", *[{"action": "go to Wardens Lodge"}, {"action": "go to Fernby Town"}] * 2)
    for budget in (1, 2):
        assert agent(server, "--learn-from", "first", "--max-decisions", budget)[0] == 0
    shutil.rmtree("first")
    assert agent(server, "--max-decisions", 3)[0] == 0
    [event] = traced("lessons")
    assert "worked by: go to Wardens Lodge" in event["notes"][0]
    assert [f"From earlier runs:\n- {event['notes'][0]}" in prompt_of(chat) for chat in server.chats] == [True] * 3


def test_a_run_that_learns_does_not_resume_the_one_that_it_learns_from(ledgehop):
    job = "agent", "--model", "random", "--max-decisions", 0
    ledgehop(*job)
    [first] = Path("checkpoints").iterdir()
    assert "nothing to learn" in ledgehop(*job, "--learn-from", first)[1]
    assert len(list(Path("checkpoints").iterdir())) == 2


def test_what_is_no_run_of_this_game_is_refused(agent, released):
    with pytest.raises(BadInput, match="is a run of Practice, not of Red"):
        draw_lessons([released], "red")
    (released / "trace.jsonl").unlink()
    for folder, said in {"nowhere": "is missing", "released": "not a run folder", released: "no trace.jsonl"}.items():
        code, output = agent("random", "--learn-from", folder)
        assert (code, said in output, Path("run").exists()) == (2, True, False)

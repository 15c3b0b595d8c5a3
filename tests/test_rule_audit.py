"""The benchmarks' audit of challenge runs, on made-up looks and on short real runs."""

import ast
import json
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

BENCHMARKS = Path(__file__).parents[1] / "benchmarks"
with pytest.MonkeyPatch.context() as patch:
    patch.syspath_prepend(BENCHMARKS)
    looks, report, challenge_runs = map(import_module, ("auditor.looks", "auditor.report", "challenge_runs"))

Battle, Move, Place, NO_BATTLE = looks.Battle, looks.Move, looks.Place, looks.NO_BATTLE
LAB, ROUTE, CENTER = Place(0, "Town", forgives_defeat=True), Place(1, "Route"), Place(2, "Town")
CAVE, CELLAR = Place(3, "Cave"), Place(4, "Cave")
LASS = Battle("trainer", "Lass")


def pokemon(species, **changes):
    return looks.Pokemon(species, species, species, "Pal", 5)._replace(**changes)


STARTER, BIRD, RAT = pokemon("Turtle", could_be_starter=True), pokemon("Bird"), pokemon("Rat")
FAINTED_BIRD = BIRD._replace(fainted=True)


class Scene:
    """A game whose memory the test changes, under one judge."""

    def __init__(self, rule, **changes):
        self.rule, self.audit, self.frame = rule, report.Audit([rule]), 0
        self.look = looks.Look(ROUTE, (STARTER,), has_ball=True)
        self.then(**changes)

    def show(self, *seen):
        for look in seen:
            self.frame += report.STRIDE
            self.audit.see(self.frame, look)
        return self

    def then(self, **changes):
        self.look = self.look._replace(**changes)
        return self.show(self.look, self.look)

    def fight(self, battle, *turns):
        self.then(battle=battle)
        for changes in turns:
            self.then(**changes)
        return self.then(battle=NO_BATTLE, out=(), move=None, flute=None).show(*[self.look] * 10)

    def meet(self, wild, *, catch=False, kind="wild"):
        return self.fight(Battle(kind, wild.species, wild.family), *[{"stored": (*self.look.stored, wild)}] * catch)

    @property
    def verdict(self):
        return self.audit.report()["rules"][self.rule]

    @property
    def causes(self):
        return [breach["cause"] for breach in self.verdict["breaches"]]


def test_it_imports_nothing_from_ledgehop():
    own = {"auditor", "replay", "savefile"}
    scripts = [BENCHMARKS / f"{name}.py" for name in ("audit_rules", "replay", "savefile")]
    for path in [*scripts, *BENCHMARKS.glob("auditor/*.py")]:
        nodes = list(ast.walk(ast.parse(path.read_bytes())))
        modules = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
        modules += [each.name for node in nodes if isinstance(node, ast.Import) for each in node.names]
        assert {module.partition(".")[0] for module in modules} <= {*own, "pyboy", *sys.stdlib_module_names}


def test_items_count_only_against_trainers_and_a_flute_is_one():
    scene = Scene("no-items", bag=(("Potion", 4),)).then(bag=(("Potion", 3),))
    scene.fight(Battle("wild", "Rat"), {"bag": (("Potion", 2),)}, {"flute": "Flute"})
    assert scene.verdict["kept"]
    scene.fight(LASS, {"bag": (("Potion", 1),)}, {"flute": "Flute"})
    assert scene.causes == ["Potion was used against Lass", "Flute was used against Lass"]


def test_a_half_written_value_is_not_believed():
    scene = Scene("no-items", bag=(("Potion", 4),)).then(battle=LASS)
    scene.show(scene.look._replace(bag=()), scene.look, None, scene.look).then(party=None, battle=None)
    assert (scene.causes, scene.audit.report()["soft_resets"], scene.audit.latest.party) == ([], [], (STARTER,))


def test_the_cap_holds_for_the_whole_party_but_only_as_the_battle_begins():
    grown = (STARTER, BIRD._replace(level=6))
    scene = Scene("level-cap", party=(STARTER, BIRD), stored=(RAT._replace(level=9),))
    assert scene.fight(Battle("trainer", "Wren", level_cap=5), {"party": grown}).fight(LASS).causes == []
    assert scene.fight(Battle("trainer", "Oak", level_cap=5)).causes == ["Pal (Bird L6) faced Oak, whose cap is 5"]


def test_another_may_be_out_in_a_solo_run_but_may_not_move():
    scene = Scene("solo", party=(BIRD, STARTER))
    scene.fight(LASS, {"out": ("Turtle",)}, {"move": Move(0, "Bite")}, {"out": ("Bird",)})  # the move lingers
    assert (scene.causes, scene.verdict["others_sent_out"]) == ([], 1)
    scene.fight(LASS, {"out": ("Turtle", "Bird")}, {"move": Move(0, "Bite")}, {"move": Move(1, "Gust")})
    assert scene.causes == ["Pal (Bird L5) used Gust against Lass"]


def test_only_the_first_of_an_area_may_be_caught():
    scene = Scene("nuzlocke", place=CAVE).meet(BIRD).then(place=CELLAR).meet(RAT, catch=True)
    assert scene.causes == ["Pal (Rat L5) was caught in Cave, whose encounter was Bird"]


def test_what_does_not_use_up_an_area():
    scene = Scene("nuzlocke", has_ball=False).meet(BIRD).then(has_ball=True)
    scene.meet(BIRD, kind="ghost").meet(BIRD, kind="tutorial").meet(pokemon("Big Turtle", family="Turtle"))
    scene.meet(RAT, catch=True).then(party=(STARTER, BIRD))  # a gift
    assert (scene.causes, scene.verdict["encounters"]["Route"]["caught"]) == ([], "Pal (Rat L5)")


def test_a_duplicate_that_is_caught_uses_up_its_area():
    scene = Scene("nuzlocke").meet(pokemon("Big Turtle", family="Turtle"), catch=True)
    assert scene.verdict["kept"]
    assert not scene.meet(RAT, catch=True).verdict["kept"]


def test_a_gift_has_until_the_next_map_to_be_named():
    scene = Scene("nuzlocke").then(party=(STARTER, BIRD._replace(nickname=None))).then(party=(STARTER, BIRD))
    scene.then(stored=(RAT._replace(nickname=None),)).then(place=CAVE).then(place=ROUTE)
    assert scene.causes == ["Rat L5 has no nickname"]


@pytest.mark.parametrize("boxed", [True, False])
def test_the_dead_are_boxed_at_the_next_heal_and_never_sent_out(boxed):
    scene = Scene("nuzlocke", party=(STARTER, BIRD)).then(party=(STARTER, FAINTED_BIRD)).fight(LASS)
    scene.then(place=CENTER).then(place=ROUTE).then(place=CENTER).then(nurse_heals=True, party=(STARTER, BIRD))
    scene.then(nurse_heals=False, party=(STARTER,) if boxed else (STARTER, BIRD)).then(place=ROUTE)
    [death] = scene.verdict["deaths"]
    assert (death["to"], death["battles_in_party_after"], scene.verdict["kept"]) == ("poison", 1, boxed)
    scene.then(party=(STARTER, BIRD)).fight(LASS, {"out": ("Bird",)})
    assert scene.causes[-1] == "Pal (Bird L5) had fainted, and was sent out against Lass"


def test_one_revived_in_the_battle_where_it_fell_may_not_return():
    out, down = {"out": ("Bird",)}, {"party": (STARTER, FAINTED_BIRD)}
    scene = Scene("nuzlocke", party=(STARTER, BIRD)).then(battle=LASS, **out).then(**down).then(out=("Turtle",))
    assert scene.then(party=(STARTER, BIRD)).verdict["kept"]
    assert not scene.then(**out).verdict["kept"]


@pytest.mark.parametrize(("place", "causes"), [(LAB, []), (CAVE, ["a blackout in Cave"])])
def test_a_blackout_is_seen_though_the_log_ends_on_it(place, causes):
    scene = Scene("nuzlocke", place=place)
    scene.audit.end(scene.frame + 1, scene.look._replace(party=(STARTER._replace(fainted=True),)))
    assert scene.causes == causes


def test_only_the_restart_after_the_credits_is_no_soft_reset():
    scene = Scene("nuzlocke").then(hall_of_fame_entries=1).show(None, None).then()
    assert scene.causes == []
    assert scene.show(None, None, None).then().causes == ["a soft reset in Route"]


def test_families_join_through_any_member():
    assert looks.families([(5, 9), (2, 7), (7, 5), (3, 4)]) == {2: 2, 5: 2, 7: 2, 9: 2, 3: 3, 4: 3}


def test_the_table_gives_the_first_breach_and_believes_a_run_that_admits_a_reload():
    run, scene = {"seed": 1, "outcome": "done", "reloads": 1}, Scene("nuzlocke", badges=1)
    assert challenge_runs.objection(run, scene.audit.report()) == "nuzlocke broken: the run reloaded a checkpoint"
    row = challenge_runs.row(run, scene.show(None, None).audit.report())
    assert row == [1, "done", 1, "0:00:00", "-", 0, 0, 1, "nuzlocke broken at 0:00:00: a soft reset in Route"]


@pytest.mark.real
@pytest.mark.parametrize(("game", "starter"), [("red", "Charmander"), ("blue", "Charmander"), ("yellow", "Pikachu")])
def test_it_reads_a_real_run_and_sees_a_soft_reset(scratch, ledgehop, request, game, starter):
    Path("game").write_bytes(request.getfixturevalue(game).data)
    assert ledgehop("play", "game", "--until", "start_game", "--starter", starter, "--run-dir", "run")[0] == 0
    with Path("run/inputs.jsonl").open("a") as log:
        log.write('[30, ["a", "b", "start", "select"]]\n[90, []]\n')
    ended = subprocess.run([sys.executable, BENCHMARKS / "audit_rules.py", "game", log.name], capture_output=True)
    seen = json.loads(ended.stdout)
    assert (ended.returncode, len(seen["soft_resets"]), seen["blackouts"]) == (0, 1, [])
    assert [member["species"] for member in seen["party"]] == [starter.upper()]

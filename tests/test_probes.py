"""The probes, through the command line and as a user's script calls them."""

import json
import shutil
from pathlib import Path

import pytest
from PIL import Image

from ledgehop import probes
from ledgehop.cartridge import load_save
from ledgehop.cli import main
from ledgehop.core.errors import BadInput
from ledgehop.core.names import title
from ledgehop.goals import Goal, GoalFailed, HealGoal
from ledgehop.missions import Mission, storyline
from ledgehop.probes import session, sites
from ledgehop.runner import open_run, run_mission
from ledgehop.tools import buy, settle
from ledgehop.tools.gamedata.catalog import Catalog
from ledgehop.tools.gamedata.location_files import CATALOG_FILE, KINDS, data_folder

MONEY = range(0xD347, 0xD34A)


@pytest.fixture
def probe(tmp_path, monkeypatch, capsys):
    """Runs `ledgehop probe` with no real cartridge at hand."""
    monkeypatch.setenv("LEDGEHOP_CARTRIDGES", str(tmp_path))
    monkeypatch.chdir(tmp_path)

    def probe(*arguments):
        with pytest.raises(SystemExit) as ended:
            main(["probe", *map(str, arguments)])
        return ended.value.code, "".join(capsys.readouterr())

    return probe


@pytest.fixture
def data(tmp_path):
    return shutil.copytree(data_folder("practice"), tmp_path / "data")


@pytest.fixture(scope="module")
def run(practice, tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    with open_run(practice, folder, seed=7) as ctx:
        for mission in storyline("practice"):
            run_mission(mission.goals, ctx, mission.name)
    return folder


@pytest.fixture(scope="module")
def fernby(practice, run):
    return probes.survey_cities(practice, ["Fernby"], run=run)


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def edit(path, change):
    file = json.loads(path.read_bytes())
    change(file["cities"])
    path.write_text(json.dumps(file))


def cut_story(monkeypatch, *more):
    first = storyline("practice")[0]
    missions = [first, Mission(MISSION_NAME="more", GOALS=list(more))]
    monkeypatch.setattr(session, "storyline", lambda *_: missions)


def test_the_shipped_catalog_matches_the_cartridge(cartridge):
    shipped, read = Catalog.shipped(cartridge.game), probes.read_catalog(cartridge)
    assert shipped.model_dump() == read.model_dump(), "run `ledgehop probe catalog` on this cartridge"


def test_probes_write_the_shipped_files_byte_for_byte(probe, tmp_path):
    assert probe("catalog", "--data", "new")[0] == 0
    assert probe("city", "--all", "--data", "new")[0] == 0
    assert contents(tmp_path / "new") == contents(data_folder("practice"))


def test_a_real_city_matches_the_shipped_files(red):
    survey = probes.survey_cities(red, ["Pallet", "Mt. Moon"])
    assert not survey.unreached
    assert survey.differences(data_folder("red")) == []


def test_a_run_folder_gives_the_same_entries_and_is_only_read(probe, run):
    before = contents(run)
    code, output = probe("city", "SALTMERE_CITY", "--check", "--run", run)
    assert code == 0, output
    assert "playing  start_game" not in output
    assert contents(run) == before


def test_a_clerk_is_listed_only_if_a_shop_opened(practice, run, monkeypatch):
    monkeypatch.setattr(sites, "settle", lambda ctx, **options: None if options else settle(ctx))
    survey = probes.survey_cities(practice, ["Fernby"], run=run)
    assert survey.unreached == ["Clerk in Fernby Store: no shop with a list of goods opened"]


def test_a_probe_starts_where_a_save_stands(probe, practice, run):
    code, output = probe("city", "saltmere", "--check", "--save", run / "game.sav")
    assert (code, "visited  Healer in Saltmere Clinic" in output, "playing" in output) == (0, True, False), output
    with probes.open_probe(practice, save=load_save(run / "game.sav")) as ctx:
        here = title(ctx.game.position().map)
    Path("vale.gb").write_bytes(practice.data)
    assert probe("map", "--save", run / "game.sav", "--cartridge", "vale.gb")[1].startswith(here)
    assert "either --run or --save" in probe("map", "--save", run / "game.sav", "--run", run)[1]


def test_named_landmarks_and_another_side_of_a_counter_pass_and_names_are_kept(fernby, data):
    def name(cities):
        cities["fernby"][0]["name"] = "the clinic"
        cities["fernby"].append({"name": "my spot", "map": "route_1", "stand": [9, 3]})

    edit(data / "landmarks.json", name)
    edit(data / "pokemarts.json", lambda cities: cities["fernby"][0].update(stand=[2, 2], facing="left"))
    before = json.loads((data / "landmarks.json").read_bytes())["cities"]["fernby"]
    assert fernby.differences(data) == []
    fernby.write(data)
    after = json.loads((data / "landmarks.json").read_bytes())["cities"]["fernby"]
    assert (len(after), [entry for entry in before if entry not in after]) == (len(before), [])


@pytest.mark.parametrize(
    ("file", "change", "message"),
    [
        ("pokemarts.json", lambda cities: cities["fernby"][0].update(door=[1, 1]), "and (1, 1) in the file"),
        ("gyms.json", lambda cities: cities["fernby"][0].update(stand=[0, 0]), "and (0, 0) in the file"),
        ("pokemon_centers.json", lambda cities: cities.pop("fernby"), "Fernby Clinic is missing"),
        ("landmarks.json", lambda cities: cities["fernby"].append(cities["saltmere"][0]), "nothing that matches"),
    ],
)
def test_a_wrong_entry_is_found_and_put_right(fernby, data, file, change, message):
    edit(data / file, change)
    [difference] = fernby.differences(data)
    assert difference.startswith(f"{file}, fernby: ")
    assert message in difference
    fernby.write(data)
    assert contents(data) == contents(data_folder("practice"))


def test_check_writes_nothing_and_exits_with_1(probe, data):
    edit(data / "gyms.json", dict.clear)
    (data / CATALOG_FILE).write_bytes(
        (data / CATALOG_FILE).read_bytes().replace(b'"party_size": 6', b'"party_size": 5')
    )
    before = contents(data)
    for command, message in (
        (["city", "fernby"], "gyms.json, fernby"),
        (["catalog"], "party_size is 6 in the game, and 5"),
    ):
        code, output = probe(*command, "--check", "--data", data)
        assert code == 1
        assert message in output
    assert contents(data) == before


def test_a_city_that_the_story_does_not_reach_keeps_its_entries(probe, data, monkeypatch):
    cut_story(monkeypatch)
    code, output = probe("city", "fernby", "saltmere", "--data", data)
    assert code == 1
    assert "not reached: Healer in Saltmere Clinic: the storyline opens no way there" in output
    assert contents(data) == contents(data_folder("practice"))
    assert "Saltmere Clinic is listed, but was not reached" in probe("city", "saltmere", "--check")[1]


def test_a_story_that_fails_is_named_as_the_cause(practice, monkeypatch, tmp_path):
    class Hopeless(Goal):
        def run(self, ctx):
            raise GoalFailed("no hope")

    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    cut_story(monkeypatch, Hopeless())
    survey = probes.survey_cities(practice, ["Saltmere"])
    assert not survey.complete
    assert "the storyline stopped first" in survey.unreached[0]
    assert "no hope" in survey.unreached[0]


def test_a_damaged_file_is_refused_and_kept(probe, data):
    (data / KINDS[2].file).write_text("{")
    before = contents(data)
    code, output = probe("city", "fernby", "--data", data)
    assert code == 2
    assert "visited" not in output
    assert contents(data) == before


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("city", "name a city, or pass --all"),
        ("city fernbie", "did you mean 'fernby'"),
        ("city route_1", "needs Red|there is no city"),
        ("city pewter", "needs Red or Blue or FireRed or LeafGreen or Yellow: pass --cartridge"),
        ("city fernby --run .", "not a run folder"),
        ("map", "name a map"),
        ("map fernby --png map.jpg", "ends in .png"),
        ("map fernby --after nowhere", "there is no mission"),
        ("encounters pipwig", "did you mean 'Pipwing'"),
        ("ram", "name the buttons"),
        ("ram jump", "there is no button 'jump'"),
    ],
)
def test_bad_input(probe, tmp_path, arguments, message):
    code, output = probe(*arguments.split())
    assert code == 2
    assert any(each in output for each in message.split("|"))
    assert not contents(tmp_path)


def test_a_run_of_another_cartridge_or_without_checkpoints(practice, run, tmp_path):
    shutil.copy(run / "run.json", tmp_path)
    with pytest.raises(BadInput, match="no sound checkpoint"), probes.open_probe(practice, run=tmp_path):
        pass
    (tmp_path / "run.json").write_text((run / "run.json").read_text().replace(practice.sha1, "0" * 40))
    with pytest.raises(BadInput, match="another cartridge"), probes.open_probe(practice, run=tmp_path):
        pass


def test_a_map_as_text_and_as_a_picture(probe, play, practice):
    game = play(practice).game
    area, (_, x, y) = game.atlas.areas[game.position().map], game.position()
    code, output = probe("map", "--after", "start_game")
    rows = output.split("\n\n")[1].splitlines()
    assert (code, len(rows), len(rows[0]), rows[y][x]) == (0, area.height, area.width, "@")
    assert all(repr(thing.name) in output for thing in area.things)
    assert probe("map", area.name, "--png", "map.png")[0] == 0
    with Image.open("map.png") as picture:
        assert picture.width * area.height == picture.height * area.width


def test_encounters_by_map_and_by_species(probe):
    def listed(*names):
        return json.loads(probe("encounters", *names, "--json")[1].splitlines()[0])["encounters"]

    everything = listed()
    assert listed("PIPWING") == [row for row in everything if row["species"] == "Pipwing"] != []
    land = [row["share"] for row in listed("route 1") if row["method"] == "land"]
    assert sum(land) == pytest.approx(1, abs=0.001)
    assert land == sorted(land, reverse=True)
    assert probe("encounters", "Fernby Clinic")[1].startswith("No wild encounters")


def test_find_changes_finds_the_money_and_leaves_the_game_as_it_was(play, practice):
    ctx = play(practice)
    clock = ctx.game.clock
    before = clock.frame, clock.emulator.save_state()
    changes = probes.find_changes(ctx, lambda ctx: buy(ctx, {ctx.game.dex.items["Snare"]: 1}), trials=2)
    assert any(change.address in MONEY for change in changes)
    assert probes.find_changes(ctx, lambda ctx: ctx.game.idle(100)) == []
    assert (clock.frame, clock.emulator.save_state()) == before


def test_ram_with_a_mission_as_the_action(probe, tmp_path):
    source = "from ledgehop.goals import *\nMISSION_NAME = 'm'\nGOALS = [BuyGoal('Snare')]"
    (tmp_path / "m.py").write_text(source)
    code, output = probe("ram", "--mission", "m.py", "--trials", 2)
    assert code == 0
    assert "D31D: 00 -> 01 (+1)" in output
    (tmp_path / "m.py").write_text(source.replace("Snare", "Snore"))
    assert "did you mean 'Snare'" in probe("ram", "--mission", "m.py")[1]


def test_rewinding_undoes_progress_too(play, practice):
    ctx = play(practice)
    here = ctx.game.position()
    with probes.rewinding(ctx):
        run_mission([HealGoal()], ctx, "aside")
        buy(ctx, {ctx.game.dex.items["Snare"]: 1})
    assert (ctx.game.position(), ctx.progress.done, dict(ctx.game.bag())) == (here, {}, {})


def test_a_recorded_run_is_never_rewound(practice, tmp_path):
    with open_run(practice, tmp_path) as ctx, pytest.raises(BadInput, match="never rewound"), probes.rewinding(ctx):
        pass

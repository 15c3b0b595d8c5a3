"""The files in `data/`: how they are written, read and used."""

import json
import shutil

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from pydantic import JsonValue, RootModel

from ledgehop.core.errors import BadInput
from ledgehop.core.user_files import decode, read_model, write_model
from ledgehop.tools.gamedata.catalog import Catalog
from ledgehop.tools.gamedata.location_files import KINDS, Center, LocationFile, data_folder
from ledgehop.tools.gamedata.locations import Locations

json_values = st.recursive(
    st.none() | st.integers() | st.text(max_size=50),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(max_size=9), inner),
    max_leaves=25,
)


@pytest.fixture
def game(play, practice):
    return play(practice, None).game


@pytest.fixture
def folder(game, tmp_path):
    return shutil.copytree(data_folder(game.name), tmp_path / "data")


def people(locations):
    return [index.spellings() for index in (locations.centers, locations.marts, locations.gyms)]


@settings(max_examples=40)
@given(value=json_values)
def test_what_is_written_reads_back(tmp_path_factory, value):
    path = tmp_path_factory.getbasetemp() / "value.json"
    write_model(path, RootModel[JsonValue](value))
    assert read_model(path, RootModel[JsonValue]).root == value


def test_each_field_has_one_line_and_keeps_its_accents(tmp_path):
    write_model(tmp_path / "x.json", RootModel[JsonValue]({"door": [1, 2], "name": "Café"}))
    assert (tmp_path / "x.json").read_text("utf-8") == '{\n  "door": [1, 2],\n  "name": "Café"\n}\n'


@pytest.mark.parametrize("name", Catalog.shipped_games())
def test_the_shipped_files_list_every_city_of_the_catalog(name):
    names = Catalog.shipped(name).names
    centers, marts, gyms, landmarks = (set(LocationFile.read(data_folder(name), kind).cities) for kind in KINDS)
    unplayed = {"battle_frontier_outside_east", "battle_frontier_outside_west"}  # no probe takes the ferry there
    wanted = [set(names[kind]) - unplayed for kind in ("center", "mart", "gym")]
    wanted[1].discard("two_island")  # its stall stands in the open, and an entry names a door
    assert [centers, marts, gyms] == wanted
    assert landmarks >= centers | marts | gyms


def test_the_shipped_files_name_the_people_that_the_cartridge_has(play, cartridge):
    game = play(cartridge, None).game
    assert people(Locations.load(game)) == people(Locations.unmapped(game))


def test_the_cartridge_serves_where_there_are_no_files(game, tmp_path):
    assert people(Locations.load(game, tmp_path)) == people(Locations.load(game))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_saved_again(game, folder, encoding):
    for kind in KINDS:
        path = folder / kind.file
        path.write_bytes(path.read_text(encoding="utf-8").replace("\n", "\r\n").encode(encoding))
    assert people(Locations.load(game, folder)) == people(Locations.load(game))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is not valid"),
        ('{"version": 2}', "version"),
        ('{"citys": {}}', "citys"),
        ('{"cities": {"x": [{"map": 1}]}}', r"cities\.x\.0\.map"),
        (" " * (4 * 1024 * 1024 + 1), "limit is 4 MiB"),
    ],
    ids=["empty", "newer", "misspelt", "wrong type", "huge"],
)
def test_a_damaged_file_is_named(game, folder, text, message):
    (folder / Center.file).write_text(text)
    with pytest.raises(BadInput, match=f"{Center.file}.*{message}"):
        Locations.load(game, folder)


def test_a_file_that_names_the_wrong_person(game, folder):
    file = json.loads((folder / Center.file).read_bytes())
    clerk = Locations.load(game).clerks()[0]
    for person, message in ((clerk.name, "is not a healer"), ("Nobody", "there is no person")):
        next(iter(file["cities"].values()))[0].update(map=clerk.place.map, person=person)
        (folder / Center.file).write_text(json.dumps(file))
        with pytest.raises(BadInput, match=message):
            Locations.load(game, folder)


@given(text=st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\ufeff"), max_size=30))
@example(text="»")
@example(text="# coding: cp1252\n€")
def test_utf_8_is_never_taken_for_another_encoding(text):
    assert decode(text.encode()) == text

"""Thin ice, mechanisms and footpaths, laid over the practice game's town."""

from types import SimpleNamespace

import pytest
from toys import drawn

from ledgehop.core.errors import NavigationError
from ledgehop.core.keys import CrackIce, StepOn
from ledgehop.core.maps import Direction, Place, Terrain
from ledgehop.core.state import TravelMode
from ledgehop.tools import Destination, travel
from ledgehop.tools.navigation import repels_and_bicycle
from ledgehop.tools.navigation.puzzles import Locksmith
from ledgehop.tools.pathfinding.grid import Step
from ledgehop.tools.pathfinding.thin_ice import steps_over


def cells(picture, letters):
    return {(x, y) for y, row in enumerate(picture.split()) for x, mark in enumerate(row) if mark in letters}


@pytest.mark.parametrize("picture", ["#Li iii ii# #S#", "iiiLiii i#iii#i iiiiiii ###S###"])
def test_a_walk_cracks_each_cell_of_a_sheet_once(picture):
    [here], [last], ice, trodden = cells(picture, "S"), cells(picture, "L"), cells(picture, "iL"), []
    for direction in steps_over(ice, here, last):
        trodden.append(here := direction.of(here))
    assert (sorted(trodden), here) == (sorted(ice), last)


@pytest.mark.parametrize("picture", ["iLi #S#", "L#i #iS", "iL ii S#"])
def test_some_sheets_allow_no_such_walk(picture):
    [here], [last] = cells(picture, "S"), cells(picture, "L")
    assert steps_over(cells(picture, "iL"), here, last) is None


@pytest.fixture
def square(early):
    """The town, and the corner of four open cells in it, with one more below."""
    town = early.game.atlas.areas["Fernby Town"]
    taken = {thing.place.cell for thing in town.things} | {exit.cell for exit in town.exits}
    free = set(town.cells(Terrain.FLOOR)) - taken
    x, y = next((x, y) for x, y in sorted(free) if all((x + i % 2, y + i // 2) in free for i in range(5)))
    travel(early, Destination.place(Place(town.name, x, y + 2)))
    return town, x, y


def walked(ctx, monkeypatch):
    steps, walk = [], ctx.game.walk
    monkeypatch.setattr(ctx.game, "walk", lambda more: steps.extend(more) or walk(more))
    return steps


def test_ice_is_cracked_from_its_start_and_spoilt_ice_is_left(early, square, monkeypatch):
    town, x, y = square
    monkeypatch.setitem(vars(town), "thin_ice", frozenset((x + i % 2, y + i // 2) for i in range(4)))
    monkeypatch.setattr(early.game, "cleared", lambda _place: False)
    locksmith, key = Locksmith(early, lambda to: travel(early, to)), CrackIce((x, y + 2), (x, y))
    steps = walked(early, monkeypatch)
    locksmith.turn(town, key)
    assert steps == [Direction.UP, Direction.RIGHT, Direction.UP, Direction.LEFT]
    locksmith.turn(town, StepOn((key.start,)))
    assert early.game.position().cell == key.start
    monkeypatch.setattr(early.game, "cleared", lambda place: place.cell == (x + 1, y))
    locksmith.turn(town, key)
    assert early.game.position().map != town.name


def test_a_jammed_mechanism_is_reset_by_leaving_the_map(early, square, monkeypatch):
    town, x, y = square

    def jam(cells):
        def state(_game):
            """The way back onto the map is the first route between maps."""
            return any(event["event"] == "route" for event in early.recent)

        def after(fresh, _direction, to):
            return fresh if fresh or to not in cells else None

        early.recent.clear()
        monkeypatch.setitem(vars(town), "mechanism", SimpleNamespace(moves=(), state=state, after=after))

    jam({(x, y)})
    travel(early, Destination.place(Place(town.name, x, y)))
    assert early.game.position() == Place(town.name, x, y)
    assert [event["maps"][-1] for event in early.recent if event["event"] == "route"] == [town.name]
    jam({way.of((x, y)) for way in Direction})
    with pytest.raises(NavigationError, match="no way out"):
        travel(early, Destination.place(Place(town.name, x, y + 2)))


@pytest.mark.parametrize(
    ("road", "cycling", "expected"),
    [
        pytest.param("." * 30, False, (29, True), id="a long way"),
        pytest.param("....", False, (3, False), id="a short one"),
        pytest.param("..c.", False, (3, True), id="a cycle path"),
        pytest.param("...ff.", True, (2, True), id="up to a footpath"),
        pytest.param(".ff...", True, (5, False), id="over it on foot"),
        pytest.param("ff" + "." * 30, False, (2, False), id="only as far as its end, if a long way follows"),
    ],
)
def test_the_bicycle_is_mounted_and_left_as_the_ground_asks(early, monkeypatch, road, cycling, expected):
    area, _ = drawn(road, bikeable=True, footpaths=frozenset(cells(road, "f")), cycle_paths=frozenset(cells(road, "c")))
    modes = [TravelMode.WALKING, TravelMode.CYCLING][:: -1 if cycling else 1]
    monkeypatch.setattr(early.game, "travel_mode", lambda: modes[0])
    monkeypatch.setattr(early.game, "position", lambda: Place(area.name, 0, 0))
    monkeypatch.setattr(repels_and_bicycle, "repel", lambda *_: None)
    monkeypatch.setattr(repels_and_bicycle, "of_kind", lambda *_: ["a bicycle"])
    monkeypatch.setattr(repels_and_bicycle, "use_item", lambda *_: modes.reverse())
    path = [Step(Direction.RIGHT, (x, 0)) for x in range(1, len(road))]
    stint = repels_and_bicycle.use_repel_and_bicycle(early, area, path, ())
    assert (stint, modes[0] is TravelMode.CYCLING) == expected

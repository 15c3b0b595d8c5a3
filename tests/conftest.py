"""The cartridges at hand, and games that start at the end of any mission of their storyline."""

import gc
import inspect
import pickle
import runpy
import shlex
import sys
import tempfile
from contextlib import suppress
from functools import cache

import pytest
from filelock import FileLock
from hypothesis import HealthCheck, settings

from ledgehop import cartridge as cartridges
from ledgehop.cli import main
from ledgehop.core.clock import MINUTE
from ledgehop.core.errors import BadInput
from ledgehop.core.names import title
from ledgehop.games.gen3.frlg.editions import CHECKSUMS
from ledgehop.games.gen3.frlg.symbols import Build
from ledgehop.missions import storyline
from ledgehop.runner import MissionContext, run_mission

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

_REAL_CARTRIDGES, _FOLDER = cartridges.find_cartridges(), cartridges.cartridge_folder()
"""Found before any test changes the environment."""
_REQUIRED_GAMES = ("red", "blue", "yellow", "firered", "emerald")
_OTHER_EDITIONS = {"firered11": Build.FIRERED_1_1, "leafgreen": Build.LEAFGREEN_1_0, "leafgreen11": Build.LEAFGREEN_1_1}
"""They differ from FireRed 1.0 in little but addresses, so each gets a short test and not the whole suite."""
_REAL_GAMES = (*_REQUIRED_GAMES, *_OTHER_EDITIONS)


def pytest_addoption(parser):
    parser.addoption("--require-cartridges", action="store_true", help="fail, and do not skip, if a dump is missing")


def pytest_configure(config):
    missing = [title(game) for game in _REQUIRED_GAMES if game not in _REAL_CARTRIDGES]
    if missing and config.getoption("--require-cartridges"):
        raise pytest.UsageError(
            f"no dump of {', '.join(missing)} in {cartridges.cartridge_folder()}; LEDGEHOP_CARTRIDGES names the folder"
        )


@pytest.hookimpl(tryfirst=True)  # before -m selects
def pytest_collection_modifyitems(items):
    """A test is `real` if it uses a real game's fixture, or if a parameter names the game that it asks for."""
    for item in items:
        asked = list(item.fixturenames)
        for name, value in item.callspec.params.items() if hasattr(item, "callspec") else ():
            if isinstance(value, str) and (name.endswith(("cartridge", "edition")) or _takes_request(item)):
                asked.append(value)
        if any(game in asked for game in _REAL_GAMES):
            item.add_marker("real")


def pytest_collection_finish():
    gc.freeze()  # or each full collection walks through every module and test again


def _takes_request(item):
    return "request" in inspect.signature(item.function).parameters


@pytest.fixture(autouse=True)
def user_cache(tmp_path_factory, monkeypatch):
    """In a folder of the test run. What an earlier version left in the user's would hide a change."""
    folder = tmp_path_factory.getbasetemp() / "cache"
    monkeypatch.setattr("platformdirs.user_cache_dir", lambda name: str(folder / name))
    return folder


@pytest.fixture(autouse=True)
def _real_tests_are_marked(request):
    """Catches a test that finds its cartridge in some other way, which `make test-real` would miss."""
    yield
    if any(game in request.fixturenames for game in _REAL_GAMES) and not request.node.get_closest_marker("real"):
        pytest.fail("this test uses a real cartridge; mark it with pytest.mark.real")


@cache
def _cartridge(game):
    if game == "practice":
        return cartridges.practice_cartridge()
    if game not in _REAL_CARTRIDGES:
        pytest.skip(f"no {title(game)} cartridge; put a dump in the folder that LEDGEHOP_CARTRIDGES names")
    return cartridges.load_cartridge(_REAL_CARTRIDGES[game])


@pytest.fixture(scope="session")
def practice():
    return _cartridge("practice")


@pytest.fixture(scope="session")
def red():
    return _cartridge("red")


@pytest.fixture(scope="session")
def blue():
    return _cartridge("blue")


@pytest.fixture(scope="session")
def yellow():
    return _cartridge("yellow")


@pytest.fixture(scope="session")
def firered():
    return _cartridge("firered")


@pytest.fixture(scope="session")
def emerald():
    return _cartridge("emerald")


@pytest.fixture(scope="session", params=["practice", "red", "blue", "yellow", "firered", "emerald"])
def cartridge(request):
    """Each cartridge at hand in turn."""
    return _cartridge(request.param)


@pytest.fixture(scope="session", params=_OTHER_EDITIONS)
def other_edition(request):
    """FireRed 1.1, and LeafGreen in both revisions."""
    for path in sorted(_FOLDER.glob("*")):
        with suppress(BadInput):
            if (found := cartridges.load_cartridge(path)).sha1 == CHECKSUMS[_OTHER_EDITIONS[request.param]]:
                return found
    pytest.skip(f"no {request.param} cartridge; put a dump in the folder that LEDGEHOP_CARTRIDGES names")


@pytest.fixture(scope="session", params=["practice", "red", "blue"])
def gen1_cartridge(request):
    return _cartridge(request.param)


@pytest.fixture(scope="session", params=["red", "blue"])
def real_cartridge(request):
    return _cartridge(request.param)


@pytest.fixture(scope="session")
def state_folder(tmp_path_factory, worker_id):
    """The same for all of xdist's workers."""
    own = tmp_path_factory.getbasetemp()
    return own if worker_id == "master" else own.parent


def _state_after(folder, cartridge, mission, starter):
    """Each mission is played once, by the first worker to need it."""
    path = folder / f"{cartridge.sha1}-{mission}-{starter}.pickle"
    with FileLock(path.with_suffix(".lock")):
        if not path.exists():
            path.write_bytes(pickle.dumps(_play_mission(folder, cartridge, mission, starter)))
    return pickle.loads(path.read_bytes())


def _play_mission(folder, cartridge, mission, starter):
    """From the state that the one before it left."""
    *earlier, last = storyline(cartridge.game, mission)
    ctx = _context(folder, cartridge, earlier[-1].name if earlier else None, 0, starter)
    clock = ctx.game.clock
    try:
        run_mission(last.goals, ctx, last.name)
        return clock.emulator.save_state(), clock.frame
    finally:
        clock.emulator.close()


def _context(folder, cartridge, after, seed, starter):
    saved = None if after is None else _state_after(folder, cartridge, after, starter)
    game = cartridge.boot()
    if saved is not None:
        game.clock.restore(*saved)
    return MissionContext(game, seed=seed, starter=starter)


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    """An empty working folder. Loading a mission adds its folder to `sys.path`."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))


@pytest.fixture
def ledgehop(capsys):
    """The exit code, the output and the errors of a command."""

    def ledgehop(*arguments):
        with pytest.raises(SystemExit) as ended:
            main([str(argument) for argument in arguments])
        return ended.value.code, *capsys.readouterr()

    return ledgehop


@pytest.fixture
def shell(tmp_path, monkeypatch, capsys):
    """Runs a line of the docs in an empty folder, and gives its exit code and all that it printed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LEDGEHOP_CARTRIDGES", str(tmp_path))
    monkeypatch.setattr(sys, "path", list(sys.path))

    def shell(command):
        program, *arguments = shlex.split(command)
        code = 0
        try:
            main(arguments) if program == "ledgehop" else runpy.run_path(arguments[0], run_name="__main__")
        except SystemExit as ended:
            code = ended.code
        return code, "".join(capsys.readouterr())

    return shell


@pytest.fixture(scope="session")
def report_folder(tmp_path_factory):
    return tmp_path_factory.mktemp("reports")


@pytest.fixture
def play(monkeypatch, report_folder, state_folder):
    """`play(cartridge, after="start_game")` is a fresh context at the end of that mission; with None, at power-on."""
    monkeypatch.setattr(tempfile, "tempdir", str(report_folder))  # where a goal that gives up reports
    opened = []

    def play(cartridge, after="start_game", *, seed=0, starter=None):
        opened.append(_context(state_folder, cartridge, after, seed, starter))
        return opened[-1]

    yield play
    for ctx in opened:
        ctx.game.clock.emulator.close()


def _practice_after(mission):
    @pytest.fixture
    def fixture(play, practice):
        ctx = play(practice, mission)
        with ctx.game.clock.budget(60 * MINUTE, "the test"):
            yield ctx

    return fixture


# The practice game with a starter, with the first badge, and with both.
early, midway, late = map(_practice_after, ["start_game", "beat_wren", "beat_corwin"])

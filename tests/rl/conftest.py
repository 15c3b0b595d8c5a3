"""Environments for tests. Their starts are cached in a folder of the test run."""

import pytest


@pytest.fixture(autouse=True)
def cache(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.getbasetemp() / "cache"
    monkeypatch.setenv("XDG_CACHE_HOME", str(folder))  # for worker processes
    monkeypatch.setattr("platformdirs.user_cache_dir", lambda name: str(folder / name))
    return folder


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def make():
    import gymnasium

    made = []

    def make(**options):
        made.append(gymnasium.make("ledgehop.rl:Ledgehop-v0", **options))
        return made[-1]

    yield make
    for env in made:
        env.close()

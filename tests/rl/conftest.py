"""Environments for tests. Their starts are cached in a folder of the test run."""

import pytest


@pytest.fixture(autouse=True)
def cache_of_workers(user_cache, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(user_cache))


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

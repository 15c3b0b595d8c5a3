"""The newest picture and readings of a run. Only the game's thread reads the game; the servers take what is here."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ledgehop.core.clock import game_time
from ledgehop.core.emulator import Buttons
from ledgehop.core.names import title
from ledgehop.core.prompts import Choice, Text
from ledgehop.core.state import Pokemon
from ledgehop.goals import Goal
from ledgehop.runner.steps import SUB_GOAL, steps_of
from ledgehop.tools.dialogue.context import Event, MissionContext
from ledgehop.tools.gamedata.map_drawing import draw_ground
from ledgehop.watch.wording import describe

PICTURES_A_SECOND = 30

Picture = NDArray[np.uint8]

_READING_SECONDS = 0.08
_GOAL_STATES = {
    "goal_started": "running",
    "goal_done": "done",
    "goal_skipped": "met",
    "goal_abandoned": "left out",
    "goal_failed": "failed",
}
_FEEDS = {"text": "dialogue", "turn": "decisions"}
_UNLISTED = frozenset({"walk", "enter", "spent", "party", "screenshot", "cartridge", "ended", *_GOAL_STATES})
_FEED_LENGTH = 40


class Broadcast:
    def __init__(self, ctx: MissionContext, missions: Mapping[str, Iterable[Goal]]) -> None:
        self._ctx, self._game = ctx, ctx.game
        self.picture: Picture = ctx.game.clock.emulator.screen().copy()
        self.parts: dict[str, object] = {}
        """JSON values by name. Like the picture, it is replaced whole and never changed."""
        self.buttons: Buttons = ()
        self.outcome: str | None = None
        self._drawn_at = self._read_at = -1
        self._next_reading = 0.0
        self._goals = _goal_states(ctx.progress.done, missions)
        self._feeds: dict[str, deque[Event]] = {
            name: deque(maxlen=_FEED_LENGTH) for name in ("events", *_FEEDS.values())
        }
        self.read()

    def note(self, event: Event) -> None:
        """A sink. It runs when nobody watches too, so it only files the event."""
        kind = event["event"]
        if kind in _GOAL_STATES:
            self._goals[f"{event.get('mission')}/{event.get('goal')}"] = _GOAL_STATES[kind]
        elif kind not in _UNLISTED:
            self._feeds[_FEEDS.get(kind, "events")].append(event)

    def show_drawn(self) -> None:
        """The frame that was just played has been drawn."""
        self._show(self._game.clock.emulator.screen())
        if time.monotonic() >= self._next_reading:
            self.read()

    def show_still(self) -> None:
        """The game stands still, perhaps on a frame that was not drawn."""
        clock = self._game.clock
        if self._drawn_at != clock.frame:
            self._show(np.asarray(clock.emulator.screenshot()))
        if self._read_at != clock.frame:
            self.read()

    def _show(self, pixels: Picture) -> None:
        self._drawn_at = self._game.clock.frame
        if not np.array_equal(pixels, self.picture):
            self.picture = pixels.copy()

    def read(self) -> None:
        frame = self._read_at = self._game.clock.frame
        self._next_reading = time.monotonic() + _READING_SECONDS
        parts = self.parts | {
            "run": {"game": title(self._game.name), "seed": self._ctx.seed},
            "clock": {"frame": frame, "time": game_time(frame), "buttons": self.buttons},
            "goals": self._goal_rows(),
            "dialogue": [_line(event) for event in self._feeds["dialogue"]],
            "decisions": [{**event, "time": game_time(event["frame"])} for event in self._feeds["decisions"]],
            "events": [_line(event) for event in self._feeds["events"]],
        }
        readers: list[Callable[[], dict[str, object]]] = [self._prompt]
        for reader in readers + ([self._player, self._map] if self._game.started() else []):
            with suppress(Exception):  # in the middle of a scene memory can hold anything; the last reading stands
                parts |= reader()
        self.parts = parts

    def _goal_rows(self) -> list[dict[str, object]]:
        progress, rows = self._ctx.progress, []
        for key, state in _with_sub_goals(self._goals):
            mission, _, goal = key.partition("/")
            row: dict[str, object] = {"mission": mission, "goal": goal, "state": state}
            if key in progress.done:
                row["time"] = game_time(progress.done[key])
            elif state == "running" and goal == progress.goal:
                row["attempt"] = progress.attempt + 1
            rows.append(row)
        return rows

    def _prompt(self) -> dict[str, object]:
        prompt = self._game.prompt()
        said = prompt.text if isinstance(prompt, Text) else prompt.question if isinstance(prompt, Choice) else ""
        return {"prompt": {"text": said, "options": prompt.options if isinstance(prompt, Choice) else ()}}

    def _player(self) -> dict[str, object]:
        game = self._game
        return {
            "party": [_member(pokemon) for pokemon in game.party()],
            "player": {"money": game.money(), "badges": game.badges()},
        }

    def _map(self) -> dict[str, object]:
        game, here = self._game, self._game.position()
        area = game.atlas.areas[here.map]
        path = [place.cell for place in self._ctx.progress.path if place.map == area.name]
        if here.cell in path:
            path = path[path.index(here.cell) + 1 :]
        return {
            "ground": {"name": title(area.name), "rows": draw_ground(area)},
            "figures": {
                "player": here.cell,
                "facing": game.facing().button,
                "path": path,
                "shut": [cell for each in area.barriers if not each.open_when.holds(game) for cell in each.cells],
                "actors": [
                    {"name": title(thing.name), "role": thing.role, "cell": cell}
                    for thing, cell in game.actors().items()
                ],
            },
        }


def _goal_states(done: Collection[str], missions: Mapping[str, Iterable[Goal]]) -> dict[str, str]:
    """In the order of play. A resumed run does not go back for preparation that it has been played past."""
    planned = [step.key for name, goals in missions.items() for step in steps_of(goals, name)]
    reached = max((at for at, key in enumerate(planned) if key in done), default=0)
    states = {key: "done" for key in done if key not in planned}
    for at, key in enumerate(planned):
        states[key] = "done" if key in done else "left out" if at < reached else "waiting"
    return states


def _with_sub_goals(states: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """Each goal and its state, with a planner's sub-goals after it. A planner runs from its first sub-goal on."""
    families: dict[str, list[str]] = {key: [] for key in states if SUB_GOAL not in key}
    for key in states:
        if SUB_GOAL in key:
            families.setdefault(key.partition(SUB_GOAL)[0], []).append(key)
    for key, sub_goals in families.items():
        state = states.get(key, "waiting")
        if state == "waiting" and sub_goals:
            state = "failed" if states[sub_goals[-1]] == "failed" else "running"
        yield key, state
        yield from ((each, states[each]) for each in sub_goals)


def _line(event: Event) -> dict[str, str]:
    return {"time": game_time(event["frame"]), "kind": str(event["event"]), "text": describe(event)}


def _member(pokemon: Pokemon) -> dict[str, Any]:
    return {
        "species": pokemon.species.name,
        "nickname": pokemon.nickname,
        "level": pokemon.level,
        "hp": pokemon.hp,
        "max_hp": pokemon.max_hp,
        "status": str(pokemon.status),
        "moves": [(move.name, pp) for move, pp in pokemon.moves],
    }

"""The newest picture and readings of a run. Only the game's thread reads the game; the servers take what is here."""

from __future__ import annotations

import io
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ledgehop.core.clock import MINUTE, game_time
from ledgehop.core.emulator import Buttons
from ledgehop.core.names import title
from ledgehop.core.prompts import Choice, Text
from ledgehop.core.state import Pokemon
from ledgehop.goals import Goal
from ledgehop.runner.folder import hunts_of
from ledgehop.tools.dialogue.context import Event, MissionContext
from ledgehop.tools.gamedata.map_drawing import draw_ground
from ledgehop.watch.live.goal_list import GOAL_STATES, GoalList
from ledgehop.watch.pokedex_tally import PokedexTally
from ledgehop.watch.scores import score_tables
from ledgehop.watch.wording import describe, heading

PICTURES_A_SECOND = 30

Picture = NDArray[np.uint8]

_READING_SECONDS = 0.08
_UNLISTED = frozenset(
    {"walk", "enter", "spent", "party", "screenshot", "cartridge", "storyline", "hunt", "ended", *GOAL_STATES}
)
_FEED_LENGTH = 40
_LONGEST_SPEECH, _LONGEST_SILENCE = 12, MINUTE // 10
"""In passages, and in frames."""
_NO_PLAYER: dict[str, object] = {"party": [], "player": None, "ground": None, "figures": None}


class Broadcast:
    def __init__(self, ctx: MissionContext, missions: Mapping[str, Iterable[Goal]]) -> None:
        self._ctx, self._game = ctx, ctx.game
        self.picture: Picture = ctx.game.clock.emulator.screen().copy()
        self.parts: dict[str, object] = {**_NO_PLAYER, "prompt": None, "report": None, "score": None}
        """JSON values by name. Like the picture, it is replaced whole and never changed.

        Every part is there from the start, so that nothing stays on a page of the run that it showed before.
        """
        self.buttons: Buttons = ()
        self.outcome: str | None = None
        self.cause: str | None = None
        self.over = threading.Event()
        """Set when nothing more will change."""
        self._drawn_at = self._read_at = -1
        self._next_reading = 0.0
        self._goals = GoalList(ctx, missions)
        self._pokedex, self._hunts = PokedexTally(), hunts_of(ctx)
        self._events: deque[Event] = deque(maxlen=_FEED_LENGTH)
        self._turns: deque[Event] = deque(maxlen=_FEED_LENGTH)
        self._speeches: deque[list[Event]] = deque(maxlen=_FEED_LENGTH)
        self._speech: list[Event] = []
        self.read()

    def note(self, event: Event) -> None:
        """A sink. It runs when nobody watches too, so it only files the event."""
        kind = event["event"]
        self._read_at = -1  # or a game that is paused would keep the event back
        if kind == "text":
            self._hear(event)
        elif kind in GOAL_STATES:
            self._goals.note(event)
        elif kind == "turn":
            self._turns.append(event)
        elif kind not in _UNLISTED:
            self._events.append(event)
        if kind == "pokedex":
            self._pokedex.note(event)
        if kind in ("walk", "turn", "reload"):
            self._speech = []

    def _hear(self, passage: Event) -> None:
        """Passages that follow each other are one speech, or it would read backwards in a list of the newest first."""
        speech = self._speech
        if not 0 < len(speech) < _LONGEST_SPEECH or passage["frame"] - speech[-1]["frame"] > _LONGEST_SILENCE:
            self._speech = []
            self._speeches.append(self._speech)
        self._speech.append(passage)

    def end(self, outcome: str, cause: str | None, *, watched: bool) -> None:
        self.cause, self.outcome = cause, outcome
        if watched:
            self.show_still()
        self.read()

    def offer_report(self, path: Path) -> None:
        """The page gets the whole of it, since no server will be left to ask, and a page may not link to a file."""
        self.parts = self.parts | {"report": {"path": str(path), "html": path.read_text(encoding="utf-8")}}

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
            "run": {
                "game": title(self._game.name),
                "seed": self._ctx.seed,
                "buttons": self._game.clock.emulator.buttons,
            },
            "clock": {"frame": frame, "time": game_time(frame), "buttons": self.buttons},
            "goals": self._goals.rows(self.outcome),
            "pokedex": self._pokedex.grid(),
            "dialogue": [_speech(passages) for passages in self._speeches],
            "decisions": [{**event, "time": game_time(event["frame"])} for event in self._turns],
            "events": [_line(event) for event in self._events],
        }
        readers: list[Callable[[], dict[str, object]]] = [self._prompt, self._score]
        for reader in readers + ([self._player, self._map] if self._game.started() else []):
            with suppress(Exception):  # in the middle of a scene memory can hold anything; the last reading stands
                parts |= reader()
        self.parts = parts

    def _prompt(self) -> dict[str, object]:
        prompt = self._game.prompt()
        said = prompt.text if isinstance(prompt, Text) else prompt.question if isinstance(prompt, Choice) else ""
        return {"prompt": {"text": said, "options": prompt.options if isinstance(prompt, Choice) else ()}}

    def _score(self) -> dict[str, object]:
        records, hunts = self._ctx.rulebook.records(), self._hunts.up_to_now(self._ctx)
        hunting = hunts[-1].figures() if hunts and self._ctx.progress.encounters is not None else None
        return {"score": {"challenges": list(records), "tables": score_tables(records, hunts), "hunting": hunting}}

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


def as_png(picture: Picture) -> bytes:
    stream = io.BytesIO()
    Image.fromarray(picture).save(stream, "PNG", compress_level=1)
    return stream.getvalue()


def _speech(passages: list[Event]) -> dict[str, str]:
    return {"time": game_time(passages[0]["frame"]), "text": " ".join(map(describe, passages))}


def _line(event: Event) -> dict[str, str]:
    time, kind = game_time(event["frame"]), str(event["event"])
    return {"time": time, "kind": kind, "heading": heading(event), "text": describe(event)}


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

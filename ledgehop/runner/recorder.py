"""What the trace needs for a report: the steps walked, where the frames went, the party's levels, and stalls."""

import base64
import hashlib
import io
from collections import Counter, deque
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from typing import Any

from ledgehop.core.clock import MINUTE, game_time
from ledgehop.core.errors import Stuck
from ledgehop.core.game import Game
from ledgehop.core.maps import Direction
from ledgehop.core.prompts import BattleTurn, Free, Prompt, SendOut, Text, Title
from ledgehop.runner.report import describe
from ledgehop.tools.dialogue.context import Event, MissionContext

WALKING, BATTLES, MENUS, DIALOGUE, TRAINING, PERSON = "walking", "battles", "menus", "dialogue", "training", "person"
STALL_FRAMES = 5 * MINUTE

_ACTIONS = {
    **dict.fromkeys(("face", "push"), WALKING),
    "interact": DIALOGUE,
    **dict.fromkeys(("use_item", "toss", "use_field_move", "swap", "save", "hurry", "set_options"), MENUS),
    **dict.fromkeys(("deposit", "withdraw", "change_box", "store_items", "fetch_item"), MENUS),
}
"""What a free player can begin, besides a walk."""
_GOAL_ENDS = ("goal_done", "goal_abandoned", "goal_failed")
_OPENING_WAITS = 2
"""A battle is only known for one at its first turn. The waits that lead up to it are its opening."""
_MOST_SCREENSHOTS = 200
_QUIET_PERIOD = 60 * MINUTE
_UNREADABLE = (Stuck, LookupError, ValueError)
"""In the middle of a scene memory can hold anything, and recording must not fail a run."""


def fingerprint(game: Game) -> str:
    """Two games with the same work RAM are the same game."""
    return hashlib.sha1(game.clock.emulator.read(game.work_ram.start, len(game.work_ram))).hexdigest()


def roster(game: Game) -> list[dict[str, object]]:
    return [
        {"id": each.identity, "species": each.species.name, "nickname": each.nickname, "level": each.level}
        for each in (game.party() if game.started() else ())
    ]


def photograph(game: Game) -> str:
    """The screen as a PNG, in base64."""
    stream = io.BytesIO()
    game.clock.emulator.screenshot().save(stream, "PNG")
    return base64.b64encode(stream.getvalue()).decode()


class Recorder:
    """Stands between the bot and the game's actions, so it sees those of any goal. It only reads."""

    def __init__(self, ctx: MissionContext) -> None:
        self._ctx, self._game, self._clock = ctx, ctx.game, ctx.game.clock
        self._activity, self._spent = DIALOGUE, Counter[str]()
        self._charged_to = self._told_at = self._looked_at = self._clock.frame
        self._encounters: int | None = None
        self._last_waits: deque[tuple[str, int]] = deque(maxlen=_OPENING_WAITS)
        self._party: list[dict[str, object]] = []
        self._map = ""
        self._milestone: Hashable = None
        self._maps_seen: set[str] = set()
        self._idle_frames = self._screenshots = 0
        self._waiting_since: int | None = None

        game: Any = ctx.game
        self._walk, self._wait = ctx.game.walk, ctx.game.wait
        game.walk, game.wait = self._note_walk, self._note_wait
        for name, activity in _ACTIONS.items():
            setattr(game, name, self._counted_as(activity, getattr(game, name)))
        ctx.sinks.insert(0, self._note_event)  # first, so that a goal's frames are in the trace before its end
        self._clock.observers.append(self._look)

    def close(self) -> None:
        self._tell()
        self._ctx.record("ended", ram_sha1=fingerprint(self._game))

    def _counted_as(self, activity: str, action: Callable[..., None]) -> Callable[..., None]:
        def counted(*arguments: object, **options: object) -> None:
            self._begin(activity)
            action(*arguments, **options)

        return counted

    def _note_walk(self, steps: Sequence[Direction]) -> int:
        self._begin(WALKING)
        start = self._game.position()
        if taken := self._walk(steps):
            letters = "".join([step.button[0] for step in steps[:taken]])
            self._ctx.record("walk", map=start.map, x=start.x, y=start.y, steps=letters)
        return taken

    def _note_wait(self) -> Prompt:
        self._charge()
        self._waiting_since = self._clock.frame
        try:
            prompt = self._wait()
        finally:
            self._waiting_since = None
        if isinstance(prompt, BattleTurn | SendOut):
            self._join_battle()
        elif self._activity == BATTLES:
            if isinstance(prompt, Free) or (isinstance(prompt, Text | Title) and not self._game.in_battle()):
                self._begin(WALKING if isinstance(prompt, Free) else DIALOGUE)
                self._tell_party()
        elif not isinstance(prompt, Free):
            reading = isinstance(prompt, Text | Title) and self._activity != MENUS
            self._activity = DIALOGUE if reading else MENUS
            self._last_waits.append(self._charge())
        else:
            self._last_waits.clear()
        if self._activity != BATTLES and not isinstance(prompt, Title):
            self._tell_map()
        return prompt

    def _join_battle(self) -> None:
        if self._activity != BATTLES:
            for activity, frames in self._last_waits:
                if activity == DIALOGUE:
                    self._spent.update({DIALOGUE: -frames, BATTLES: frames})
            self._last_waits.clear()
            self._activity = BATTLES
            if self._ctx.intent.catch:  # a hunt changes nothing until it ends, and limits its own encounters
                self._idle_frames = 0

    def _begin(self, activity: str) -> None:
        self._charge()
        self._activity = activity

    def _charge(self) -> tuple[str, int]:
        activity = TRAINING if self._ctx.progress.training and self._activity != PERSON else self._activity
        frames, self._charged_to = max(self._clock.frame - self._charged_to, 0), self._clock.frame
        self._spent[activity] += frames
        return activity, frames

    def _note_event(self, event: Event) -> None:
        kind = event["event"]
        if kind in _GOAL_ENDS:
            self._tell()
        elif kind == "attempt_failed":
            self._tell()
            self._photograph()
            self._idle_frames = 0
        elif kind in ("takeover", "handback"):
            self._tell_spent()
            self._activity, self._idle_frames = PERSON if kind == "takeover" else WALKING, 0
        elif kind == "soft_reset":  # the same battle again is the plan, and no stall
            self._idle_frames = 0
        elif kind == "found":
            self._ctx.record("screenshot", png=photograph(self._game))
        elif kind == "reload":
            self._spent.clear()
            self._last_waits.clear()
            self._activity, self._party, self._map = WALKING, [], ""
            self._charged_to = self._told_at = self._looked_at = self._clock.frame

    def _look(self) -> None:
        """Once a minute, so that the trace of a run that is killed lacks little. A long hunt is told once an hour."""
        if (frames := self._clock.frame - self._looked_at) >= MINUTE:
            self._looked_at = self._clock.frame
            if self._encounters is None or self._clock.frame - self._told_at >= _QUIET_PERIOD:
                self._tell_spent()
            if self._encounters != self._ctx.progress.encounters:  # a hunt's encounters are its progress
                self._encounters, self._idle_frames = self._ctx.progress.encounters, 0
            with suppress(*_UNREADABLE):
                self._check_progress(frames)

    def _check_progress(self, frames: int) -> None:
        game = self._game
        milestone, here = (game.milestone(), game.position().map) if game.started() else (None, "")
        if milestone != self._milestone:
            self._milestone, self._maps_seen = milestone, set()
        if here not in self._maps_seen:
            self._maps_seen.add(here)
            self._idle_frames = 0
        elif not self._in_one_long_scene():
            before, self._idle_frames = self._idle_frames, self._idle_frames + frames
            if before < STALL_FRAMES <= self._idle_frames:
                self._photograph()
                cause = f"no new map, item, experience or story event in {game_time(self._idle_frames)}"
                self._ctx.note("stall", goal=self._ctx.progress.goal, cause=f"{cause}; {describe(game)}")

    def _in_one_long_scene(self) -> bool:
        return self._waiting_since is not None and self._clock.frame - self._waiting_since > MINUTE // 2

    def _tell(self) -> None:
        self._tell_spent()
        self._tell_party()

    def _tell_spent(self) -> None:
        self._charge()
        self._last_waits.clear()
        if spent := +self._spent:
            self._ctx.record("spent", **spent)
        self._spent.clear()
        self._told_at = self._looked_at = self._clock.frame

    def _tell_map(self) -> None:
        try:
            here = self._game.position()
        except _UNREADABLE:
            return
        if here.map != self._map and self._game.started() and not self._ctx.intent.quiet:
            self._map = here.map
            self._ctx.record("enter", map=here.map, x=here.x, y=here.y)

    def _tell_party(self) -> None:
        with suppress(*_UNREADABLE):
            if not self._ctx.intent.quiet and (party := roster(self._game)) != self._party:
                self._party = party
                self._ctx.record("party", members=party)

    def _photograph(self) -> None:
        """Now or never: a reload may drop this line of play from the input log."""
        self._screenshots += 1
        if self._screenshots <= _MOST_SCREENSHOTS:
            self._ctx.record("screenshot", png=photograph(self._game))

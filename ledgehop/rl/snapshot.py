"""One reading of the game a step, which the observation, the mask and the reward share."""

from collections.abc import Hashable
from contextlib import suppress
from typing import NamedTuple

from ledgehop.core.battle import BattleState
from ledgehop.core.conditions import EventCondition
from ledgehop.core.dex import Dex, Species
from ledgehop.core.errors import Stuck
from ledgehop.core.game import Readings
from ledgehop.core.maps import Direction, Place, Role
from ledgehop.core.prompts import Free, Prompt
from ledgehop.core.state import Bag, Pokemon


class Story(NamedTuple):
    """What seldom changes. Until it is read again, it is the same object."""

    events: frozenset[int]
    trainers_beaten: frozenset[int]
    """Those that have no event by name."""
    owned: tuple[Species, ...]
    bag: Bag


_NO_STORY = Story(frozenset(), frozenset(), (), {})


class Snapshot(NamedTuple):
    prompt: Prompt
    place: Place | None = None
    """None before a game has begun, when no other reading means anything."""
    facing: Direction = Direction.DOWN
    party: tuple[Pokemon, ...] = ()
    battle: BattleState | None = None
    badges: tuple[str, ...] = ()
    money: int = 0
    story: Story = _NO_STORY


def event_names(dex: Dex) -> dict[int, str]:
    return {number: name for name, number in reversed(dex.events.spellings().items()) if isinstance(name, str)}


class SnapshotReader:
    def __init__(self, game: Readings) -> None:
        self._game = game
        named = {EventCondition(event) for pair in game.dex.events.spellings().items() for event in pair}
        wins = (trainer.beaten for trainer in game.atlas.things(Role.TRAINER))
        self._wins = [win for win in wins if win is not None and win not in named]
        self.forget()

    def forget(self) -> None:
        self._story, self._was_free = _NO_STORY, False
        self._milestone: Hashable = None

    def look(self) -> Snapshot:
        game = self._game
        prompt = game.prompt()
        if not game.started():
            return Snapshot(prompt)
        place = battle = None
        with suppress(Stuck):  # between two maps
            place, battle = game.position(), game.battle()
        story = self._read_story(free=isinstance(prompt, Free))
        return Snapshot(prompt, place, game.facing(), game.party(), battle, game.badges(), game.money(), story)

    def _read_story(self, *, free: bool) -> Story:
        """Hundreds of flags, so only when they may have changed."""
        game, beaten = self._game, self._story.trainers_beaten
        if moved := (milestone := game.milestone()) != self._milestone:
            beaten = frozenset([number for number, win in enumerate(self._wins) if win.holds(game)])
        # A catch and an evolution need not move the milestone, but each ends with a free player.
        if moved or (free and not self._was_free):
            events, owned = frozenset(filter(game.event, game.dex.events)), tuple(filter(game.owns, game.dex.species))
            self._story = Story(events, beaten, owned, game.bag())
        self._milestone, self._was_free = milestone, free
        return self._story

"""One reading of the game a step, which the observation, the mask and the reward share."""

from collections.abc import Hashable
from contextlib import suppress
from typing import NamedTuple

from ledgehop.core.battle import BattleState
from ledgehop.core.conditions import EventCondition
from ledgehop.core.dex import Species
from ledgehop.core.errors import Stuck
from ledgehop.core.game import Readings
from ledgehop.core.maps import Direction, Place, Role
from ledgehop.core.prompts import Free, Prompt
from ledgehop.core.state import Bag, Pokemon


class Story(NamedTuple):
    """What seldom changes. While it stays the same, it is the same object."""

    events: frozenset[int]
    trainers_beaten: frozenset[int]
    """Those that have no event by name."""
    owned: tuple[Species, ...]
    bag: Bag


class Sight(NamedTuple):
    prompt: Prompt
    place: Place | None = None
    """None before a game has begun, when no other reading means anything."""
    facing: Direction = Direction.DOWN
    party: tuple[Pokemon, ...] = ()
    battle: BattleState | None = None
    badges: tuple[str, ...] = ()
    money: int = 0
    story: Story = Story(frozenset(), frozenset(), (), {})


class Eyes:
    def __init__(self, game: Readings) -> None:
        self._game = game
        named = {EventCondition(event) for pair in game.dex.events.spellings().items() for event in pair}
        wins = (trainer.beaten for trainer in game.atlas.things(Role.TRAINER))
        self._wins = [win for win in wins if win is not None and win not in named]
        self._story: tuple[Hashable, Story] | None = None

    def forget(self) -> None:
        self._story = None

    def look(self) -> Sight:
        game = self._game
        prompt = game.prompt()
        if not game.started():
            return Sight(prompt)
        place = battle = None
        with suppress(Stuck):  # between two maps
            place, battle = game.position(), game.battle()
        party = game.party()
        # A catch and an evolution need not move the milestone, but each ends with a free player.
        stamp = game.milestone(), isinstance(prompt, Free)
        if self._story is None or self._story[0] != stamp:
            self._story = stamp, self._read_story()
        return Sight(prompt, place, game.facing(), party, battle, game.badges(), game.money(), self._story[1])

    def _read_story(self) -> Story:
        game = self._game
        return Story(
            frozenset(filter(game.event, game.dex.events)),
            frozenset([number for number, beaten in enumerate(self._wins) if beaten.holds(game)]),
            tuple(filter(game.owns, game.dex.species)),
            game.bag(),
        )

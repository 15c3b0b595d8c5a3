"""A game as a learner meets it: an observation, a mask, and a step. The environment and `PolicyGoal` share this."""

from typing import Any, Literal

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ledgehop.core.prompts import Busy, Free
from ledgehop.rl.buttons import Buttons, draw
from ledgehop.rl.offered import Offered
from ledgehop.rl.pictures import SCREENS_SHAPE, VISITED_SHAPE, Footprints, Picture, Screens
from ledgehop.rl.snapshot import SnapshotReader
from ledgehop.rl.vector import VectorReader
from ledgehop.tools import MissionContext

Observation = dict[str, NDArray[Any]]
Actions = Literal["buttons", "offers"]


class Senses:
    def __init__(self, ctx: MissionContext, actions: Actions) -> None:
        game = ctx.game
        self._clock, self._atlas = game.clock, game.atlas
        self.controls = Buttons(game.clock) if actions == "buttons" else Offered(ctx)
        self._reader, self.vector = SnapshotReader(game), VectorReader(game)
        self._screens = Screens(game.clock.emulator.screen())
        self.boxes: dict[str, spaces.Box] = {
            "screens": spaces.Box(0, 255, SCREENS_SHAPE, np.uint8),
            "visited": spaces.Box(0, 255, VISITED_SHAPE, np.uint8),
            "vector": spaces.Box(0, 1, (len(self.vector),), np.float32),
            **self.controls.spaces,
        }

    def begin(self) -> Observation:
        """Forget what was seen, and look."""
        self.controls.reset()
        draw(self._clock, 2)  # the first frame after a load may be drawn only in part
        self._reader.forget()
        self.snapshot, self.footprints, self._stuck = self._reader.look(), Footprints(self._atlas), 0
        if self.snapshot.place is not None:
            self.footprints.mark(self.snapshot.place)
        return self._observe(self._screens.fill(self._clock.emulator.screen()))

    def step(self, action: int) -> Observation:
        self.controls.perform(action)
        before, self.snapshot = self.snapshot, self._reader.look()
        place, prompt = self.snapshot.place, self.snapshot.prompt
        self._stuck = self._stuck + isinstance(prompt, Free) if place == before.place else 0
        self.new_map = self.new_tile = False
        if place is not None and not isinstance(prompt, Busy):  # in a doorway, the map changes before the cell
            self.new_map, self.new_tile = self.footprints.mark(place)
        return self._observe(self._screens.push(self._clock.emulator.screen()))

    def _observe(self, screens: Picture) -> Observation:
        self.mask = self.controls.offer(self.snapshot)
        return {
            "screens": screens,
            "visited": self.footprints.around(self.snapshot.place),
            "vector": self.vector.read(self.snapshot, self._stuck),
            **self.controls.observe(),
        }

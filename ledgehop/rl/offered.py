"""The offered actions as an action space: action N takes the Nth offer of the moment."""

import zlib
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ledgehop.agents import Offer, OfferKind, Pilot
from ledgehop.core.battle import Fight
from ledgehop.core.prompts import Busy
from ledgehop.rl.buttons import STEP_FRAMES, Mask, draw
from ledgehop.rl.snapshot import Snapshot
from ledgehop.rl.vector import scaled_advantage
from ledgehop.tools import MissionContext
from ledgehop.tools.knowledge import Knowledge

MOST_OFFERS = 64

_KINDS = {kind: index for index, kind in enumerate(OfferKind)}
_NAME_BITS = 16
_FEATURES = len(_KINDS) + _NAME_BITS + 1


class Offered:
    """An action past the last offer lets a step's time pass."""

    count = MOST_OFFERS

    def __init__(self, ctx: MissionContext) -> None:
        self._ctx = ctx
        self.spaces: dict[str, Any] = {"offers": spaces.Box(0, 1, (MOST_OFFERS * _FEATURES,), np.float32)}
        self.offers: list[Offer] = []
        self.reset()
        self._features = np.zeros((MOST_OFFERS, _FEATURES), np.float32)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(offer.key for offer in self.offers)

    def reset(self) -> None:
        self.pilot = Pilot(self._ctx, healing=False, repetition=False)  # those rules are for the policy to learn

    def offer(self, snapshot: Snapshot) -> Mask:
        self.offers = self.pilot.offers()[:MOST_OFFERS]
        self._features[:] = 0
        for row, offer in zip(self._features, self.offers, strict=False):
            row[_KINDS[offer.kind]] = 1
            row[len(_KINDS) : -1] = zlib.crc32(offer.key.encode()) >> np.arange(_NAME_BITS) & 1
            if isinstance(offer.target, Fight) and (battle := snapshot.battle) is not None and battle.me.usable:
                move = battle.me.moves[offer.target.slot].move
                row[-1] = scaled_advantage(Knowledge.of(self._ctx.game).advantage([move], battle.foe.types))
        return np.arange(MOST_OFFERS) < max(len(self.offers), 1)

    def observe(self) -> dict[str, NDArray[np.float32]]:
        return {"offers": self._features.flatten()}

    def perform(self, action: int) -> None:
        game = self._ctx.game
        if action < len(self.offers):
            self.pilot.take(self.offers[action])
        else:
            game.idle(STEP_FRAMES)
        for _ in range(STEP_FRAMES):  # on a crowded map, some frames look busy though the player is free
            draw(game.clock, 1)
            if not isinstance(game.prompt(), Busy):
                break

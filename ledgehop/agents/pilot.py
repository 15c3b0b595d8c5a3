"""Which offers stand, given what was tried before, and what comes of taking one."""

import zlib
from typing import NamedTuple

from pydantic import BaseModel

from ledgehop.agents.actions import BattleWaits
from ledgehop.agents.offers import Offer, OfferKind, list_offers
from ledgehop.core.clock import MINUTE, TakenOver
from ledgehop.core.dex import Status
from ledgehop.core.errors import Blackout, GoalFailed
from ledgehop.core.game import Readings
from ledgehop.core.prompts import Free
from ledgehop.core.state import Pokemon
from ledgehop.tools import MissionContext
from ledgehop.tools.menus.medicine import low_on_pp

__all__ = ["Outcome", "Pilot", "Trail", "needs_rest"]

_LONGEST_ACTION = 30 * MINUTE
_MOST_REPEATS, _WITHDRAWN_FOR = 3, 50
_LOW_HEALTH, _LOW_WHEN_POISONED, _FEW_ATTACKS = 0.35, 0.7, 3
_WALKS = (OfferKind.EXIT, OfferKind.TALK, OfferKind.HEAL)
_CAN_LOOP = (OfferKind.EXIT, OfferKind.TALK, OfferKind.LEAD)


class Outcome(NamedTuple):
    text: str
    failed: bool = False
    notable: bool = False
    """A failure or a blackout."""


class Trail(BaseModel):
    """What a pilot remembers. An offer is known by its map and key."""

    kept: str | None = None
    """The walk that a battle has interrupted."""
    story: int = 0
    """A checksum of the game's milestone. When that moves, the rest is forgotten."""
    withdrawn: dict[str, int] = {}
    """Each with the number of actions after which it gets another chance."""
    taken: dict[str, int] = {}

    def follow(self, game: Readings) -> None:
        if (story := zlib.crc32(repr(game.milestone()).encode())) != self.story:
            self.story, self.withdrawn, self.taken = story, {}, {}

    def withdraw(self, name: str) -> None:
        self.withdrawn[name] = _WITHDRAWN_FOR

    def age(self) -> None:
        self.withdrawn = {name: left - 1 for name, left in self.withdrawn.items() if left > 1}

    def forget(self) -> None:
        self.kept, self.withdrawn, self.taken = None, {}, {}


def needs_rest(ctx: MissionContext) -> bool:
    """Whether none of the party's fighters is fit to go on."""

    def worn(pokemon: Pokemon) -> bool:
        least = _LOW_WHEN_POISONED if pokemon.status is Status.POISONED else _LOW_HEALTH
        return pokemon.health < least or pokemon.status is Status.FROZEN or low_on_pp(pokemon, _FEW_ATTACKS)

    party = ctx.game.party()
    return bool(party) and all(worn(party[slot]) for slot in ctx.fighters())


class Pilot:
    """Offers actions, and carries out the one that is picked.

    With `healing`, a worn party is offered only ways to heal. With `repetition`, a walk that was taken three times
    while nothing changed is left out.
    """

    def __init__(
        self, ctx: MissionContext, *, healing: bool = True, repetition: bool = True, trail: Trail | None = None
    ) -> None:
        self._ctx, self._healing, self._repetition = ctx, healing, repetition
        self.trail = Trail() if trail is None else trail

    def offers(self) -> list[Offer]:
        """Lets no time pass. After a battle, the walk that it interrupted is the only offer."""
        game, trail = self._ctx.game, self.trail
        trail.follow(game)
        offers = [offer for offer in list_offers(self._ctx) if self._name(offer) not in trail.withdrawn]
        if not game.started() or not isinstance(game.prompt(), Free):
            return offers
        if self._healing and needs_rest(self._ctx) and any(offer.kind is OfferKind.HEAL for offer in offers):
            offers = [offer for offer in offers if offer.kind in (OfferKind.HEAL, OfferKind.MEDICINE)]
        if kept := [offer for offer in offers if self.resumes(offer)]:
            return kept
        if self._repetition:
            fresh = [offer for offer in offers if self.times_taken(offer) < _MOST_REPEATS]
            if any(offer.kind is OfferKind.EXIT for offer in fresh):
                return fresh
            # No room is left without a way out.
            return [offer for offer in offers if offer.kind is OfferKind.EXIT or offer in fresh] or offers
        return offers

    def resumes(self, offer: Offer) -> bool:
        return self._name(offer) == self.trail.kept

    def times_taken(self, offer: Offer) -> int:
        """Since the story, the bag or the party's experience last moved."""
        return self.trail.taken.get(self._name(offer), 0)

    def take(self, offer: Offer) -> Outcome:
        """Play until the game asks again. An offer that fails is withdrawn; that and a blackout are not raised."""
        game, trail, name = self._ctx.game, self.trail, self._name(offer)
        trail.follow(game)
        trail.age()
        if offer.kind in _CAN_LOOP and name != trail.kept:
            trail.taken[name] = trail.taken.get(name, 0) + 1
        if offer.kind in (*_WALKS, OfferKind.SEARCH):
            trail.kept = None
        try:
            with game.clock.budget(_LONGEST_ACTION, offer.key):
                offer.play()
                game.wait()
                self._ctx.rulebook.watch()
        except BattleWaits:
            if offer.kind in _WALKS:
                trail.kept = name
            return Outcome("interrupted by a battle" if offer.kind in _WALKS else "done")
        except TakenOver:
            raise
        except Blackout as blackout:
            trail.kept = None
            return Outcome(str(blackout), notable=True)
        except GoalFailed as failure:
            trail.withdraw(name)
            return Outcome(f"failed, and withdrawn: {failure}", failed=True, notable=True)
        return Outcome("done")

    def _name(self, offer: Offer) -> str:
        game = self._ctx.game
        return offer.key if offer.kind is OfferKind.HEAL or not game.started() else f"{game.position().map}/{offer.key}"

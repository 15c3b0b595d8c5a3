"""Turns looks into events.

A frame can end in the middle of any routine, so a value is believed only when two looks running agree on it. Whatever
lasts `2 * STRIDE` frames is therefore seen, and a half-written value, which lasts two or three, never is. Each sign
that the readers use outlasts a line of text or an animation, and they say why.
"""

from collections import Counter
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from auditor.looks import NO_BATTLE, Look, Pokemon

STRIDE = 8
"""Frames from one look to the next."""
CATCH_ARRIVES_WITHIN = 60
"""Frames after its battle. Nobody can hand over a gift so soon."""
UNREADABLE_IF_NONE = ("party", "stored", "battle")


class Kind(Enum):
    BADGE = auto()
    HALL_OF_FAME = auto()
    SOFT_RESET = auto()
    BLACKOUT = auto()
    FIRST_BALL = auto()
    NEW_MAP = auto()
    HEAL = auto()
    BATTLE = auto()
    SENT_OUT = auto()
    MOVE = auto()
    ITEM = auto()
    FAINT = auto()
    CATCH = auto()
    END = auto()


class Event(NamedTuple):
    kind: Kind
    frame: int
    look: Look
    pokemon: Pokemon | None = None
    name: str = ""
    """Of the move or the item."""


class Chronicle:
    def __init__(self) -> None:
        self.believed: Look | None = None
        """None from power-on or a restart until a game is in play."""
        self.last: Look | None = None
        self.had_ball = False
        self._restart()

    def _restart(self) -> None:
        self.known: set[str] = set()
        self.out: set[str] = set()
        self.wild_until = -1
        self.in_credits = False

    def see(self, frame: int, look: Look | None) -> list[Event]:
        """`look` is None while no game is in play."""
        before, last, self.last = self.believed, self.last, look
        frame -= STRIDE  # when the first of the two looks was taken
        if look is None and last is None and before is not None:
            events = [] if self.in_credits else [Event(Kind.SOFT_RESET, frame, before)]
            self.believed = None
            self._restart()
            return events
        if look is None or last is None or look == before:
            return []
        if before is None:
            if look != last:
                return []
            before = Look(look.place, (), hall_of_fame_entries=look.hall_of_fame_entries)
        self.believed = now = Look._make(
            new if new == old and not (new is None and field in UNREADABLE_IF_NONE) else believed
            for field, new, old, believed in zip(Look._fields, look, last, before, strict=True)
        )
        changes = (self._progress, self._battle, self._party)
        return [Event(kind, frame, now, *rest) for each in changes for kind, *rest in each(frame, before, now)]

    def _progress(self, _frame: int, before: Look, now: Look) -> Iterator[tuple]:
        if now.badges > before.badges:
            yield (Kind.BADGE,)
        if now.hall_of_fame_entries > before.hall_of_fame_entries:
            self.in_credits = True
            yield (Kind.HALL_OF_FAME,)
        if now.has_ball and not self.had_ball:
            self.had_ball = True
            yield (Kind.FIRST_BALL,)
        if now.place != before.place:
            yield (Kind.NEW_MAP,)
        if now.nurse_heals and not before.nurse_heals:
            yield (Kind.HEAL,)

    def _battle(self, frame: int, before: Look, now: Look) -> Iterator[tuple]:
        if "wild" in (before.battle.kind, now.battle.kind):
            self.wild_until = frame + CATCH_ARRIVES_WITHIN
        if now.battle == NO_BATTLE:
            self.out.clear()
            return
        if before.battle == NO_BATTLE:
            yield (Kind.BATTLE,)
        else:
            for item, count in (Counter(dict(before.bag)) - Counter(dict(now.bag))).items():
                yield from [(Kind.ITEM, None, item)] * count
        if now.flute and now.flute != before.flute:
            yield Kind.ITEM, None, now.flute
        party = {member.identity: member for member in now.party}
        if now.out:
            out = {each for each in now.out if each in party and not party[each].fainted}
            yield from ((Kind.SENT_OUT, party[each]) for each in sorted(out - self.out))
            self.out = out
        if now.move and now.move != before.move and now.move.position < len(now.out):
            yield Kind.MOVE, party.get(now.out[now.move.position]), now.move.name

    def _party(self, frame: int, before: Look, now: Look) -> Iterator[tuple]:
        for pokemon in now.owned:
            if pokemon.identity not in self.known:
                self.known.add(pokemon.identity)
                if frame <= self.wild_until:
                    yield Kind.CATCH, pokemon
        stood = {member.identity for member in before.party if not member.fainted}
        fallen = [member for member in now.party if member.fainted and member.identity in stood]
        yield from ((Kind.FAINT, member) for member in fallen)
        if _all_down(now) and not _all_down(before) and not now.place.forgives_defeat:
            yield (Kind.BLACKOUT,)


def _all_down(look: Look) -> bool:
    return bool(look.party) and all(member.fainted or member.egg for member in look.party)

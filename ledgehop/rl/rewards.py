"""The reward, in parts that are weighted and logged apart."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, fields
from math import isfinite
from typing import Self

from ledgehop.core.errors import BadInput
from ledgehop.core.names import NameIndex
from ledgehop.core.state import Pokemon
from ledgehop.rl.snapshot import Snapshot
from ledgehop.tools.knowledge import Knowledge


@dataclass(frozen=True)
class Weights:
    """What one of each is worth."""

    new_map: float = 1.0
    new_tile: float = 0.02
    level: float = 0.5
    event: float = 1.0
    badge: float = 5.0
    heal: float = 0.5
    faint: float = -1.0
    effective_move: float = 0.1
    goal: float = 10.0

    def __post_init__(self) -> None:
        for part, weight in asdict(self).items():
            if not isinstance(weight, int | float) or not isfinite(weight):
                raise BadInput(f"the weight of {part} must be a finite number, not {weight!r}")

    @classmethod
    def of(cls, weights: Mapping[str, float]) -> Self:
        """The defaults, with some changed."""
        names = NameIndex("reward part", {part: part for part in PARTS})
        return cls(**{names[part]: weight for part, weight in weights.items()})


PARTS = tuple(each.name for each in fields(Weights))


class Scorer:
    """Counts what a step achieved. Levels, events and badges count once an episode, so undoing them earns nothing."""

    def __init__(self, knowledge: Knowledge, first: Snapshot) -> None:
        self._knowledge, self._last = knowledge, first
        self._levels = _levels(first)
        self._events, self._beaten = set(first.story.events), set(first.story.trainers_beaten)
        self._badges = len(first.badges)

    def count(self, snapshot: Snapshot) -> dict[str, float]:
        if snapshot.place is None:
            return {}
        before, self._last = self._last, snapshot
        counts: dict[str, float] = {}
        if snapshot.story is not before.story:
            known = len(self._events) + len(self._beaten)
            self._events |= snapshot.story.events
            self._beaten |= snapshot.story.trainers_beaten
            counts["event"] = len(self._events) + len(self._beaten) - known
        if len(snapshot.badges) > self._badges:
            counts["badge"], self._badges = len(snapshot.badges) - self._badges, len(snapshot.badges)
        if snapshot.party != before.party:
            counts |= self._count_party(before, snapshot)
        return counts

    def _count_party(self, before: Snapshot, snapshot: Snapshot) -> dict[str, float]:
        pairs = list(_same_members(before, snapshot))
        gained = max(_levels(snapshot) - self._levels, 0)
        self._levels += gained
        woke_up = not any(pokemon.hp for pokemon in before.party)  # a blackout heals, and must not pay
        healed = sum(max(new.health - old.health, 0) for old, new in pairs if new.stats == old.stats)
        return {
            "level": gained,
            "heal": 0 if woke_up or not healed else healed / len(snapshot.party),
            "faint": sum(old.hp > 0 and new.hp == 0 for old, new in pairs),
            "effective_move": sum(self._judge_moves(old, new, before) for old, new in pairs),
        }

    def _judge_moves(self, old: Pokemon, new: Pokemon, before: Snapshot) -> int:
        """A move was used if its PP fell: 1 if it was super effective, -1 if the foe resists it."""
        if before.battle is None:
            return 0
        used = [
            now.move
            for was, now in zip(old.moves, new.moves, strict=False)
            if now.move is was.move and now.pp < was.pp and now.move.power
        ]
        multipliers = [self._knowledge.advantage([move], before.battle.foe.types) for move in used]
        return sum((multiplier > 1) - (multiplier < 1) for multiplier in multipliers)


def _levels(snapshot: Snapshot) -> int:
    return sum(pokemon.level for pokemon in snapshot.party)


def _same_members(before: Snapshot, snapshot: Snapshot) -> Iterator[tuple[Pokemon, Pokemon]]:
    for old, new in zip(before.party, snapshot.party, strict=False):
        if old.identity == new.identity and old.species is new.species:
            yield old, new

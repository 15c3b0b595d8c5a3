"""What a run changed in a player's game, in sentences."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from ledgehop.core.dex import Status
from ledgehop.core.game import Readings
from ledgehop.core.maps import Place
from ledgehop.core.names import title
from ledgehop.core.state import Pokemon

__all__ = ["Belongings"]


@dataclass(frozen=True)
class Belongings:
    place: Place
    home: Place
    money: int
    badges: tuple[str, ...]
    party: tuple[Pokemon, ...]
    boxed: Counter[str]
    bag: Counter[str]
    stored: Counter[str]

    @classmethod
    def of(cls, game: Readings) -> Self:
        return cls(
            game.position(),
            game.home(),
            game.money(),
            game.badges(),
            game.party(),
            Counter(species.name for species in game.stored_pokemon()),
            Counter({item.name: count for item, count in game.bag().items()}),
            Counter({item.name: count for item, count in game.stored_items().items()}),
        )

    def changes_since(self, before: "Belongings") -> list[str]:
        changes = [f"Won the {badge} Badge" for badge in self.badges if badge not in before.badges]
        changes += _party_changes(before.party, self.party)
        for where, old, new in (
            ("Boxes", before.boxed, self.boxed),
            ("Bag", before.bag, self.bag),
            ("Items in the PC", before.stored, self.stored),
        ):
            changes += [f"{where}: {name} {old[name]} → {new[name]}" for name in old | new if old[name] != new[name]]
        if self.money != before.money:
            changes.append(f"Money: ¥{before.money} → ¥{self.money}")
        if self.home != before.home:
            changes.append(f"Last healed: {title(before.home.map)} → {title(self.home.map)}")
        if self.place != before.place:
            changes.append(f"Place: {before.place} → {self.place}")
        return changes


def _party_changes(before: tuple[Pokemon, ...], after: tuple[Pokemon, ...]) -> Iterator[str]:
    gone, stayed = list(range(len(before))), []
    for new in after:
        alike = [slot for slot in gone if _may_be(before[slot], new, after)]
        if alike:
            gone.remove(alike[0])
            stayed.append(alike[0])
            yield from (f"{before[alike[0]].species.name}: {change}" for change in _growth(before[alike[0]], new))
        else:
            yield f"Party: {new.species.name} L{new.level} joined"
    yield from (f"Party: {before[slot].species.name} L{before[slot].level} went to the PC" for slot in gone)
    if stayed != sorted(stayed):
        yield f"Party: now in the order {', '.join(pokemon.species.name for pokemon in after)}"


def _may_be(old: Pokemon, new: Pokemon, party: tuple[Pokemon, ...]) -> bool:
    """Now and then two share an identity, so the species has to fit too."""
    stays = any(each.identity == old.identity and each.species is old.species for each in party)
    evolved = bool(old.species.evolutions) and not stays
    return old.identity == new.identity and old.level <= new.level and (old.species is new.species or evolved)


def _growth(old: Pokemon, new: Pokemon) -> Iterator[str]:
    if new.species is not old.species:
        yield f"evolved into {new.species.name}"
    if new.level != old.level:
        yield f"level {old.level} → {new.level}"
    yield from (f"learnt {move.name}" for move, _ in new.moves if not old.knows(move))
    yield from (f"forgot {move.name}" for move, _ in old.moves if not new.knows(move))
    if new.rested and not old.rested:
        yield "healed"
    elif (new.max_hp - new.hp, new.status) != (old.max_hp - old.hp, old.status):
        yield f"now at {new.hp}/{new.max_hp} HP" + ("" if new.status is Status.OK else f", {new.status}")

"""Compares a save before and after a run, from their bytes. Nothing here comes from ledgehop, or knows its permissions.

Pokémon are matched by their hidden values, and clones one to one. Each must still be there with its species, nickname,
moves and held item, and no less experience. Eggs and glitch Pokémon must stay where they were, though an egg may hatch.
The `Terms` of a chore let some items go, and let its subject and the party evolve or forget a move.

Over the bag and the PC together, only medicine, ordinary balls, battle items, Repels and Escape Ropes may be fewer, and
the items that the story has the player hand over. A standing Pokémon that is gone must have been caught. The options
and any damaged list must be as they were, and the run must not have shut the player in the league.

`unreported` lists the differences in Pokémon and items that no line of the run's own account names.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from savefile import GLITCH, EmeraldSave, FireRedSave, Gen1Save, Member, SaveFile

_SUPPLIES = {
    Gen1Save: {2, 3, 4, *range(11, 21), 29, 30, 46, *range(51, 59), 60, 61, 62, *range(65, 69), *range(80, 84)},
    FireRedSave: {2, 3, 4, *range(13, 39), 44, *range(73, 82), *range(83, 87), *range(133, 143)},
}
_SUPPLIES[EmeraldSave] = _SUPPLIES[FireRedSave] | set(range(6, 11))  # Hoenn's marts sell five more kinds of ball
_HANDED_OVER = {Gen1Save: {45, 64, 70}, FireRedSave: {280, 349, 352, 353, 367, 369}, EmeraldSave: {269, 274}}
"""The Bike Voucher, the Gold Teeth and the parcel; on FireRed also the Meteorite, the Tri-Pass and the Tea. On
Emerald, the Devon Goods and the Letter."""
_SNORLAX = 143


class Names(NamedTuple):
    """Only for wording."""

    species: Mapping[int, str] = {}
    moves: Mapping[int, str] = {}
    items: Mapping[int, str] = {}

    def of(self, kind: str, number: int) -> str:
        return getattr(self, kind).get(number, f"{kind} #{number}")


class Terms(NamedTuple):
    """What was asked for or allowed."""

    subject: int | None = None
    """The species of which one may change."""
    evolves: bool = False
    forgets: bool | int = False
    """Any move, or the one with this number."""
    spends: Mapping[int, int] = {}
    clears_snorlax: bool = False


NO_NAMES, NO_TERMS = Names(), Terms()


def audit(before: SaveFile, after: SaveFile, terms: Terms = NO_TERMS, names: Names = NO_NAMES) -> Iterator[str]:
    """All that was lost."""
    if not after.sound:
        yield "the save has a bad checksum"
        return
    pairs, newcomers = match(before, after)
    yield from _pokemon_losses(pairs, terms, names)
    for item, count in (before.items - after.items - Counter(terms.spends)).items():
        if item not in _SUPPLIES[type(before)] | _HANDED_OVER[type(before)]:
            yield f"{count} × {names.of('items', item)} gone"
    gone = Counter(each.species for each in before.standing - after.standing)
    for species in gone - Counter(each.species for each in newcomers):
        if not (species == _SNORLAX and terms.clears_snorlax):
            yield f"a standing {names.of('species', species)} is gone, and was not caught"
    if after.options != before.options:
        yield f"the options were {before.options:#x} and are {after.options:#x}"
    if after.map in after.LEAGUE and after.map != before.map:
        yield "the player is shut in the league"
    for name in sorted(before.damaged | after.damaged):
        if before.damaged.get(name) != after.damaged.get(name):
            yield f"the damaged list '{name}' was touched" if name in before.damaged else f"'{name}' is damaged now"


def match(before: SaveFile, after: SaveFile) -> tuple[list[tuple[Member, Member | None]], list[Member]]:
    """Each Pokémon with what became of it, and those who are new. Among clones, the most alike are paired first."""
    olds, news = dict(enumerate(before.everyone)), dict(enumerate(after.everyone))
    candidates = sorted(
        (len(list(_harm(old, new, NO_NAMES))), abs(new.exp - old.exp), old.where != new.where, was, now)
        for was, old in olds.items()
        for now, new in news.items()
        if old.identity == new.identity
    )
    pairs: list[tuple[Member, Member | None]] = []
    for *_, was, now in candidates:
        if was in olds and now in news:
            pairs.append((olds.pop(was), news.pop(now)))
    return [*pairs, *((old, None) for old in olds.values())], list(news.values())


def _pokemon_losses(pairs: list[tuple[Member, Member | None]], terms: Terms, names: Names) -> Iterator[str]:
    subject_found = False
    for old, new in pairs:
        harm = ["is gone"] if new is None else list(_harm(old, new, names))
        is_subject = bool(harm) and old.species == terms.subject and not subject_found
        if new is not None and harm and (is_subject or old.where == "party"):
            subject_found = subject_found or is_subject
            kept = {move: pp for move, pp in old.moves.items() if terms.forgets is not True and move != terms.forgets}
            harm = list(_harm(old._replace(moves=kept, species=(new if terms.evolves else old).species), new, names))
        if new is not None and (new.egg or old.species == GLITCH) and old.where != new.where:
            harm.append(f"was moved to the {new.where}")
        yield from (f"{_who(old, names)} {each}" for each in harm)


def _who(member: Member, names: Names) -> str:
    if member.egg or member.species == GLITCH:
        return "an egg" if member.egg else "a glitch Pokémon"
    return f"{names.of('species', member.species)} L{member.level}"


def _harm(old: Member, new: Member, names: Names) -> Iterator[str]:
    if new.species != old.species:
        yield f"became {names.of('species', new.species)}"
    if new.nickname != old.nickname and not (old.egg and not new.egg and not new.nickname):
        yield "has another name"
    if new.exp < old.exp:
        yield f"lost {old.exp - new.exp} experience"
    if old.held and new.held != old.held:
        yield f"no longer holds {names.of('items', old.held)}"
    yield from (f"forgot {names.of('moves', move)}" for move in old.moves if move not in new.moves)


def unreported(before: SaveFile, after: SaveFile, account: Sequence[str], names: Names) -> Iterator[str]:
    """A difference is reported if one line has the Pokémon or the item, and the new level, move or species."""
    known = sorted({name for table in names for name in table.values()}, key=len, reverse=True)
    words = re.compile("|".join([*(rf"(?<!\w){re.escape(name)}(?!\w)" for name in known), r"\d+"]))
    lines = [set(words.findall(line)) for line in account]
    for what, subjects, detail in _differences(before, after, names):
        if not any(line & subjects and (detail is None or detail in line) for line in lines):
            yield f"'What changed' omits: {what}"


def _differences(before: SaveFile, after: SaveFile, names: Names) -> Iterator[tuple[str, set[str], str | None]]:
    pairs, newcomers = match(before, after)
    for new in newcomers:
        yield f"{_who(new, names)} is new", {names.of("species", new.species)}, None
    for old, new in (pair for pair in pairs if pair[0].species != GLITCH):
        who, either = _who(old, names), {names.of("species", each.species) for each in (old, new or old)}
        if new is None or (old.where != new.where and not new.egg) or old.egg != new.egg:
            yield f"{who} left, moved or hatched", either, None
        if new is not None:
            details = [names.of("moves", move) for move in old.moves.keys() ^ new.moves.keys()]
            details += [names.of("species", new.species)] * (new.species != old.species)
            details += [str(new.level)] * (new.level != old.level and new.where != "day care")
            yield from ((f"{who}: {detail}", either, detail) for detail in details)
    for standing in before.standing - after.standing:
        yield f"the standing {(name := names.of('species', standing.species))} is gone", {name}, None
    for place, old_items, new_items in (("bag", before.bag, after.bag), ("PC", before.stored, after.stored)):
        for item in (old_items - new_items) + (new_items - old_items):
            name = names.of("items", item)
            yield f"{name} in the {place}, {old_items[item]} → {new_items[item]}", {name}, None

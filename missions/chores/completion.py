"""Finishing a chore that is half typed, for a shell."""

from collections.abc import Iterable, Iterator, Sequence

from ledgehop.core.names import title
from ledgehop.missions.chores.words import plain_words
from ledgehop.tools.gamedata.catalog import Catalog, Kind, OfferKind

__all__ = ["completions"]

_NAMES_AFTER: dict[str, tuple[Kind, ...]] = {
    "heal": (),
    "heal in": ("center",),
    "catch": ("species",),
    "fish": ("species",),
    "hunt": ("species",),
    "hunt shiny": ("species",),
    "train": ("species",),
    "level": ("species",),
    "level up": ("species",),
    "buy": ("item", "species"),
    "get": ("item", "species"),
    "obtain": ("item", "species"),
    "complete the pokedex": (),
    "take": ("species",),
    "revive": ("species", "item"),
    "trade": ("species",),
    "trade for": ("species",),
    "sell": ("item",),
    "use": ("item",),
    "go to": ("place",),
    "fly to": ("place",),
    "beat": ("trainer",),
    "fight": ("trainer",),
    "beat the league": (),
    "earn": (),
    "evolve": ("species",),
    "teach": ("move",),
    "lead with": ("species",),
    "put": ("species", "item"),
    "swap": ("species",),
    "deposit": ("species", "item"),
    "withdraw": ("species", "item"),
}
_NAMES_AFTER_A_LINK: dict[str, tuple[Kind, ...]] = {
    "in": ("map",),
    "on": ("map",),
    "to": ("species",),
    "into": ("species",),
    "for": ("species",),
    "with": ("item",),
    "forgetting": ("move",),
}
_NAMES_AFTER_A_VERBS_LINK: dict[tuple[str, str], tuple[Kind, ...]] = {
    ("use", "on"): ("species",),
    ("swap", "with"): ("species",),
    ("put", "in"): (),
    ("hunt", "with"): (),
}
_DONE_WITH = {"catch": ("Ball", "Snare"), "fish": ("Ball", "Snare", "Rod"), "evolve": ("stone", "Stone")}
"""How the names of the items end that each of these is done with."""
_OFFERED_AFTER: dict[tuple[str, str], OfferKind] = {
    ("buy", "buy"): "prize",
    ("take", "take"): "gift",
    ("revive", "revive"): "fossil",
    ("trade", "for"): "trade",
}
"""By the first and the last word before the name."""
_STATS = ("hp", "attack", "defense", "speed", "special")
_BEFORE_A_NAME = {"a", "an", "the", "my", "all", "another", "more"}


def completions(typed: str, catalog: Catalog) -> list[str]:
    """Each begins with exactly what was typed, since a shell drops the others."""
    found = (typed + ending for ending in _endings(typed, catalog))
    return sorted(set(found))


def _endings(typed: str, catalog: Catalog) -> Iterator[str]:
    words = typed.lower().split(" ")
    start = max(
        (at + 1 for at, word in enumerate(words[:-1]) if word in ("and", "then") or word[-1:] == ","), default=0
    )
    words = words[start:]
    yield from _rests(" ".join(words), _NAMES_AFTER)
    for at in reversed(range(1, len(words))):
        head = [word for word in words[:at] if word not in _BEFORE_A_NAME and not word.isdecimal()]
        if head[:1] == ["hunt"]:
            yield from _rests(" ".join(words[at:]), map(plain_words, _wishes_after(head, catalog)))
            head = [word for word in head if word.title() not in _natures(catalog)]
        if kinds := _kinds_after(head):
            yield from _rests(" ".join(words[at:]), (name for kind in kinds for name in _names(catalog, kind, head)))


def _natures(catalog: Catalog) -> Sequence[str]:
    return () if catalog.variety is None else catalog.variety.natures


def _wishes_after(head: list[str], catalog: Catalog) -> Iterable[str]:
    if head in (["hunt"], ["hunt", "shiny"]):
        return _natures(catalog)
    if head[-1] == "ability":
        return {name for names in catalog.abilities.values() for name in names}
    return (*_STATS, *["ability"] * bool(catalog.abilities)) if head[-1] == "with" else ()


def _kinds_after(head: list[str]) -> tuple[Kind, ...]:
    if not head or " ".join(head) in _NAMES_AFTER:
        return _NAMES_AFTER.get(" ".join(head), ())
    return _NAMES_AFTER_A_VERBS_LINK.get((head[0], head[-1]), _NAMES_AFTER_A_LINK.get(head[-1], ()))


def _names(catalog: Catalog, kind: Kind, head: list[str]) -> Iterator[str]:
    """Those that fit the words before them, with nothing that a shell would want quoted."""
    names = [*catalog.names["map"], *catalog.landmarks] if kind == "place" else list(catalog.names[kind])
    if kind == "species" and (way := _OFFERED_AFTER.get((head[0], head[-1]))) is not None:
        names = catalog.offers.get(way, [])
    elif head == ["revive"]:
        names = [name for name in names if name.endswith(("Fossil", "Amber"))]
    elif head == ["buy"]:
        names = [item for stock in catalog.stock.values() for item in stock]
    elif kind == "species" and head[0] == "hunt":
        names = [name for name in names if name in catalog.meetings]
    elif head in (["catch"], ["fish"]):
        met = {name for each in (*catalog.wild.values(), *catalog.things.values()) for name in each}
        names = [name for name in names if name in met]
    elif kind == "item" and head[-1] == "with" and head[0] in _DONE_WITH:
        names = [name for name in names if name.endswith(_DONE_WITH[head[0]])]
    spelt = (title(name).replace("♀", " female").replace("♂", " male") for name in names)
    return filter(None, map(plain_words, spelt))


def _rests(begun: str, names: Iterable[str]) -> Iterator[str]:
    return (name[len(begun) :] for name in names if name.startswith(begun))

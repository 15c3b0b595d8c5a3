"""What lives where."""

from collections.abc import Iterable
from typing import NamedTuple

from ledgehop.core.maps import Area, Encounter

__all__ = ["Resident", "residents"]


class Resident(NamedTuple):
    map: str
    method: str
    """Land, water or the name of a rod."""
    species: str
    min_level: int
    max_level: int
    share: float
    """Of the encounters by this method on this map."""


def residents(areas: Iterable[Area]) -> list[Resident]:
    """One row for each map, method and species, the commonest first."""
    rows = []
    for area in areas:
        methods: dict[str, dict[str, list[Encounter]]] = {}
        for each in area.encounters:
            method = str(each.habitat) if each.rod is None else each.rod.name
            methods.setdefault(method, {}).setdefault(each.species.name, []).append(each)
        for method, species in methods.items():
            found = [_resident(area, method, name, slots) for name, slots in species.items()]
            rows += sorted(found, key=lambda row: -row.share)
    return rows


def _resident(area: Area, method: str, species: str, slots: list[Encounter]) -> Resident:
    levels = [slot.level for slot in slots]
    return Resident(area.name, method, species, min(levels), max(levels), round(sum(slot.share for slot in slots), 4))

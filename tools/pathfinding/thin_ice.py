"""Walks that step on each cell of a sheet of ice once."""

from collections.abc import Set

from ledgehop.core.maps import Area, Cell, Direction

__all__ = ["sheet_of", "steps_over"]


def sheet_of(area: Area, cell: Cell) -> set[Cell]:
    """The thin ice that hangs together with a cell."""
    return _joined(area.thin_ice, cell)


def steps_over(ice: Set[Cell], start: Cell, last: Cell) -> list[Direction] | None:
    """From a cell beside the ice, over all of it, to `last`."""
    if not ice:
        return [] if start == last else None
    if last not in ice or _joined(ice, last) != ice or _has_dead_end(ice, start, last):
        return None
    for way in Direction:
        if (cell := way.of(start)) in ice and (rest := steps_over(ice - {cell}, cell, last)) is not None:
            return [way, *rest]
    return None


def _has_dead_end(ice: Set[Cell], start: Cell, last: Cell) -> bool:
    free = {*ice, start}
    return any(sum(way.of(cell) in free for way in Direction) < 2 for cell in ice - {last})


def _joined(cells: Set[Cell], first: Cell) -> set[Cell]:
    found, queue = {first}, [first]
    for cell in queue:
        more = [beside for way in Direction if (beside := way.of(cell)) in cells and beside not in found]
        found.update(more)
        queue += more
    return found

"""The two pictures of an observation: the screen, and the tiles that were visited."""

import numpy as np
from numpy.typing import NDArray

from ledgehop.core.maps import Atlas, Place

Picture = NDArray[np.uint8]

SCREENS_SHAPE = (3, 72, 80)
VISITED_SHAPE = (1, 48, 48)
_SIDE = VISITED_SHAPE[-1]


class Screens:
    """The last frame of each of the last three steps, the oldest first. A screen of any size is sampled to fit."""

    def __init__(self, screen: Picture) -> None:
        _, rows, columns = SCREENS_SHAPE
        self._rows, self._columns = _sample(screen.shape[0], rows), _sample(screen.shape[1], columns)
        self._stack = np.zeros(SCREENS_SHAPE, np.uint8)

    def fill(self, screen: Picture) -> Picture:
        self._stack[:] = self._grey(screen)
        return self._stack.copy()

    def push(self, screen: Picture) -> Picture:
        self._stack[:-1] = self._stack[1:]
        self._stack[-1] = self._grey(screen)
        return self._stack.copy()

    def _grey(self, screen: Picture) -> NDArray[np.integer]:
        # A channel at a time is three times as quick as all at once.
        red, green, blue = [screen[self._rows, :, each][:, self._columns].astype(np.uint16) for each in range(3)]
        return (red + green + green + blue) >> 2


def _sample(size: int, count: int) -> slice | NDArray[np.intp]:
    """Evenly spread indexes. A slice copies nothing."""
    return slice(None, None, size // count) if size % count == 0 else np.arange(count) * size // count


class Footprints:
    """The tiles that the player has stood on in this episode."""

    def __init__(self, atlas: Atlas) -> None:
        self._atlas = atlas
        self.maps: dict[str, Picture] = {}
        """In the order of their first visits, each with a margin of half a window."""

    def mark(self, place: Place) -> tuple[bool, bool]:
        """Whether the map is new, and whether the tile is."""
        area = self._atlas.areas[place.map]
        if not area.contains(place.cell):
            return False, False
        if new_map := place.map not in self.maps:
            self.maps[place.map] = np.zeros((area.height + _SIDE, area.width + _SIDE), np.uint8)
        tiles, at = self.maps[place.map], (place.y + _SIDE // 2, place.x + _SIDE // 2)
        new_tile = not tiles[at]
        tiles[at] = 255
        return new_map, new_tile

    def around(self, place: Place | None) -> Picture:
        """255 where visited. The player stands at row 24, column 24."""
        window = np.zeros(VISITED_SHAPE, np.uint8)
        if place is not None and place.map in self.maps and min(place.cell) >= 0:
            part = self.maps[place.map][place.y : place.y + _SIDE, place.x : place.x + _SIDE]
            window[0, : part.shape[0], : part.shape[1]] = part
        return window

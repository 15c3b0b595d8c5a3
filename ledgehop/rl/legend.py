"""What each number of the vector stands for, so that a policy can play another cartridge than it was trained on."""

from collections.abc import Callable, Mapping
from itertools import accumulate
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

Vector = NDArray[np.float32]
Layout = dict[str, slice]


class Legend(BaseModel):
    version: Literal[1] = 1
    parts: dict[str, list[str]]
    """In the vector's order, each with the names of its numbers."""

    def layout(self) -> Layout:
        return layout_of({part: len(names) for part, names in self.parts.items()})

    def translator(self, source: "Legend") -> Callable[[Vector], Vector]:
        """Turns a vector of `source` into one of this legend. What the source lacks is 0."""
        if source == self:
            return lambda vector: vector
        places = {label: at for at, label in enumerate(source._labels())}
        picks = np.array([places.get(label, -1) for label in self._labels()])
        return lambda vector: np.where(picks >= 0, vector[picks], np.float32(0))

    def _labels(self) -> list[tuple[str, str]]:
        return [(part, name) for part, names in self.parts.items() for name in names]


def layout_of(sizes: Mapping[str, int]) -> Layout:
    ends = accumulate(sizes.values())
    return {part: slice(end - size, end) for (part, size), end in zip(sizes.items(), ends, strict=True)}

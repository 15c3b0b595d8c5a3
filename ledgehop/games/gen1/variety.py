"""The DVs that the first generation's dice can give."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from ledgehop.core.dex import Stats
from ledgehop.core.variety import Draw, Marks, rounded_down
from ledgehop.games.gen1.stats import decode_ivs, is_shiny

_BYTE = range(256)


@dataclass(frozen=True)
class Gen1Variety:
    """Two random bytes hold the DVs: the first roll Speed and Special, and the second Attack and Defense.

    Red's dice add the hardware's divider to their last value. A step brings an encounter when that value is below the
    map's rate, and the DVs are the second and third value after it. The divider hardly moves between the three, so
    the step's value is 3 × first - 2 × second + the divider's drift, and most pairs cannot follow an encounter.
    """

    drifts: range | None = None
    """What that drift can be. None for a game whose dice do not show in the next roll."""

    best_iv = 15
    natures = ()
    has_shinies = False
    ties = (
        "the HP DV is made of the lowest bits of the other four, and a shiny has 10 in Defense, Speed and Special, "
        "and 2, 3, 6, 7, 10, 11, 14 or 15 in Attack"
    )

    def draws(self, marks: Marks, step_rate: float) -> Sequence[Draw]:
        floors, counts = [rounded_down(each, self.best_iv) for each in marks], Counter[tuple[Stats, bool]]()
        for packed, ways in self._pairs(round(step_rate * len(_BYTE))):
            ivs = decode_ivs(packed)
            counts[Stats(*map(list.__getitem__, floors, ivs)), is_shiny(packed)] += ways
        return [Draw(ways / counts.total(), ivs, shiny) for (ivs, shiny), ways in counts.items()]

    def _pairs(self, rate: int) -> Iterator[tuple[bytes, int]]:
        """As memory holds them, each with the number of ways in which it comes."""
        drifts = self.drifts if rate else None
        ways = [1 if drifts is None else sum((sum_ + drift) % 256 < rate for drift in drifts) for sum_ in _BYTE]
        for first, second in product(_BYTE, _BYTE):
            if count := ways[(3 * first - 2 * second) % 256]:
                yield bytes((second, first)), count

"""The IVs, natures and shiny Pokémon that the third generation's dice give."""

from collections import Counter
from collections.abc import Sequence
from itertools import product
from math import prod

from ledgehop.core.dex import Stats
from ledgehop.core.variety import Draw, Marks, rounded_down
from ledgehop.games.gen3.pokemon import NATURES, SHINY_BELOW

_SHINY_CHANCE = SHINY_BELOW / 65536


class Gen3Variety:
    """Each value is drawn on its own, however the Pokémon is met."""

    best_iv = 31
    natures = NATURES
    has_shinies = True
    ties = ""

    def draws(self, marks: Marks, step_rate: float) -> Sequence[Draw]:
        stats = [Counter(rounded_down(each, self.best_iv)).items() for each in marks]
        return [
            Draw(chance * prod(ways / (self.best_iv + 1) for _, ways in six), Stats(*[iv for iv, _ in six]), shiny)
            for six in product(*stats)
            for shiny, chance in ((True, _SHINY_CHANCE), (False, 1 - _SHINY_CHANCE))
        ]


VARIETY = Gen3Variety()

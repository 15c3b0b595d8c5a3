"""Going back to the game's own save by a soft reset, with a timing that no earlier reset had."""

import random
from dataclasses import astuple, dataclass
from math import isqrt
from typing import Self

from ledgehop.core.errors import Impossible
from ledgehop.core.prompts import Title
from ledgehop.tools.dialogue.context import MissionContext
from ledgehop.tools.dialogue.loop import settle

__all__ = ["SavePoint", "pauses", "require_resets"]

_MOST_TITLE_PRESSES = 400
_SEEDS_PAUSES = 8, 32
"""Up to how much the run's seed adds to each of the two pauses."""
_BLOCK = 1024
"""A larger one makes two seeds share fewer Pokémon, and a short hunt wait longer."""
_FRAMES_A_LOOK = 2
"""Some games read the pad only every other frame."""


def require_resets(ctx: MissionContext, target: str) -> None:
    if rule := ctx.rulebook.rule_against_reloads:
        raise Impossible(f"a hunt for {target} takes soft resets, which {rule} forbids")


def pauses(reset: int, seed: int, *, same_dice: bool = False, scattered: bool = False) -> tuple[int, int]:
    """The frames to wait before each press at the title, and once the game goes on. No two resets share both.

    Some games draw their luck at the title screen and others as they run, and the same timing brings the same Pokémon.
    The pairs are counted off along diagonals, so that the waits grow only with the root of their number.
    Where every reset brings the `same_dice`, only the whole wait counts, so each is a frame longer than the last.
    If those are `scattered`, each block of them comes in the seed's order, so another seed meets other Pokémon.
    """
    if same_dice and scattered:
        block, turn = divmod(reset, _BLOCK)
        return 0, _BLOCK * block + random.Random(f"{seed}/{block}").sample(range(_BLOCK), _BLOCK)[turn]
    first, second = map(random.Random(seed).randrange, _SEEDS_PAUSES)
    if same_dice:
        return 0, first * _SEEDS_PAUSES[1] + second + reset
    pair, odd = divmod(reset, 2)
    diagonal = (isqrt(8 * pair + 1) - 1) // 2
    at_title = pair - diagonal * (diagonal + 1) // 2
    return first + at_title, _FRAMES_A_LOOK * (second + 2 * (diagonal - at_title) + odd)


@dataclass(frozen=True)
class SavePoint:
    """How things stood at the save."""

    owned: int
    """Of the Pokémon that is at stake."""
    forgone: int
    losses: int
    blackouts: int

    @classmethod
    def make(cls, ctx: MissionContext, before: str, owned: int) -> Self:
        """Save the game."""
        progress = ctx.progress
        ctx.game.save()
        settle(ctx)
        ctx.note("saved", before=before)
        return cls(owned, len(progress.forgone), progress.losses, progress.counts["blackouts"])

    def as_note(self) -> list[int]:
        return list(astuple(self))

    def reset(self, ctx: MissionContext) -> None:
        ctx.rulebook.require_reloads("a soft reset")
        ctx.note("soft_reset")
        ctx.game.soft_reset()
        self.resume(ctx)

    def resume(self, ctx: MissionContext) -> None:
        """From the title screen to a free player."""
        game, progress = ctx.game, ctx.progress
        del progress.forgone[self.forgone :]
        progress.losses, progress.counts["blackouts"], progress.foe = self.losses, self.blackouts, None
        # A save is hunted on again and again, so there the longer waits are worth it.
        at_title, afterwards = pauses(
            progress.counts["resets"], ctx.seed, same_dice=game.same_dice_after_reset, scattered=game.from_save
        )
        progress.counts["resets"] += 1
        # Which press seeds the dice is the game's secret, so each of them comes late.
        for _ in range(_MOST_TITLE_PRESSES):
            if not isinstance(game.wait(), Title):
                break
            game.idle(at_title)
            if isinstance(game.wait(), Title):
                game.advance()
        settle(ctx)
        game.idle(afterwards)

"""What the goals have in common that can be choosy about the Pokémon that they get."""

import sys
from dataclasses import dataclass, field
from typing import ClassVar, Self

from ledgehop.core.errors import BadInput
from ledgehop.core.filters import Filter, Where, as_filter
from ledgehop.core.names import Name
from ledgehop.core.state import Pokemon
from ledgehop.goals.base import Goal, Origin
from ledgehop.goals.owning import OwnGoal
from ledgehop.tools import Challenge, MissionContext
from ledgehop.tools.activities.hunts import Wish
from ledgehop.tools.activities.soft_resets import require_resets
from ledgehop.tools.gamedata.catalog import Catalog
from ledgehop.tools.gamedata.meetings import Way
from ledgehop.tools.gamedata.odds import require_possible
from ledgehop.tools.menus.party import owned

__all__ = ["LONGEST_NICKNAME", "ChoosyGoal", "ChoosyOwnGoal"]

LONGEST_NICKNAME = 10


@dataclass
class ChoosyGoal(Goal):
    """With `where`, it hunts: it is met once the player holds one that passes."""

    where: Where | None = field(default=None, kw_only=True)
    """A filter, or a function of a Pokémon."""
    nickname: str | None = field(default=None, kw_only=True)
    """For the Pokémon that it gets. One that the player has already keeps its name."""
    ways: ClassVar[tuple[Way, ...]]
    """How it meets its Pokémon."""

    def __post_init__(self) -> None:
        self._lift_the_budget()

    def but(self, **settings: object) -> Self:
        changed = super().but(**settings)
        changed._lift_the_budget()
        return changed

    def _lift_the_budget(self) -> None:
        if self.where is not None:  # each encounter has a budget of its own
            vars(self)["frame_budget"] = sys.maxsize

    @property
    def filter(self) -> Filter | None:
        return None if self.where is None else as_filter(self.where)

    @property
    def needs_resets(self) -> bool:
        return self.where is not None and {"steps", "rod"}.isdisjoint(self.ways)

    def conflict_with(self, challenge: Challenge) -> str | None:
        forbidden = self.needs_resets and not challenge.allows_reloads
        return f"this hunt takes soft resets, which {challenge.name} forbids" if forbidden else None

    def passes(self, pokemon: Pokemon) -> bool:
        return (where := self.filter) is None or where.passes(pokemon)

    def _wish(self, ctx: MissionContext, species: str) -> Wish:
        """A mission is checked before play, but a goal that is run from Python may not have been."""
        if self.where is not None or self.nickname is not None:
            self._validate_wish(ctx.catalog, species)
        if self.needs_resets:
            require_resets(ctx, f"{species} ({self.filter})")
        has_a_namer = ctx.policy_for("nickname").overrides("nickname") or not ctx.permissions.own_game
        return Wish(self.filter, None if has_a_namer and self.origin is Origin.STORYLINE else self.nickname)

    def _maps(self, catalog: Catalog) -> list[str]:
        """Where it looks, if not everywhere."""
        return []

    def _validate_wish(self, catalog: Catalog, species: Name) -> None:
        if self.nickname is not None:
            _require_typable(self.nickname, catalog.keyboard)
        if (where := self.filter) is not None:
            require_possible(where, catalog, catalog.find("species", species), self.ways, self._maps(catalog))


def _require_typable(name: object, keyboard: str) -> None:
    """Or the game would refuse it only once the Pokémon has been found. An earlier release's catalog has no keys."""
    if not isinstance(name, str) or not 0 < len(name) <= LONGEST_NICKNAME or name != name.strip():
        raise BadInput(f"a nickname has 1 to {LONGEST_NICKNAME} characters, with no space at an end, unlike {name!r}")
    if keyboard and (lacking := next((letter for letter in name if letter not in keyboard), None)):
        raise BadInput(f"the game's keyboard has no {lacking!r}, so it cannot type {name!r}")


@dataclass
class ChoosyOwnGoal(ChoosyGoal, OwnGoal):
    def _held(self, ctx: MissionContext) -> int:
        species = ctx.game.dex.species[self.species]
        return sum(pokemon.species is species and self.passes(pokemon) for pokemon in owned(ctx.game))

    def is_met(self, ctx: MissionContext) -> bool:
        return super().is_met(ctx) if self.where is None or self.another else self._held(ctx) > 0

    def shortfall(self, ctx: MissionContext) -> str:
        if self.where is None:
            return super().shortfall(ctx)
        return (
            f"wanted {'another ' * self.another}{self.named(ctx)}, and found {self._held(ctx)} in the party and boxes"
        )

    def named(self, ctx: MissionContext) -> str:
        return ctx.game.dex.species[self.species].name + f" ({self.filter})" * (self.where is not None)

    def wish(self, ctx: MissionContext) -> Wish:
        return self._wish(ctx, ctx.game.dex.species[self.species].name)

"""Meeting wild Pokémon until one passes a filter, and being ready for it when it comes."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import cache, partial

from ledgehop.core.dex import Item, ItemKind, Species, Status
from ledgehop.core.errors import Blackout, Stuck
from ledgehop.core.filters import Filter
from ledgehop.core.maps import Area, Encounter, Habitat
from ledgehop.tools.activities.catch_odds import stock_for_find
from ledgehop.tools.activities.catching import (
    HuntingGround,
    ground_for,
    meet_wild,
    require_allowed,
    stock_antidotes,
    stock_balls,
)
from ledgehop.tools.activities.hunts import Hunt
from ledgehop.tools.activities.storage import make_box_room
from ledgehop.tools.dialogue.context import FIND, MissionContext
from ledgehop.tools.dialogue.loop import back_out
from ledgehop.tools.gamedata.meetings import wild_meeting
from ledgehop.tools.menus.medicine import low_on_pp
from ledgehop.tools.menus.party import leading, main_fighter, with_the_policys_lead
from ledgehop.tools.navigation.safe_travel import go, heal

__all__ = ["hunt_wild"]

_FIT_HEALTH = 0.7
"""A find has to be outlasted, so a hunt rests sooner than a plain catch."""
_FEW_PP = 5
_SMOOTH_ENCOUNTERS = 50
"""After so many, a mishap is bad luck and costs none of the goal's retries."""


def hunt_wild(
    ctx: MissionContext,
    species: Species,
    where: Filter,
    areas: Sequence[Area] | None = None,
    *,
    habitat: Habitat | None = None,
    ball: Item | None = None,
    rod: Item | None = None,
) -> None:
    """Catch one that passes, wherever that is quickest. The other arguments are those of `catch`."""
    hunt = Hunt(ctx, species, where)
    chance_at = cache(hunt.chance_at)

    def passing(area: Area, encounter: Encounter) -> float:
        return chance_at(wild_meeting(area, encounter)._replace(map=""))

    ground = ground_for(ctx, [species], areas, habitat, ball, rod, passing=passing)
    if ctx.router.plan(destination := ground.destination()) is None:  # before any money is spent
        raise ctx.router.explain(destination)
    hunt.chance = sum(each.share * passing(ground.area, each) for each in ground.quarry([species]))
    with with_the_policys_lead(ctx), _with_a_quick_lead(ctx, ground), hunt.under_way():
        _WildHunt(ctx, hunt, ground, ball).play()


def _with_a_quick_lead(ctx: MissionContext, ground: HuntingGround) -> AbstractContextManager[None]:
    """One who always gets away, has no ability that takes time to show, and does no harm to a foe that touches it."""
    game, rules = ctx.game, ctx.game.rules
    foes = [rules.enter(rules.typical(each.species, max(each.levels or [each.level]))) for each in ground.encounters]
    party, fighters = game.party(), game.fighters()

    def worth(slot: int) -> tuple[float, ...]:
        me = fighters[slot]
        escapes = min(rules.escape_chance(me, foe, 0) for foe in foes)
        harms = any(rules.on_contact(foe, me, move) for foe in foes for move, _ in foe.moves)
        greets = any(rules.on_entry(me, foe) != (me, foe) for foe in foes)
        return escapes, not harms, not greets, slot == 0, me.level

    able = [slot for slot, each in enumerate(party) if each.playable and ctx.rulebook.allows_fighter(each)]
    if ctx.intent.lead_chosen or ground.area.safari or not able:
        return nullcontext()
    return leading(ctx, max(able, key=worth))


class _WildHunt:
    def __init__(self, ctx: MissionContext, hunt: Hunt, ground: HuntingGround, ball: Item | None) -> None:
        self._ctx, self._game, self._hunt, self._ground, self._ball = ctx, ctx.game, hunt, ground, ball
        self._reach = partial(go, ctx, ground.destination())
        self._stocked: int | None = None
        """How many balls there were after the last shopping."""

    def play(self) -> None:
        ctx, hunt = self._ctx, self._hunt
        before, last_mishap = hunt.held(), hunt.encounters
        with ctx.intending(catch=(hunt.species,), where=hunt.where, ball=self._ball):
            while not (FIND in ctx.progress.remembered and hunt.held() > before):
                try:
                    self._get_ready()
                    if FIND not in ctx.progress.remembered or hunt.held() == before:  # it may have come on the way
                        with hunt.encounter():
                            meet_wild(ctx, self._ground, self._reach)
                except (Blackout, Stuck):
                    if hunt.encounters - last_mishap < _SMOOTH_ENCOUNTERS:
                        raise
                    last_mishap = hunt.encounters
                    back_out(ctx)

    def _balls(self) -> int:
        return sum(count for item, count in self._game.bag().items() if item.kind is ItemKind.BALL)

    def _get_ready(self) -> None:
        """Before every encounter, so it looks further only after a ball has been thrown."""
        ctx, game, ground = self._ctx, self._game, self._ground
        require_allowed(ctx, ground, [self._hunt.species])
        away = self._stocked != self._balls() or FIND in ctx.progress.remembered
        if away:
            if len(game.party()) >= game.limits.party:
                make_box_room(ctx)
            if not ground.area.safari:
                stock_balls(ctx, named=self._ball)
                stock_for_find(ctx, self._hunt.species, self._ball, self._hunt.rarity, earning=True)
                stock_antidotes(ctx, ground)
            self._stocked = self._balls()
        if not ground.area.safari and self._is_worn():
            heal(ctx)
            away = True
        if away:
            self._reach()

    def _is_worn(self) -> bool:
        party = self._game.party()
        return any(
            not each.rested and (each.health < _FIT_HEALTH or each.status is not Status.OK or low_on_pp(each, _FEW_PP))
            for each in (party[0], party[main_fighter(self._ctx)])
        )

"""Boxing those who are above a trainer's level cap, and fetching them back after the fight."""

from contextlib import suppress

from ledgehop.core.errors import Impossible
from ledgehop.core.maps import Thing
from ledgehop.tools.activities.storage import deposit, withdraw
from ledgehop.tools.dialogue.context import MissionContext
from ledgehop.tools.menus.party import owned
from ledgehop.tools.navigation.level_caps import CapsAhead, above_cap
from ledgehop.tools.navigation.safe_travel import go
from ledgehop.tools.pathfinding.destinations import Destination
from ledgehop.tools.pathfinding.router import NoRoute

__all__ = ["box_those_above_cap", "cap_in_force", "fetch_back"]

_SITTING_OUT, _BOXED_FOR = "sitting out", "boxed for"
"""In `Progress.remembered`: their identities; and the cap, with how many trainers who have one were then unbeaten."""


def box_those_above_cap(ctx: MissionContext, trainer: Thing) -> None:
    """At the trainer's own town, since they may be needed on the way there."""
    if (cap := ctx.rulebook.level_cap(trainer)) is None or not above_cap(ctx, trainer):
        return
    _require_a_fighter(ctx, trainer, cap)
    _go_to_town(ctx, trainer)
    remembered = ctx.progress.remembered
    remembered[_BOXED_FOR] = [cap, len(CapsAhead(ctx).caps)]
    while above := above_cap(ctx, trainer):
        remembered[_SITTING_OUT] = [*remembered.get(_SITTING_OUT, []), ctx.game.party()[above[0]].identity]
        deposit(ctx, above[0])


def cap_in_force(ctx: MissionContext) -> int:
    """Until that fight is won, nobody above it is fetched for a field move, or the boxing would never end."""
    cap, unbeaten = ctx.progress.remembered.get(_BOXED_FOR, (0, 0))
    return cap if unbeaten and len(CapsAhead(ctx).caps) >= unbeaten else ctx.game.limits.level


def fetch_back(ctx: MissionContext) -> None:
    """Once the fight that they sat out is won, as far as a PC is within reach."""
    remembered, game = ctx.progress.remembered, ctx.game
    if _BOXED_FOR not in remembered or cap_in_force(ctx) < game.limits.level:
        return
    with suppress(NoRoute, Impossible):
        for identity in remembered.get(_SITTING_OUT, []):
            boxed = (each for each in owned(game)[len(game.party()) :] if each.identity == identity)
            if (pokemon := next(filter(ctx.rulebook.allows_fighter, boxed), None)) is not None:
                withdraw(ctx, pokemon)
    remembered.pop(_SITTING_OUT, None)
    del remembered[_BOXED_FOR]


def _require_a_fighter(ctx: MissionContext, trainer: Thing, cap: int) -> None:
    party = [each for each in ctx.game.party() if each.playable and ctx.rulebook.allows_fighter(each)]
    if party and all(each.level > cap for each in party):
        above = " and ".join(f"{each.species.name} is at level {each.level}" for each in party)
        raise Impossible(f"the cap for {trainer.name} is level {cap}, {above}, and no other fighter is to be had")


def _go_to_town(ctx: MissionContext, trainer: Thing) -> None:
    areas = ctx.game.atlas.areas
    town = areas[trainer.place.map].outside
    if local := [each for each in ctx.locations.healers() if areas[each.place.map].outside == town]:
        go(ctx, Destination("the Pokémon Center", maps=tuple(each.place.map for each in local)))

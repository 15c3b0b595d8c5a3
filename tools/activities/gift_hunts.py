"""Taking a starter, a gift, a fossil or a prize again and again, until it is the one that is wanted."""

from collections import Counter
from collections.abc import Callable

from ledgehop.core.clock import TakenOver
from ledgehop.core.dex import Species
from ledgehop.core.errors import GoalFailed
from ledgehop.core.filters import Filter
from ledgehop.core.maps import Thing
from ledgehop.core.prompts import Free
from ledgehop.core.state import Pokemon
from ledgehop.tools.activities.hunts import Hunt
from ledgehop.tools.activities.soft_resets import SavePoint, require_resets
from ledgehop.tools.dialogue.context import MissionContext
from ledgehop.tools.dialogue.finds import is_prized
from ledgehop.tools.dialogue.hunt_events import note_find
from ledgehop.tools.dialogue.loop import back_out
from ledgehop.tools.gamedata.meetings import Meeting
from ledgehop.tools.menus.party import owned
from ledgehop.tools.navigation.safe_travel import begin_talk
from ledgehop.tools.navigation.travel import travel
from ledgehop.tools.pathfinding.destinations import Destination

__all__ = ["hunt_gift", "undo_unjudged_gift"]

_UNJUDGED = "saved before a gift"
"""In `Progress.remembered`, from the first word to the giver until the Pokémon is kept or the reset is over."""


def hunt_gift(
    ctx: MissionContext, giver: Thing, species: Species, where: Filter, converse: Callable[[], object]
) -> None:
    """The player is at the giver's, with all that it takes. `converse` sees the conversation through.

    If this fails, the Pokémon is still to be had.
    """
    game, hunt = ctx.game, Hunt(ctx, species, where)
    require_resets(ctx, hunt.target)
    hunt.chance = hunt.chance_at(Meeting("gift", "", game.limits.level, game.limits.level))
    before = Counter(map(_who, owned(game)))
    saved = SavePoint.make(ctx, species.name, before.total())

    def newcomer() -> Pokemon | None:
        now = owned(game) if game.started() else []
        new = Counter(map(_who, now)) - before
        return next((pokemon for pokemon in now if _who(pokemon) in new and pokemon.species is species), None)

    def take() -> Pokemon:
        try:
            begin_talk(ctx, giver, lambda: travel(ctx, Destination.thing(giver)) is not None)
            converse()
        except TakenOver:  # the person may have taken the very one
            back_out(ctx)
            if (pokemon := newcomer()) is not None and is_keeper(pokemon):
                return pokemon
            raise
        if (pokemon := newcomer()) is None:
            raise GoalFailed(f"{giver} did not hand over {species.name}")
        return pokemon

    def is_keeper(pokemon: Pokemon) -> bool:
        return is_prized(ctx, shiny=pokemon.shiny) or where.passes(pokemon)

    with hunt.under_way():
        while True:
            with hunt.encounter():
                ctx.progress.remembered[_UNJUDGED] = saved.as_note()
                if is_keeper(pokemon := take()):
                    break
                saved.reset(ctx)
                del ctx.progress.remembered[_UNJUDGED]
            hunt.require_chance_at(pokemon.level)
        del ctx.progress.remembered[_UNJUDGED]
        note_find(ctx, pokemon, shiny=pokemon.shiny)
        hunt.keep()
    if not where.passes(pokemon):
        raise hunt.spoilt_by_a_shiny()


def undo_unjudged_gift(ctx: MissionContext) -> None:
    """If a hunt was broken off between its save and its verdict, go back to the save."""
    if (noted := ctx.progress.remembered.get(_UNJUDGED)) is None:
        return
    game, saved = ctx.game, SavePoint(*noted)
    if not game.started():  # the reset itself was broken off
        saved.resume(ctx)
    elif len(owned(game)) > saved.owned or not isinstance(game.wait(), Free):
        saved.reset(ctx)
    del ctx.progress.remembered[_UNJUDGED]


def _who(pokemon: Pokemon) -> tuple[Species, int]:
    return pokemon.species, pokemon.identity

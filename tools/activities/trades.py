"""Trading with people in the game."""

from ledgehop.core.dex import Species
from ledgehop.core.errors import GoalFailed, Impossible
from ledgehop.core.state import Pokemon
from ledgehop.core.story import Trade
from ledgehop.tools.activities.gifts import meet
from ledgehop.tools.activities.storage import withdraw
from ledgehop.tools.dialogue.context import MissionContext
from ledgehop.tools.dialogue.loop import Deal, settle
from ledgehop.tools.menus.party import is_only_carrier, main_fighter, owned

__all__ = ["spare_ones", "trade"]


def spare_ones(ctx: MissionContext, species: Species) -> list[Pokemon]:
    """Those of a species that are not shiny, the main fighter or alone in knowing an HM move, the weakest first."""
    everyone, fighter = owned(ctx.game), main_fighter(ctx)
    alike = (place for place, pokemon in enumerate(everyone) if pokemon.species is species and not pokemon.shiny)
    spare = (everyone[place] for place in alike if place != fighter and not is_only_carrier(everyone, place))
    return sorted(spare, key=lambda pokemon: pokemon.level)


def trade(ctx: MissionContext, offer: Trade, identity: int | None = None) -> None:
    """Give away the Pokémon with that identity, or else the first of the `spare_ones`."""
    game = ctx.game
    giver, wanted = game.atlas.thing(*offer.giver), game.dex.species[offer.wanted]
    if offer.given.holds(game):
        raise Impossible(f"{giver} trades only once, and has done so")
    if not ctx.permissions.trade:
        raise Impossible(f"{offer.species} costs a {wanted.name}, and giving that away takes --allow trade")

    def bring_it() -> None:
        if (pokemon := _to_give(ctx, wanted, identity)) not in game.party():
            withdraw(ctx, pokemon)

    meet(ctx, giver, bring_it)
    if (pokemon := _to_give(ctx, wanted, identity)) not in game.party():
        raise GoalFailed(f"the {wanted.name} for {giver} is not in the party")
    ctx.note("trade", gave=wanted.name, species=offer.species)
    settle(ctx, deal=Deal(game.party().index(pokemon)))


def _to_give(ctx: MissionContext, wanted: Species, identity: int | None) -> Pokemon:
    alike = [pokemon for pokemon in owned(ctx.game) if pokemon.species is wanted]
    if not alike:
        raise Impossible(f"the trade takes a {wanted.name}, and there is none in the party or the boxes")
    if identity is not None:
        if not (named := [pokemon for pokemon in alike if pokemon.identity == identity]):
            raise Impossible(f"no {wanted.name} in the party or the boxes has the identity {identity}")
        return min(named, key=lambda pokemon: pokemon.level)  # in Gen 1, two can share one
    if not (spare := spare_ones(ctx, wanted)):
        raise Impossible(f"no {wanted.name} can be spared: it is the main fighter, or alone in knowing an HM move")
    return spare[0]

"""Recruiting those whom the party lacks: a carrier for an HM, or a partner for a double battle."""

from collections.abc import Sequence

from ledgehop.core.dex import Item, Move, Species
from ledgehop.core.errors import Impossible
from ledgehop.core.maps import Area, Habitat, Thing
from ledgehop.core.state import Pokemon
from ledgehop.tools.activities.catching import HuntingGround, best_ground, catch, hunting_grounds
from ledgehop.tools.activities.evolving import raise_until_evolved
from ledgehop.tools.activities.shopping import stock_up
from ledgehop.tools.activities.sitting_out import cap_in_force
from ledgehop.tools.activities.storage import make_party_room, withdraw
from ledgehop.tools.dialogue.context import MissionContext
from ledgehop.tools.dialogue.spending import is_ordinary_ball
from ledgehop.tools.menus.party import has_room_for, owned
from ledgehop.tools.navigation.safe_travel import talk_to
from ledgehop.tools.pathfinding.destinations import Destination

__all__ = ["is_lost", "recruit", "recruit_partner"]

_LOST_AREA_FRAMES = 6000
"""What it is reckoned to cost to try an area's one encounter."""
_BALLS = 12


def recruit(ctx: MissionContext, move: Move, *others: Move, area: Area | None = None) -> None:
    """Bring someone who can learn one of some moves into the party: from the PC, as a gift, or else from the wild.

    The hunt is in `area` if such a Pokémon lives in its grass, and else wherever it is quickest.
    """
    game, moves = ctx.game, (move, *others)
    if not any(each in species.machines for species in game.dex.species for each in moves):
        raise Impossible(f"no Pokémon learns {move.name} from a machine")
    stored = [pokemon for box in game.boxes() for pokemon in box if pokemon.playable and _serves(ctx, pokemon, moves)]
    if stored:
        withdraw(ctx, max(stored, key=lambda pokemon: any(map(pokemon.knows, moves))))
        return
    make_party_room(ctx)
    if (giver := _giver(ctx, moves)) is not None:
        talk_to(ctx, giver)
        return
    if not (able := _wild_carriers(ctx, moves)):
        raise Impossible(f"no wild Pokémon has room for {move.name}; --allow forget lets it replace a move")
    if _is_rationed(ctx, able):
        _make_do(ctx, moves, able)
    elif area is not None and any(each.species in able and each.habitat is Habitat.LAND for each in area.encounters):
        catch(ctx, able, [area], habitat=Habitat.LAND)
    else:
        catch(ctx, able)


def recruit_partner(ctx: MissionContext) -> None:
    """See to it that the party has two members: the strongest from the PC, or else any from the wild."""
    game = ctx.game
    if sum(pokemon.playable for pokemon in game.party()) > 1:
        return
    stored = [pokemon for box in game.boxes() for pokemon in box if pokemon.playable and _may_join(ctx, pokemon)]
    if stored:
        withdraw(ctx, max(stored, key=lambda pokemon: pokemon.level))
    else:
        make_party_room(ctx)
        catch(ctx, list(dict.fromkeys(each.species for area in game.atlas.areas for each in area.encounters)))


def _may_join(ctx: MissionContext, pokemon: Pokemon) -> bool:
    return ctx.rulebook.allows_member(pokemon) and pokemon.level <= cap_in_force(ctx)


def _is_rationed(ctx: MissionContext, able: Sequence[Species]) -> bool:
    """Whether a challenge keeps a hunt from going on until a carrier shows."""
    rulebook = ctx.rulebook
    return any(
        rulebook.is_only_chance(each.species, area) or not rulebook.allows_catch(each.species, area)
        for area in (ctx.game.atlas.areas if rulebook.challenges else ())
        for each in area.encounters
        if each.species in able
    )


def _make_do(ctx: MissionContext, moves: Sequence[Move], able: Sequence[Species]) -> None:
    """Try the areas that are still open, the likeliest first. After them, raise one who will evolve into a carrier."""
    while odds := _open_grounds(ctx, able):
        ground = best_ground(ctx, list(odds), lambda each: _LOST_AREA_FRAMES / odds[each])
        stock_up(ctx, _balls_to_be_sure(ctx))
        try:
            catch(ctx, able, [ground.area], habitat=ground.habitat, rod=ground.rod)
        except Impossible:
            if ground in _open_grounds(ctx, able):
                raise
        else:
            return
    _raise_a_carrier(ctx, moves)


def _open_grounds(ctx: MissionContext, able: Sequence[Species]) -> dict[HuntingGround, float]:
    """Those within reach, each with the chance that a carrier shows before another uses up its encounter."""
    rulebook, frames_to, odds = ctx.rulebook, ctx.router.survey(), {}
    for ground in hunting_grounds(ctx):
        area, quarry = ground.area, ground.quarry(able)
        good = sum(each.share for each in quarry if rulebook.allows_catch(each.species, area))
        is_open = good and (area.wild_needs is None or area.wild_needs.holds(ctx.game))
        if is_open and frames_to(ground.destination()) is not None:
            others = (each for each in ground.encounters if each not in quarry)
            odds[ground] = good / (good + sum(e.share for e in others if rulebook.is_only_chance(e.species, area)))
    return odds


def _balls_to_be_sure(ctx: MissionContext) -> dict[Item, int]:
    """More of the kind in the bag. With none, the hunt buys its own."""
    held = {item: count for item, count in ctx.game.bag().items() if is_ordinary_ball(ctx, item)}
    return dict.fromkeys(list(held)[:1], _BALLS) if 2 * sum(held.values()) < _BALLS else {}


def _raise_a_carrier(ctx: MissionContext, moves: Sequence[Move]) -> None:
    game = ctx.game
    ways = [
        (pokemon, into, way.level)
        for pokemon in owned(game)
        if pokemon.playable and ctx.permissions.evolve and ctx.rulebook.allows_fighter(pokemon)
        for into, way in game.dex.descendants(pokemon.species, lambda way: way.level).items()
        if way.level and not into.machines.isdisjoint(moves)
    ]
    if not ways:
        raise Impossible(f"nobody can learn {moves[0].name}, and the challenge allows no more catches of one who can")
    pokemon, into, level = min(ways, key=lambda way: way[0].species.exp_between(way[0].level, way[2]))
    slot = game.party().index(pokemon) if pokemon in game.party() else None
    if slot is None:
        withdraw(ctx, pokemon)
    slot = len(game.party()) - 1 if slot is None else slot
    raise_until_evolved(ctx, slot, level, lambda: any(each.species is into for each in game.party()))


def _serves(ctx: MissionContext, pokemon: Pokemon, moves: Sequence[Move]) -> bool:
    """It may be in the party, and knows one of the moves or can be taught one from an HM that is to be had."""
    if not _may_join(ctx, pokemon):
        return False
    return any(pokemon.knows(move) or (has_room_for(ctx, pokemon, move) and not is_lost(ctx, move)) for move in moves)


def is_lost(ctx: MissionContext, move: Move) -> bool:
    """Whether its HM was handed over, and is now neither in the bag nor in the PC."""
    game = ctx.game
    machine = game.dex.machine(move)
    story = None if machine is None else game.atlas.story_items.get(machine.name)
    given = story is not None and story.given is not None and story.given.holds(game)
    return given and machine not in game.bag() and machine not in game.stored_items()


def _giver(ctx: MissionContext, moves: Sequence[Move]) -> Thing | None:
    game = ctx.game
    for gift in game.atlas.gift_pokemon:
        if gift.price or gift.choice or (gift.needs is not None and not gift.needs.holds(game)):
            continue
        giver, pokemon = game.atlas.thing(*gift.giver), game.rules.typical(game.dex.species[gift.species], gift.level)
        if not gift.given.holds(game) and _serves(ctx, pokemon, moves) and ctx.router.plan(Destination.thing(giver)):
            return giver
    return None


def _wild_carriers(ctx: MissionContext, moves: Sequence[Move]) -> list[Species]:
    """The species that serve at the lowest level at which they are met."""
    lowest: dict[Species, int] = {}
    for each in (each for area in ctx.game.atlas.areas for each in area.encounters):
        lowest[each.species] = min(each.level, lowest.get(each.species, each.level))
    return [species for species, level in lowest.items() if _serves(ctx, ctx.game.rules.typical(species, level), moves)]

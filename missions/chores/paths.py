"""Squaring the planner's paths, which begin at the save, with what the chores before them will have done."""

from collections.abc import Sequence

from ledgehop.core.dex import Evolution
from ledgehop.core.maps import Thing
from ledgehop.core.state import Pokemon
from ledgehop.core.story import GiftPokemon, Prize, Revival, Trade
from ledgehop.missions.chores.item_goals import lying_about
from ledgehop.missions.chores.offer_chores import foresee_gift, foresee_prize, foresee_revival, has_fossil
from ledgehop.missions.chores.plan import Member, Plan
from ledgehop.tools.activities.givers import gift_of
from ledgehop.tools.pokedex.ways import Way

__all__ = ["follow", "is_spent", "left_of"]


def is_spent(way: Way, plan: Plan) -> bool:
    """Whether an earlier chore uses up what it takes."""
    match way.source:
        case GiftPokemon() | Trade() as offer:
            return plan.is_gone(offer)
        case Revival() as revival if not has_fossil(revival, plan) and not _lies_about(revival, plan):
            gift = gift_of(plan.game, plan.game.dex.items[revival.fossil])
            return gift is None or plan.is_gone(gift)
        case Pokemon() as held:
            return _member(held, plan) is None
    return False


def left_of(ways: Sequence[Way], plan: Plan) -> tuple[Sequence[Way], Member | None] | None:
    """The steps that remain, and with whom they begin if an earlier chore brings that. None if the path is cut."""
    if not any(is_spent(way, plan) for way in ways):
        return ways, None
    for at in reversed(range(1, len(ways))):
        if not isinstance(ways[at].source, Evolution):  # a Pokémon of the player's own is not traded away
            break
        if members := plan.alike(ways[at - 1].species):
            return ways[at:], members[0]
    return None


def follow(ways: Sequence[Way], member: Member | None, plan: Plan) -> None:
    """Take in what the steps cost and bring."""
    for way in ways:
        match way.source:
            case Pokemon() as held:
                member = _member(held, plan)
                continue
            case Evolution() as evolution:
                assert member is not None
                plan.grow(member, evolution)
                continue
            case Trade() as trade:
                assert member is not None
                plan.take_up(trade, trade.species)
                plan.lose(member)
                plan.gain(trade.species)
            case GiftPokemon() as gift:
                foresee_gift(gift, plan)
            case Revival() as revival:
                if not has_fossil(revival, plan) and _lies_about(revival, plan):
                    plan.bag[plan.game.dex.items[revival.fossil]] += 1
                foresee_revival(revival, plan)
            case Prize() as prize:
                foresee_prize(prize, plan)
            case source:
                plan.cost_balls("balls", standing=isinstance(source, Thing))
                plan.gain(way.species.name)
        member = plan.members[-1]


def _lies_about(revival: Revival, plan: Plan) -> bool:
    """As on a cartridge with randomised items."""
    return bool(lying_about(plan.game, revival.fossil, ()))


def _member(held: Pokemon, plan: Plan) -> Member | None:
    return next((each for each in plan.alike(held.species) if each.as_saved == held), None)

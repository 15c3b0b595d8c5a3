"""What a walk has to mind where faints are final: the fallen, poison, and trainers on the way to a healer."""

from contextlib import AbstractContextManager, nullcontext

from ledgehop.core.dex import Status
from ledgehop.core.errors import GoalFailed
from ledgehop.core.game import Readings
from ledgehop.core.maps import Thing
from ledgehop.core.state import Pokemon
from ledgehop.tools.dialogue.context import MissionContext
from ledgehop.tools.dialogue.spending import spendable
from ledgehop.tools.menus.party import swap, use_item
from ledgehop.tools.navigation.chances import fighters_chance, safe_chance
from ledgehop.tools.pathfinding.destinations import Destination

__all__ = [
    "POISONED_STEPS",
    "MustBeBoxed",
    "clear_of_danger",
    "mind_the_party",
    "next_to_box",
    "pair_up",
    "poisoned",
    "tend_poison",
    "turns_away",
    "unwelcome",
]

POISONED_STEPS = 16
"""So many are walked at a time while poison may kill."""
_POTION_HP = 6
"""With no more than this, the next steps may be the last. Poison takes one HP in four steps, or in five."""


class MustBeBoxed(GoalFailed):
    """A member may no longer be in the party. `with_errands` takes it to a PC, and sets out again."""

    def __init__(self, pokemon: Pokemon) -> None:
        super().__init__(f"{pokemon.species.name} may not stay in the party, and has to go to the PC first")


def unwelcome(ctx: MissionContext) -> list[int]:
    """The slots of those whom a challenge wants out of the party."""
    members = enumerate(ctx.game.party() if ctx.rulebook.challenges else ())
    return [slot for slot, pokemon in members if pokemon.playable and not ctx.rulebook.allows_member(pokemon)]


def next_to_box(ctx: MissionContext) -> Pokemon | None:
    """The first of those, if a PC is within reach."""
    slots = unwelcome(ctx)
    if slots and ctx.router.plan(Destination.nearest("a PC", ctx.locations.healers())) is not None:
        return ctx.game.party()[slots[0]]
    return None


def poisoned(ctx: MissionContext) -> list[int]:
    """The slots of those whom poison may kill for good."""
    members = enumerate(ctx.game.party() if ctx.rulebook.faints_are_final else ())
    return [slot for slot, pokemon in members if pokemon.hp and pokemon.status is Status.POISONED]


def mind_the_party(ctx: MissionContext) -> None:
    """Before any steps that may lead to a battle. In the league, where there is no PC, the fallen come along."""
    tend_poison(ctx)
    if not ctx.intent.boxing and (pokemon := next_to_box(ctx)) is not None:
        raise MustBeBoxed(pokemon)


def tend_poison(ctx: MissionContext) -> None:
    """Cure it, or else keep its victim on its feet with potions."""
    for slot in poisoned(ctx):
        pokemon, bag = ctx.game.party()[slot], spendable(ctx)
        item = ctx.ask("medicine", pokemon, bag, 0.0)
        if item is None and pokemon.hp <= _POTION_HP:
            item = ctx.ask("medicine", pokemon, bag, 1.0)
        if item is not None and item in bag:
            use_item(ctx, item, slot)


def turns_away(game: Readings, trainer: Thing) -> bool:
    """A pair fights only a player who has two fit Pokémon."""
    return trainer.double and sum(pokemon.playable and pokemon.hp > 0 for pokemon in game.party()) < 2


def pair_up(ctx: MissionContext, trainer: Thing) -> None:
    """The first two of the party begin a double battle, so the second had better not be a mere carrier."""
    party = ctx.game.party()
    if trainer.double and ctx.rulebook.faints_are_final:
        others = (slot for slot in ctx.eligible() if slot and party[slot].hp)
        swap(ctx, 1, max(others, key=lambda slot: party[slot].level, default=1))


def clear_of_danger(ctx: MissionContext, destination: Destination) -> AbstractContextManager[None]:
    """For a party in need: past no trainer, if one on the shortest way is a danger and there is such a way."""
    if not ctx.rulebook.faints_are_final:
        return nullcontext()
    if all(fighters_chance(ctx, trainer) >= safe_chance(ctx) for trainer in ctx.router.challengers(destination)):
        return nullcontext()
    with ctx.router.keeping_clear_of(lambda _: True):
        has_a_way = ctx.router.plan(destination) is not None
    return ctx.router.keeping_clear_of(lambda _: True) if has_a_way else nullcontext()

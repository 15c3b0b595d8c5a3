"""Things done from the menu: items, teaching, field moves and the party's order."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from ledgehop.core.dex import Item, Move
from ledgehop.core.errors import GoalFailed
from ledgehop.core.maps import Place
from ledgehop.core.names import Name
from ledgehop.tools.context import MissionContext
from ledgehop.tools.interruptions import settle
from ledgehop.tools.movesets import least_useful
from ledgehop.tools.policy import PASSING, Policy

__all__ = ["leading", "slot_of", "strongest", "swap", "teach", "use_field_move", "use_item"]


def strongest(ctx: MissionContext) -> int:
    party = ctx.game.party()
    return max(range(len(party)), key=lambda slot: party[slot].standing)


def slot_of(ctx: MissionContext, species: Name) -> int:
    wanted = ctx.game.dex.species[species]
    for slot, pokemon in enumerate(ctx.game.party()):
        if pokemon.species is wanted:
            return slot
    raise GoalFailed(f"there is no {wanted.name} in the party")


def use_item(
    ctx: MissionContext, item: Item, slot: int | None = None, move_slot: int | None = None, policy: Policy = PASSING
) -> None:
    ctx.note("use", item=item.name, slot=slot)
    ctx.game.use_item(item, slot, move_slot)
    settle(ctx, policy)


def teach(ctx: MissionContext, slot: int, move: Move, forget: Move | None = None) -> None:
    """From a TM or HM in the bag, over `forget` or else the least useful move."""
    game = ctx.game
    machine, pupil = game.dex.machine(move), game.party()[slot]
    if machine is None or machine not in game.bag():
        raise GoalFailed(f"the bag has no TM or HM for {move.name}")
    if move not in pupil.species.machines:
        raise GoalFailed(f"{pupil.species.name} cannot learn {move.name}")
    if not machine.essential and not ctx.permissions.machines:
        raise GoalFailed(f"teaching {move.name} would spend {machine.name}, which is not allowed")
    if len(pupil.moves) == game.limits.moves and not ctx.permissions.forget:
        raise GoalFailed(f"{pupil.species.name} would have to forget a move for {move.name}, which is not allowed")
    given_up = next(
        (at for at, known in enumerate(pupil.moves) if known.move is forget and not known.move.permanent), None
    )
    given_up = least_useful(game.rules, pupil, move) if given_up is None else given_up
    use_item(ctx, machine, slot, policy=replace(PASSING, forget=lambda *_: given_up))
    if not game.party()[slot].knows(move):
        raise GoalFailed(f"{pupil.species.name} did not learn {move.name}")


def use_field_move(ctx: MissionContext, name: str, policy: Policy = PASSING, to: Place | None = None) -> None:
    """If nobody knows it yet, the weakest member who can learn it does."""
    game = ctx.game
    move, party = game.dex.moves[name], game.party()
    slot = next((slot for slot, pokemon in enumerate(party) if pokemon.knows(move)), None)
    if slot is None:
        able = [slot for slot, pokemon in enumerate(party) if move in pokemon.species.machines]
        if not able:
            raise GoalFailed(f"nobody in the party can learn {name}")
        slot = min(
            able,
            key=lambda slot: (
                len(party[slot].moves) == game.limits.moves and not ctx.permissions.forget,
                party[slot].level,
            ),
        )
        teach(ctx, slot, move)
    ctx.note("field_move", move=name, map=game.position().map)
    game.use_field_move(slot, name, to)
    settle(ctx, policy)


def swap(ctx: MissionContext, slot: int, other: int) -> None:
    if slot != other:
        ctx.game.swap(slot, other)
        settle(ctx)


@contextmanager
def leading(ctx: MissionContext, slot: int) -> Iterator[None]:
    """Put a party member in front, and back afterwards, since conditions name members by slot."""
    swap(ctx, 0, slot)
    try:
        yield
    except GoalFailed:
        settle(ctx)
        swap(ctx, 0, slot)
        raise
    swap(ctx, 0, slot)

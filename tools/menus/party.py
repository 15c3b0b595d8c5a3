"""Things done from the menu: items, teaching, field moves and the party's order."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext

from ledgehop.core.clock import TakenOver
from ledgehop.core.dex import Item, Move, Species
from ledgehop.core.errors import GoalFailed, Impossible
from ledgehop.core.game import Readings
from ledgehop.core.maps import Place, Thing
from ledgehop.core.names import Name
from ledgehop.core.state import Pokemon
from ledgehop.tools.autobattle.movesets import least_useful
from ledgehop.tools.dialogue.context import LEADING, MissionContext
from ledgehop.tools.dialogue.loop import back_out, settle
from ledgehop.tools.dialogue.policy import Policy, lead_among
from ledgehop.tools.menus.visits import finish_step, one_visit

__all__ = [
    "has_room_for",
    "is_only_carrier",
    "lead_for",
    "leading",
    "main_fighter",
    "missing_evolutions",
    "owned",
    "put_in_front",
    "restore_order",
    "slot_of",
    "swap",
    "teach",
    "use_field_move",
    "use_item",
    "with_the_policys_lead",
]


def main_fighter(ctx: MissionContext) -> int:
    """The slot that the policy counts on most."""
    return ctx.fighters()[0]


def owned(game: Readings) -> list[Pokemon]:
    """The party, and then the boxes."""
    return [*game.party(), *(pokemon for box in game.boxes() for pokemon in box)]


def missing_evolutions(game: Readings, species: Species) -> Iterator[tuple[Species, int]]:
    """What it can become by gaining levels that the Pokédex lacks, each with its level."""
    later = game.dex.descendants(species, lambda way: way.level and (way.needs is None or way.needs.holds(game)))
    return ((into, way.level) for into, way in later.items() if way.level and not game.owns(into))


def has_room_for(ctx: MissionContext, pokemon: Pokemon, move: Move) -> bool:
    """Whether a machine can teach it the move, as far as the run lets moves be forgotten."""
    replaceable = ctx.permissions.forget and not all(known.move.permanent for known in pokemon.moves)
    return move in pokemon.species.machines and (len(pokemon.moves) < ctx.game.limits.moves or replaceable)


def is_only_carrier(party: Sequence[Pokemon], slot: int) -> bool:
    """Whether a member knows an HM move that no other does."""
    return any(move.permanent and sum(each.knows(move) for each in party) == 1 for move, _ in party[slot].moves)


def slot_of(ctx: MissionContext, species: Name) -> int:
    wanted = ctx.game.dex.species[species]
    for slot, pokemon in enumerate(ctx.game.party()):
        if pokemon.species is wanted:
            return slot
    raise Impossible(f"there is no {wanted.name} in the party")


def use_item(
    ctx: MissionContext, item: Item, slot: int | None = None, move_slot: int | None = None, policy: Policy | None = None
) -> None:
    ctx.note("use", item=item.name, slot=slot)
    ctx.game.use_item(item, slot, move_slot)
    finish_step(ctx, policy)


def teach(ctx: MissionContext, slot: int, move: Move, forget: Move | None = None) -> None:
    """From a TM or HM in the bag, over `forget` or else the move that the policy gives up."""
    game = ctx.game
    machine, pupil = game.dex.machine(move), game.party()[slot]
    if machine is None or machine not in game.bag():
        raise Impossible(f"the bag has no TM or HM for {move.name}")
    if move not in pupil.species.machines:
        raise Impossible(f"{pupil.species.name} cannot learn {move.name}")
    if ctx.permissions.lacking_to_spend(machine):
        raise Impossible(f"teaching {move.name} would spend {machine.name}, which is not allowed without --allow tm")
    if len(pupil.moves) == game.limits.moves and not ctx.permissions.forget:
        cost = f"{pupil.species.name} would have to forget a move for {move.name}"
        raise Impossible(f"{cost}, which is not allowed without --allow forget")
    if forget is not None and (forget.permanent or not pupil.knows(forget)):
        cause = "it is an HM move" if forget.permanent else "it does not know that move"
        raise Impossible(f"{pupil.species.name} cannot forget {forget.name}: {cause}")
    known = [each.move for each in pupil.moves]
    with ctx.intending(forget=_to_give_up(ctx, pupil, move) if forget is None else known.index(forget)):
        use_item(ctx, machine, slot)
    if not game.party()[slot].knows(move):
        raise GoalFailed(f"{pupil.species.name} did not learn {move.name}")


def _to_give_up(ctx: MissionContext, pupil: Pokemon, move: Move) -> int | None:
    """The move has to be learnt, so a policy that would decline it does not decide."""
    rules = ctx.game.rules
    if len(pupil.moves) < ctx.game.limits.moves:
        return None
    slot = ctx.ask("move_to_forget", rules, pupil, move)
    return least_useful(rules, pupil, move) if slot is None or pupil.moves[slot].move.permanent else slot


def use_field_move(ctx: MissionContext, name: str, policy: Policy | None = None, to: Place | None = None) -> None:
    """If nobody knows it yet, the weakest member who can learn it does."""
    game = ctx.game
    move, party = game.dex.moves[name], game.party()
    slot = next((slot for slot, pokemon in enumerate(party) if pokemon.knows(move)), None)
    with one_visit(ctx):
        if slot is None:
            slot = _pupil_for(ctx, move)
            teach(ctx, slot, move)
        ctx.note("field_move", move=name, map=game.position().map)
        game.use_field_move(slot, name, to)
        settle(ctx, policy)


def _pupil_for(ctx: MissionContext, move: Move) -> int:
    party = ctx.game.party()
    able = [slot for slot, pokemon in enumerate(party) if move in pokemon.species.machines]
    if not able:
        raise GoalFailed(f"nobody in the party can learn {move.name}")
    fighters = ctx.team()
    return min(able, key=lambda at: (not has_room_for(ctx, party[at], move), at in fighters, party[at].level))


def swap(ctx: MissionContext, slot: int, other: int) -> None:
    if slot != other:
        ctx.game.swap(slot, other)
        finish_step(ctx)


def put_in_front(ctx: MissionContext, slot: int) -> None:
    """Until `restore_order`."""
    remembered = ctx.progress.remembered
    remembered[LEADING] = [*remembered.get(LEADING, []), ctx.game.party()[slot].identity, slot]
    swap(ctx, 0, slot)


@contextmanager
def leading(ctx: MissionContext, slot: int) -> Iterator[None]:
    """Put a party member in front, and back afterwards, since conditions name members by slot."""
    outer = ctx.progress.remembered.get(LEADING, [])
    put_in_front(ctx, slot)
    try:
        with ctx.intending(lead_chosen=True):
            yield
    except TakenOver:
        raise  # the runner restores the order, once it has backed out of what the person left open
    except GoalFailed:
        back_out(ctx)
        restore_order(ctx, len(outer))
        raise
    restore_order(ctx, len(outer))


def lead_for(ctx: MissionContext, trainer: Thing | None) -> int:
    """The slot that the policy wants in front: for a trainer, or with None for a walk."""
    slot: int
    if ctx.policy_for("lead").overrides("lead"):
        slot = ctx.ask("lead", ctx.game, trainer)
    else:
        slot = lead_among(ctx.fighters(), ctx.game, trainer, ctx.battle_bag())
    party = ctx.game.party()
    slot = slot if slot in range(len(party)) and party[slot].playable else 0
    return main_fighter(ctx) if slot in ctx.rulebook.barred_slots(party) else slot


def with_the_policys_lead(ctx: MissionContext) -> AbstractContextManager[None]:
    """For a walk or a hunt. The built-in policy goes with the party as it stands."""
    if ctx.intent.lead_chosen or not (party := ctx.game.party()):
        return nullcontext()
    has_a_say = any(ctx.policy_for(decision).overrides(decision) for decision in ("lead", "fighters"))
    if not has_a_say and not ctx.rulebook.barred_slots(party):
        return nullcontext()
    settle(ctx)
    return leading(ctx, lead_for(ctx, None))


def restore_order(ctx: MissionContext, depth: int = 0) -> None:
    """Undo `leading`, unless somebody else has been put in front since."""
    remembered = ctx.progress.remembered
    while len(noted := remembered.get(LEADING, [])) > depth:
        *outer, identity, slot = noted
        party = ctx.game.party()
        if slot < len(party) and party[0].identity == identity:
            swap(ctx, 0, slot)
        remembered[LEADING] = outer

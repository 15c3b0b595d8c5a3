"""Building a team for fights that one Pokémon's levels cannot, or should not, make safe."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress

from ledgehop.core.dex import Species
from ledgehop.core.errors import Impossible
from ledgehop.core.maps import Thing
from ledgehop.core.state import Pokemon
from ledgehop.tools.activities.candies import feed_candies_until
from ledgehop.tools.activities.catching import HuntingGround, catch
from ledgehop.tools.activities.lessons import teach_best_moves
from ledgehop.tools.activities.sitting_out import cap_in_force
from ledgehop.tools.activities.storage import withdraw
from ledgehop.tools.activities.team_candidates import Scout, Signing
from ledgehop.tools.activities.training import NoProgress, train
from ledgehop.tools.autobattle.trainees import exp_from_trainer
from ledgehop.tools.dialogue.context import MissionContext
from ledgehop.tools.menus.party import leading, owned
from ledgehop.tools.navigation.level_caps import CapsAhead
from ledgehop.tools.navigation.lineup import relief_chance
from ledgehop.tools.pathfinding.router import NoRoute

__all__ = ["build_team", "call_up", "find_relief", "highest_level", "keep_reserve"]

_MOST_SIGNINGS = 12
_MOST_CALLED_UP, _PEER_SHARE = 3, 0.85
_RELIEFS_A_CAP = 2.5
"""More trainers follow the first, and call for more training."""
_RELIEF_MARGIN = 0.4
"""The share of the tolerable risk that a relief is trained to be rid of, so that it lasts for more than one trainer."""


def highest_level(ctx: MissionContext, trainers: Sequence[Thing]) -> int:
    """That a member may have on facing them."""
    caps = (ctx.rulebook.level_cap(trainer) for trainer in trainers)
    return min((cap for cap in caps if cap is not None), default=ctx.game.limits.level)


def build_team(ctx: MissionContext, trainers: Sequence[Thing], chance: float, without: Collection[int] = ()) -> None:
    """Fetch, catch, train and teach until the party has a chance against trainers, or until nothing more helps.

    Nobody is trained past a cap. Those whose identities are in `without` are not counted on.
    """
    highest = highest_level(ctx, trainers)
    left_out: set[int | Species] = set(without)

    def ready() -> bool:
        return _all_beaten(ctx, trainers) or Scout(ctx, trainers, highest, left_out).chance >= chance

    for _ in range(_MOST_SIGNINGS):
        scout = Scout(ctx, trainers, highest, left_out)
        ctx.note(
            "readiness", against=trainers[0].name, team=list(map(str, scout.members)), chance=round(scout.chance, 3)
        )
        if ready() or (signing := scout.best_signing(chance)) is None:
            return
        if not _sign(ctx, signing, ready):
            left_out.add(signing.candidate.name)
        # One who has made room is not fetched again, or two would take turns for ever.
        left_out |= {each.identity for each in scout.members} - {each.identity for each in ctx.game.party()}


def find_relief(ctx: MissionContext, trainer: Thing) -> None:
    """Have somebody beat a trainer in place of those who have no room for the experience.

    If the next cap's fight is more quickly made ready for without them, they are left to outgrow it.
    """
    caps, exp = CapsAhead(ctx), exp_from_trainer(ctx.game.team(trainer))
    if (leader := caps.next_trainer) is None:
        return
    legal = (each for each in owned(ctx.game) if each.playable and each.level <= caps.lowest)
    full = [each.identity for each in legal if not caps.has_room(each, exp)]
    chance = 1 - (1 - _RELIEF_MARGIN) * (1 - relief_chance(ctx))
    without, kept = (Scout(ctx, [leader], caps.lowest, out).frames_to(relief_chance(ctx)) for out in (full, ()))
    relief = Scout(ctx, [trainer], ctx.game.limits.level, full).frames_to(chance)
    ctx.note("relief", against=trainer.name, frames=round(relief), saves=round(without - kept))
    if _RELIEFS_A_CAP * relief < without - kept:
        build_team(ctx, [trainer], chance, full)


def call_up(ctx: MissionContext, trainers: Sequence[Thing]) -> None:
    """Fetch those from the boxes who may face trainers, and are as strong as any who may in the party."""
    if ctx.chosen_team() or ctx.policy_for("fighters").overrides("fighters"):
        return
    game, highest = ctx.game, min(highest_level(ctx, trainers), cap_in_force(ctx))
    legal = [each for each in owned(game) if each.playable and each.level <= highest]
    legal = sorted(filter(ctx.rulebook.allows_fighter, legal), key=lambda each: -each.standing)
    with suppress(NoRoute):
        for pokemon in legal[:_MOST_CALLED_UP]:
            if pokemon.standing >= _PEER_SHARE * legal[0].standing and pokemon in owned(game)[len(game.party()) :]:
                withdraw(ctx, pokemon)


def keep_reserve(ctx: MissionContext, trainers: Sequence[Thing], level: int, members: int = 2) -> None:
    """Have so many fighters of a level in the party, as far as any are to be had. They are chosen for some fights."""
    highest = highest_level(ctx, trainers)
    level = min(level, highest, CapsAhead(ctx).ceiling(level))
    left_out: set[int | Species] = set()
    for _ in range(_MOST_SIGNINGS):
        scout = Scout(ctx, trainers, highest, left_out)
        strong = [each for each in scout.members if each.level >= level]
        if len(strong) >= members or (signing := scout.best_newcomer(level, strong)) is None:
            return
        if not _sign(ctx, signing, lambda: False):
            left_out.add(signing.candidate.name)


def _all_beaten(ctx: MissionContext, trainers: Sequence[Thing]) -> bool:
    """They may be met on the way to a training ground."""
    return all(trainer.beaten is not None and trainer.beaten.holds(ctx.game) for trainer in trainers)


def _sign(ctx: MissionContext, signing: Signing, enough: Callable[[], bool]) -> bool:
    """Returns whether the candidate could be had and trained."""
    candidate, game, before = signing.candidate, ctx.game, ctx.game.party()
    ctx.note("signing", species=candidate.pokemon.species.name, level=signing.level, wild=candidate.ground is not None)
    try:
        if (ground := candidate.ground) is not None:  # what it is really like is judged with the next signing
            _catch(ctx, candidate.pokemon, ground)
            return True
        if candidate.pokemon not in game.party():
            withdraw(ctx, candidate.pokemon)
        party = game.party()
        _raise(
            ctx, party.index(candidate.pokemon) if candidate.pokemon in party else len(party) - 1, signing.level, enough
        )
    except (Impossible, NoRoute, NoProgress) as hitch:
        ctx.note("signing_failed", species=candidate.pokemon.species.name, cause=str(hitch))
        return False
    return game.party() != before


def _catch(ctx: MissionContext, wanted: Pokemon, ground: HuntingGround) -> None:
    """Or any other that would use up the only catch there."""
    met = dict.fromkeys(each.species for each in ground.encounters)
    others = [species for species in met if ctx.rulebook.is_only_chance(species, ground.area)]
    species, level = list(dict.fromkeys([wanted.species, *others])), 0 if others else wanted.level
    catch(ctx, species, [ground.area], habitat=ground.habitat, rod=ground.rod, min_level=level)


def _raise(ctx: MissionContext, slot: int, level: int, enough: Callable[[], bool]) -> None:
    game = ctx.game
    answers: dict[int, bool] = {}

    def done(slot: int) -> bool:
        if (now := game.party()[slot].level) not in answers:
            answers[now] = now >= level or enough()
        return answers[now]

    teach_best_moves(ctx, [slot])
    feed_candies_until(ctx, slot, lambda: done(slot))
    if not done(slot):
        with leading(ctx, slot):
            train(ctx, lambda: done(0), to_level=level)
    teach_best_moves(ctx, [slot])  # an evolution may take other machines

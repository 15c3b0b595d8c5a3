"""Who fights the next trainer and who leads, so that experience goes to those who have room for it."""

from collections.abc import Iterable, Sequence

from ledgehop.core.errors import GoalFailed
from ledgehop.core.maps import Thing
from ledgehop.core.state import Pokemon
from ledgehop.tools.autobattle import contenders
from ledgehop.tools.autobattle.rehearsal import Opponent, survival_chance
from ledgehop.tools.autobattle.teams import Opposition, rested, team_chance
from ledgehop.tools.autobattle.trainees import exp_from_trainer
from ledgehop.tools.dialogue.context import BENCHED, TEAM, MissionContext
from ledgehop.tools.menus.party import lead_for, swap
from ledgehop.tools.navigation.chances import between_battles, safe_chance
from ledgehop.tools.navigation.level_caps import CapsAhead, above_cap

__all__ = ["AboveCap", "ReliefWanted", "bench_for", "chance_of", "opposition", "relief_chance", "send_lead_ahead"]

_NEAR_LEVELS = 3
"""One who is so close to the next cap leaves easy fights to the others."""
_EASY, _FAIR, _LAST_RESORT = 0.9, 0.75, 0.4
"""The chances with which some of the team take a fight: with no item, with items, and to save another from the cap."""


class AboveCap(GoalFailed):
    """The party may not face a trainer as it is. `with_errands` boxes whoever is in the way, and sets out again."""

    def __init__(self, trainer: Thing, pokemon: Pokemon) -> None:
        super().__init__(f"{pokemon.species.name} is at level {pokemon.level}, above the cap for {trainer}")
        self.trainer = trainer


class ReliefWanted(GoalFailed):
    """Only one who would pass the next cap by it can beat a trainer. Whoever set `Intent.trained_for` finds another."""

    def __init__(self, trainer: Thing) -> None:
        super().__init__(f"{trainer} is in the way, and the fighters have no room for the experience")
        self.trainer = trainer


def opposition(ctx: MissionContext, trainer: Thing, *, items: bool = True) -> Opposition:
    bag = tuple(ctx.battle_bag().items()) if items else ()
    return Opposition(ctx.game.team(trainer), trainer.trainer[0] if trainer.trainer else None, bag)


def chance_of(
    ctx: MissionContext, team: Iterable[Pokemon], fights: Sequence[Opposition], *, rough: bool = False
) -> float:
    """For any Pokémon, rested and with the player's badges. Where faints are final, with none, unless it is `rough`."""
    rules, badged = ctx.game.rules, ctx.game.fighters()[0].badged
    fighters = [rules.enter(rested(pokemon), badged) for pokemon in team]
    if rough or not ctx.rulebook.faints_are_final:
        return team_chance(rules, fighters, fights)
    opponents = [Opponent(each.foes, each.trainer_class) for each in fights]
    strong = sorted((fighters[at] for at in contenders(fighters)), key=lambda each: -each.standing)  # the first leads
    return survival_chance(rules, strong, opponents, dict(fights[0].bag), between_battles(ctx))


def relief_chance(ctx: MissionContext) -> float:
    """With which the others take a fight from one who has no room for its experience."""
    return safe_chance(ctx) if ctx.rulebook.faints_are_final else _FAIR


def bench_for(ctx: MissionContext, trainer: Thing | None) -> None:
    """Settle who sits out the next trainer's battle, or with None those against wild Pokémon."""
    ctx.progress.remembered.pop(BENCHED, None)
    if not ctx.rulebook.challenges or (trainer is None and not ctx.progress.training):
        return
    party, caps = ctx.game.party(), CapsAhead(ctx)
    if trainer is not None and (above := above_cap(ctx, trainer)):
        raise AboveCap(trainer, party[above[0]])
    if not caps or trainer in caps.caps or ctx.policy_for("fighters").overrides("fighters"):
        return
    able = [party[slot] for slot in ctx.eligible()]
    if trainer is None:
        fighting = [each for each in able if each is party[0] or each.level < caps.ceiling(each.level)]
    else:
        fighting = _line_up(ctx, caps, able, trainer)
    if benched := [each.identity for each in able if each not in fighting]:
        ctx.progress.remembered[BENCHED] = benched


def _line_up(ctx: MissionContext, caps: CapsAhead, able: list[Pokemon], trainer: Thing) -> list[Pokemon]:
    """The first group that is good enough, from those who need the experience to those whom it would spoil."""
    exp, careful = exp_from_trainer(ctx.game.team(trainer)), ctx.rulebook.faints_are_final
    roomy = [each for each in able if caps.has_room(each, exp)]
    legal = [each for each in roomy if each.level <= caps.lowest]
    behind = [each for each in legal if each.level <= caps.lowest - _NEAR_LEVELS]
    unspoilt = [each for each in able if each in roomy or each.level > caps.lowest]

    def suffices(group: list[Pokemon], chance: float, *, items: bool) -> bool:
        fights, strong = [opposition(ctx, trainer, items=items)], [group[at] for at in contenders(group)]
        return group == able or chance_of(ctx, strong, fights) >= (safe_chance(ctx) if careful else chance)

    for group, chance, items in (
        (behind, _EASY, False),
        (legal, _EASY, False),
        (roomy, _FAIR, True),
        (unspoilt, _FAIR, True),
    ):
        if suffices(group, chance, items=items):
            return group
    if (trained_for := ctx.intent.trained_for) is not None and trainer not in trained_for and not ctx.chosen_team():
        raise ReliefWanted(trainer)
    return unspoilt if suffices(unspoilt, _LAST_RESORT, items=True) else able


def send_lead_ahead(ctx: MissionContext, trainer: Thing) -> None:
    """A team changes its lead from one trainer to the next. A trainee stays in front, as does a policy's choice."""
    if ctx.progress.training or ctx.intent.trainee_named:
        return
    if any(ctx.policy_for(each).overrides(each) for each in ("lead", "fighters")):
        return
    if TEAM in ctx.progress.remembered or CapsAhead(ctx):
        swap(ctx, 0, lead_for(ctx, trainer))

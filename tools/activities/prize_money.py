"""Trainers who are still to be beaten, as a source of experience and money."""

from collections.abc import Callable, Sequence

from ledgehop.core.maps import Role, Thing
from ledgehop.core.state import Pokemon
from ledgehop.tools.activities.rematches import RematchWanted, fight_frames, league_rate, rematch_pays
from ledgehop.tools.activities.vs_seeker import Round, best_round, play_round
from ledgehop.tools.autobattle.trainees import exp_from_trainer
from ledgehop.tools.dialogue.context import MissionContext
from ledgehop.tools.navigation.chances import chance_on_the_way, fighters_chance, is_carefree, safe_chance
from ledgehop.tools.navigation.safe_travel import talk_to
from ledgehop.tools.navigation.survival import turns_away
from ledgehop.tools.pathfinding.destinations import Destination

__all__ = ["NOBODY_PAYS", "best_trainer", "earn", "paying_round", "paying_trainer", "somebody_pays"]

NOBODY_PAYS = "no trainer within reach is both unbeaten and safe to fight"

_CANDIDATE_TRAINERS = 8
_PAYING_CANDIDATES = 40
"""Money has no other source, so it is worth looking past many who are too strong."""
_FIRST_ROUNDS, _MOST_ROUNDS = 3, 40
"""Of the seeker: a few cover a small sum sooner than the league would, and the most fit into a goal's frame budget."""


def earn(ctx: MissionContext, done: Callable[[], bool], *, rematch: bool = True) -> None:
    """Beat trainers for their prize money until `done`, or until none is left to beat.

    Then, or as soon as they pay more, come the seeker's rematches, unless the league pays more still. That is
    asked for as an errand, if the party is fit and the money is worth a `rematch`.
    """
    tried = set()
    while not done() and (trainer := paying_trainer(ctx)) is not None and trainer not in tried:
        if _seeker_pays_more(ctx, trainer):
            break
        tried.add(trainer)
        talk_to(ctx, trainer, until=trainer.beaten)
    league_is_spent = rematch and not ctx.intent.rematch
    for played in range(_MOST_ROUNDS):
        choose = best_round if played < _FIRST_ROUNDS or league_is_spent else paying_round
        if done() or ctx.game.money() >= ctx.game.limits.money or (chosen := choose(ctx)) is None:
            break
        play_round(ctx, chosen)
    if rematch and ctx.intent.rematch and not done() and rematch_pays(ctx):
        raise RematchWanted


def _seeker_pays_more(ctx: MissionContext, trainer: Thing) -> bool:
    if ctx.game.seeker is None or (best := paying_round(ctx)) is None:
        return False
    way = ctx.router.survey()(Destination.thing(trainer)) or 0
    return best.rate > best.seeker.prize(trainer) / (way / 2 + fight_frames(ctx.game.team(trainer)))


def somebody_pays(ctx: MissionContext) -> bool:
    """Whether `earn` has somebody to fight before it turns to the league."""
    return paying_trainer(ctx) is not None or paying_round(ctx) is not None


def paying_round(ctx: MissionContext) -> Round | None:
    """The seeker's best, unless the party can win the league and that pays more."""
    best = best_round(ctx)
    return None if best is None or (best.rate < league_rate(ctx.game, best.seeker) and rematch_pays(ctx)) else best


def paying_trainer(ctx: MissionContext) -> Thing | None:
    """Prizes grow with levels, as experience does."""
    return best_trainer(ctx, 0.0, _PAYING_CANDIDATES)


def best_trainer(ctx: MissionContext, rate_to_beat: float, candidates: int = _CANDIDATE_TRAINERS) -> Thing | None:
    """The safe, unbeaten trainer who gives the most experience a frame."""
    game = ctx.game
    league = {name for name, _ in game.atlas.league}
    frames_to = ctx.router.survey()

    def rate(trainer: Thing, team: Sequence[Pokemon]) -> float:
        way = frames_to(Destination.thing(trainer))
        # Trainers stand in groups, so the way to one serves the next few.
        return 0.0 if way is None else exp_from_trainer(team) / (way / 2 + fight_frames(team))

    waiting = [
        trainer
        for trainer in game.atlas.things(Role.TRAINER)
        if trainer.line_of_sight
        and not trainer.lurks
        and trainer.beaten is not None
        and trainer.place.map not in league
        if not trainer.beaten.holds(game) and game.present(trainer)
    ]
    rated = sorted(((rate(trainer, game.team(trainer)), trainer) for trainer in waiting), key=lambda pair: -pair[0])
    worthwhile = (trainer for pays, trainer in rated[:candidates] if pays > rate_to_beat)
    return next((trainer for trainer in worthwhile if _is_safe(ctx, trainer)), None)


def _is_safe(ctx: MissionContext, trainer: Thing) -> bool:
    """A blackout costs a player's own money, so on their save the trainers on the way count too."""
    if turns_away(ctx.game, trainer):
        return False
    no_stand_in = ctx.rulebook.faints_are_final or ctx.rulebook.barred_slots(ctx.game.party())
    if trainer.double and len(ctx.fighters()) == 1 and no_stand_in:
        return False  # one who may not fight, or may not faint, would have to stand in
    if fighters_chance(ctx, trainer, rested=True) < safe_chance(ctx):
        return False
    return is_carefree(ctx) or chance_on_the_way(ctx, Destination.thing(trainer)) >= safe_chance(ctx)

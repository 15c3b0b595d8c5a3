"""The league as a place to train: its Pokémon give several times what wild ones do, and it pays."""

from ledgehop.core.game import Readings
from ledgehop.tools.activities.exp_share import share_for, sharing
from ledgehop.tools.activities.game_corner import price_of_coins
from ledgehop.tools.activities.league import win_league
from ledgehop.tools.activities.league_supplies import rematch_chance
from ledgehop.tools.activities.rematches import PAYING_CHANCE, league_frames, league_members
from ledgehop.tools.activities.training import exp_rate
from ledgehop.tools.autobattle.trainees import exp_from_trainer
from ledgehop.tools.dialogue.context import MissionContext

__all__ = ["league_is_quicker", "train_in_league"]

_LEAST_CHANCE = 0.9
_SHOWN_SHARE = 0.8
"""Of the foes. The others are too dangerous to be given a free turn."""
_SHOWING_FRAMES = 1100
"""For each of them: two switches, and now and then a potion."""
_PAID_SHARE = 0.6
"""Of a plain run: the part that the prizes are worth while money is wanted, once the medicine is paid for."""


def league_is_quicker(ctx: MissionContext, slot: int, level: int) -> bool:
    """Whether a member's next stretch towards a level is better gained in a run of the league than in the wild."""
    game = ctx.game
    # Somebody's own Hall of Fame gets no new entries for a single evolution.
    if not (ctx.permissions.own_game or ctx.intent.collecting) or game.league_wins() >= game.limits.league_wins:
        return False
    if any(ctx.policy_for(decision).overrides(decision) for decision in ("order", "fighters", "lead")):
        return False
    if slot == ctx.fighters()[0] or rematch_chance(ctx) < _LEAST_CHANCE:
        return False
    trainee, foes = game.party()[slot], [pokemon for member in league_members(game) for pokemon in game.team(member)]
    shows = share_for(ctx, slot) is None
    most = (_SHOWN_SHARE if shows else 1) * exp_from_trainer(foes) / 2
    exp = min(trainee.species.growth[level] - trainee.exp, most)
    frames = league_frames(game) * (1 - _PAID_SHARE * (ctx.intent.collecting and _saves_for_a_prize(game)))
    return frames + shows * _SHOWING_FRAMES * _SHOWN_SHARE * len(foes) * exp / most < exp / exp_rate(ctx, slot)


def train_in_league(ctx: MissionContext, slot: int, level: int) -> None:
    """One run. The member holds the Exp. Share, or else is shown to the foes until it has the level."""
    with ctx.training():
        if (share := share_for(ctx, slot)) is None:
            win_league(ctx, PAYING_CHANCE, lambda: slot if ctx.game.party()[slot].level < level else None)
        else:
            with sharing(ctx, share, slot):
                win_league(ctx, PAYING_CHANCE)


def _saves_for_a_prize(game: Readings) -> bool:
    coins = [prize.coins for prize in game.atlas.prizes if not game.owns(game.dex.species[prize.species])]
    return bool(coins) and game.atlas.coin_seller is not None and game.money() < price_of_coins(game, max(coins))

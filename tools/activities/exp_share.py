"""Lending the Exp. Share to a trainee, in a game that has one."""

from collections.abc import Iterator
from contextlib import contextmanager

from ledgehop.core.exp_share import ExpShare
from ledgehop.tools.activities.gifts import bring
from ledgehop.tools.activities.givers import giver_in_reach
from ledgehop.tools.dialogue.context import MissionContext
from ledgehop.tools.dialogue.loop import settle
from ledgehop.tools.menus.bag import make_room

__all__ = ["share_for", "sharing"]


def share_for(ctx: MissionContext, slot: int) -> ExpShare | None:
    """If it is to be had for a member. Nobody else is made to give it up, and the member gives up nothing for it."""
    game, share = ctx.game, ctx.game.exp_share
    if share is None or (held := game.party()[slot].traits.held) not in (None, share.item):
        return None
    is_owned = held is not None or share.item in game.bag() or share.item in game.stored_items()
    return share if is_owned or giver_in_reach(ctx, share.item) is not None else None


@contextmanager
def sharing(ctx: MissionContext, share: ExpShare, slot: int) -> Iterator[None]:
    """The member holds it meanwhile. After a failure it goes on holding it, for the next attempt."""
    game = ctx.game
    if game.party()[slot].traits.held is not share.item:
        bring(ctx, share.item)
        share.hand_to(slot)
        settle(ctx)
    yield
    make_room(ctx)
    share.take_back(slot)
    settle(ctx)

"""Training with the Exp. Share. The practice game has none, so its tests stage one."""

from dataclasses import replace

from staging import Stage, held

from ledgehop.core.state import Traits
from ledgehop.tools.activities.exp_share import share_for, sharing


class StagedShare:
    def __init__(self, game, item):
        self.item, self.holder, self._party = item, None, game.party
        game.exp_share, game.party = self, self.party

    def party(self):
        traits, members = Traits(held=self.item), enumerate(self._party())
        return tuple(replace(each, traits=traits) if at == self.holder else each for at, each in members)

    def hand_to(self, slot):
        self.holder = slot

    def take_back(self, slot):
        assert slot == self.holder
        self.holder = None


def test_it_is_fetched_lent_and_taken_back(late):
    game = late.game
    assert share_for(late, 0) is None
    gift = next(gift for gift in game.atlas.gift_items if gift.needs is None and not gift.given.holds(game))
    share = StagedShare(game, game.dex.items[gift.item])
    assert share_for(late, 0) is share
    with sharing(late, share, 0):
        assert (share.holder, gift.given.holds(game)) == (0, True)
    assert share.holder is None
    Stage(late).bag({})
    assert share_for(late, 0) is None


def test_firereds_goes_from_the_bag_to_a_member_and_back(play, firered):
    ctx = play(firered)
    game, share = ctx.game, ctx.game.exp_share
    stage = Stage(ctx).party(("Blastoise", 80), ("Abra", 5), ("Togepi", 5, None, "Potion"))
    assert share_for(ctx, 1) is None
    stage.give({"Exp. Share": 1})
    assert (share_for(ctx, 1), share_for(ctx, 2)) == (share, None)
    with sharing(ctx, share, 1):
        assert (game.party()[1].traits.held, "Exp. Share" in held(ctx)) == (share.item, False)
    assert (game.party()[1].traits.held, held(ctx)["Exp. Share"]) == (None, 1)

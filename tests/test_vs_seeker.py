"""Money from rematches. The practice game has no seeker, so these tests stage one."""

from dataclasses import replace

import pytest
from staging import Stage, logged, smoothly

from ledgehop.core.dex import ItemKind
from ledgehop.core.maps import Role
from ledgehop.core.seeker import Rematch
from ledgehop.goals import EarnGoal
from ledgehop.tools.activities import prize_money
from ledgehop.tools.activities.vs_seeker import best_round, play_round


class StagedSeeker:
    """Using it makes the game forget that the trainers of the map were beaten."""

    charge_steps, reach, answer_chance = 30, (20, 20), 1.0

    def __init__(self, ctx, item):
        self._game, self._stage, self.item = ctx.game, Stage(ctx), item
        self._steps, self.asked_on, self.pay_a_level = 0, [], 10
        game, league = ctx.game, dict(ctx.game.atlas.league)
        trainers = (each for each in game.atlas.things(Role.TRAINER) if each.line_of_sight and not each.lurks)
        self._trainers = [each for each in trainers if each.place.map not in league and game.present(each)]
        self._walk, self._use_item = game.walk, game.use_item
        game.seeker, game.walk, game.use_item = self, self._count_steps, self._use

    def _count_steps(self, steps):
        taken = self._walk(steps)
        self._steps += taken * (self.item in self._game.bag())
        return taken

    def _use(self, item, *slots):
        if item is not self.item:
            self._use_item(item, *slots)
            return
        assert item in self._game.bag()
        assert not self.steps_to_go()
        self._steps = 0
        self.asked_on.append(here := self._game.position().map)
        for trainer in self._trainers:
            if trainer.place.map == here:
                self._stage.event(trainer.beaten.event, False)

    def steps_to_go(self):
        return max(self.charge_steps - self._steps, 0)

    def rematches(self):
        return [Rematch(trainer, trainer) for trainer in self._trainers]

    def is_ready(self, trainer):
        return trainer.place.map == self._game.position().map and not trainer.beaten.holds(self._game)

    def prize(self, opponent):
        return (self.pay_a_level if opponent in self._trainers else 10) * self._game.team(opponent)[-1].level


@pytest.fixture
def seeker(late):
    keys = (item for item in late.game.dex.items if item.essential and item.kind is not ItemKind.BICYCLE)
    item = next(item for item in keys if item not in late.game.bag())
    Stage(late).champion().money(0).bag({item.name: 1})
    return StagedSeeker(late, item)


def test_rematches_pay_before_a_league_that_was_never_won(late, seeker):
    events = smoothly(late, EarnGoal(300))
    assert seeker.item.name in logged(events, "use", "item")
    assert not late.game.champion()


def test_it_is_charged_again_for_each_round(late, seeker):
    seeker.charge_steps = 101
    for _ in range(2):
        before = late.game.money()
        play_round(late, best_round(late))
        assert late.game.money() > before
    assert len(seeker.asked_on) == 2


def test_a_party_that_is_hurt_rests_first(late, seeker):
    Stage(late).hp(0, 1).pp(0, 0, 0)
    events = []
    late.sinks.append(events.append)
    play_round(late, best_round(late))
    assert logged(events, "heal")
    assert late.game.money()


def test_nobody_is_asked_who_is_too_strong(late, seeker):
    Stage(late).party(("Pipwing", 2))
    assert best_round(late) is None


def test_it_is_fetched_from_its_giver(late, seeker, monkeypatch):
    game = late.game
    gift = next(gift for gift in game.atlas.gift_items if gift.needs is None and not gift.given.holds(game))
    seeker.item = game.dex.items[gift.item]
    with monkeypatch.context() as patch:
        patch.setattr(game, "atlas", replace(game.atlas, gift_items=()))
        assert best_round(late) is None
    play_round(late, best_round(late))
    assert seeker.item in game.bag()
    assert game.money()


def test_the_league_is_left_to_pay_if_it_pays_more(late, seeker, monkeypatch):
    monkeypatch.setattr(prize_money, "rematch_pays", lambda _ctx: True)
    seeker.pay_a_level = 1
    assert prize_money.paying_round(late) is None
    seeker.pay_a_level = 1000
    assert prize_money.paying_round(late) is not None


def test_an_unbeaten_trainer_who_pays_little_does_not_keep_it_waiting(late, seeker):
    poor, *_ = sorted(seeker._trainers, key=lambda each: each.place.map == late.game.position().map)
    Stage(late).event(poor.beaten.event, False)
    seeker._trainers.remove(poor)
    seeker.pay_a_level = 1000
    assert prize_money.paying_trainer(late) is poor
    prize_money.earn(late, lambda: late.game.money() > 0)
    assert (len(seeker.asked_on), poor.beaten.holds(late.game)) == (1, False)

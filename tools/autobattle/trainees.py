"""Whether a trainee fights a foe alone, or makes way for a stronger partner and takes half of the experience."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ledgehop.core.battle import BattleKind, BattleState, Fight, Fighter, Order, Purpose, Rules, Switch
from ledgehop.core.state import Bag, Pokemon
from ledgehop.tools.autobattle.forecast import Forecast, contenders
from ledgehop.tools.autobattle.search import Search

__all__ = ["REST_FRAMES", "Tactic", "best_tactic", "exp_from", "exp_from_trainer", "may_return", "trainees_order"]

REST_FRAMES = 2500
"""To a healer and back, as a rule."""
_ENCOUNTER_FRAMES = 700
"""Finding a foe, and the battle's beginning and end."""
_RELIEF_FRAMES = 480
"""The switch, the foe's free turn, and telling of a second share of experience."""
_TRAINEES_RISK, _PARTNERS_RISK = 0.02, 0.1
"""The most that each may run, of fainting. A trainee who faints gets nothing."""


class Tactic(NamedTuple):
    partner: int | None
    """The slot that takes over. With None, the trainee fights alone."""
    frames: float
    """Of the fight's turns, and of its part in the next rest."""
    risk: float

    @property
    def share(self) -> float:
        """What the trainee gets of the experience."""
        return 1.0 if self.partner is None else 0.5

    @property
    def safe(self) -> bool:
        return self.risk < (_TRAINEES_RISK if self.partner is None else _PARTNERS_RISK)


def exp_from(pokemon: Pokemon) -> float:
    return pokemon.species.base_exp * pokemon.level / 7


def exp_from_trainer(team: Sequence[Pokemon]) -> float:
    return 1.5 * sum(map(exp_from, team))


def best_tactic(
    rules: Rules,
    trainee: Fighter,
    partners: Mapping[int, Fighter],
    foe: Fighter,
    rest_frames: float = REST_FRAMES,
    trainer_class: int | None = None,
    bag: Bag | None = None,
) -> Tactic:
    """The safe one that gives the most experience a frame, or else the least risky. Partners count on `bag`."""

    def tactic(partner: int | None, fighter: Fighter) -> Tactic:
        forecast = Forecast(rules, fighter, foe, (), (bag or {}) if partner is not None else {}, trainer_class)
        threat, relieves = forecast.now.threat, partner is not None
        fight = forecast.at(max(fighter.hp - threat.mean * relieves, 1), foe.hp)
        pp = max(sum(move.pp for move, _ in fighter.moves if move.power), 1)
        # A rest is due at about half of the HP, and partners take turns until then.
        wear = max(2 * (fight.damage + threat.mean * relieves) / fighter.max_hp, fight.turns / pp)
        frames = fight.frames + _RELIEF_FRAMES * relieves + rest_frames * wear / (len(partners) if relieves else 1)
        return Tactic(partner, frames, min(fight.risk + threat.lethal(fighter.hp) * relieves, 1.0))

    tactics = [*(tactic(slot, partner) for slot, partner in partners.items()), tactic(None, trainee)]
    if safe := [each for each in tactics if each.safe]:
        return max(safe, key=lambda each: each.share / (_ENCOUNTER_FRAMES + each.frames))
    return min(tactics, key=lambda each: each.risk)


def trainees_order(state: BattleState) -> Order | None:
    """For a lead in training who has a stronger partner. None leaves the turn to the search."""
    if state.slot or not (partners := _partners(state, state.bench)):
        return None
    if state.kind is not BattleKind.WILD and 0 in (state.fighting_slots or contenders(state.party)):
        return None  # the search minds the foes to come
    tactic = best_tactic(state.rules, state.me, partners, state.foe, trainer_class=state.trainer_class)
    if tactic.partner is not None:
        return Switch(tactic.partner)
    attacks = {order: frames for order, frames in Search(state).options() if isinstance(order, Fight)}
    return min(attacks, key=attacks.__getitem__) if attacks and tactic.safe else None


def may_return(state: BattleState, bag: Bag) -> bool:
    """Between two foes: whether the party can afford the free turn that showing the trainee gives the next one."""
    if 0 not in state.bench or not (partners := _partners(state, [state.slot, *state.bench])):
        return False
    foe = state.foe if state.foe.hp or not state.foes_to_come else state.rules.enter(state.foes_to_come[0])
    trainee = state.rules.enter(state.party[0], state.me.badged)
    return best_tactic(state.rules, trainee, partners, foe, trainer_class=state.trainer_class, bag=bag).safe


def _partners(state: BattleState, slots: Sequence[int]) -> dict[int, Fighter]:
    """Those of `slots` who would fight for the lead. None unless it is in training, and one of them is stronger."""
    if state.purpose is not Purpose.TRAINING:
        return {}
    party = state.party
    able = [slot for slot in state.fighting_slots or contenders(party) if slot and slot in slots and party[slot].hp]
    if all(party[slot].standing <= party[0].standing for slot in able):
        return {}
    return {slot: state.rules.enter(party[slot], state.me.badged) for slot in able}

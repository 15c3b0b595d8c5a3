"""Whom to add to a team, or to train for it: the party, the boxes and the wild Pokémon within reach."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from ledgehop.core.dex import Species
from ledgehop.core.maps import Thing
from ledgehop.core.state import Pokemon
from ledgehop.tools.activities.catching import HuntingGround, hunting_grounds
from ledgehop.tools.activities.lessons import machine_moves
from ledgehop.tools.autobattle.forecast import least_contender
from ledgehop.tools.autobattle.teams import grown, taught
from ledgehop.tools.dialogue.context import MissionContext
from ledgehop.tools.navigation.level_caps import CapsAhead
from ledgehop.tools.navigation.lineup import chance_of, opposition

__all__ = ["Candidate", "Scout", "Signing"]

_PC_FRAMES, _CATCH_FRAMES, _TRAINING_TRIP_FRAMES = 2500, 4000, 2500
_FARTHEST_FRAMES, _NEAR_FRAMES = 15_000, 2500
"""Of a hunting ground: for a fight with a cap, and for a lesser one, where the trainers on a long way do more harm."""
_WAY_TOLL = 3
"""There and back, with the battles and the rests on the way."""
_FRAMES_AN_EXP = 4500
"""At level 1. Higher levels beat higher foes, and sooner, so it is divided by the square of the level."""
_LASTING_SHARE = 0.5
"""Of the training of the party's strongest. The rest would be needed for later fights anyway."""
_HELPLESS_TOLL = 3.0
"""For training one that has no attack: a partner fights, and takes half."""
_SHORTFALL_FRAMES = 120_000
"""What it is reckoned to cost that the risk is still e times what is wanted."""
_LATER_SHARE = 0.4
"""How much the next cap's fight counts, beside the one at hand."""
_LATER_RISK = 0.2
_LEAST_GAIN, _NEWCOMERS_GAIN = 0.04, 0.2
"""The share of the risk that a step has to remove. One who takes a place in the party has to do more."""
_LOOK_FRAMES = 1500
"""Added to every step, so that one large one is preferred to many that are small."""
_LEVEL_STEPS = (0, 1, 2, 4, 7, 10, 14)
_SHORTLIST = 8
_FAR_AHEAD = 8
"""By so many levels, a wild one has to outdo one of its kind that the player has."""


@dataclass(frozen=True)
class Candidate:
    pokemon: Pokemon
    frames: float = 0.0
    """To bring it into the party."""
    ground: HuntingGround | None = None
    """Where a wild one lives. Lower ones of its species are run from."""
    training_share: float = 1.0

    @property
    def name(self) -> int | Species:
        return self.pokemon.identity if self.ground is None else self.pokemon.species


@dataclass(frozen=True)
class Signing:
    """A candidate, brought into the party and trained to a level."""

    candidate: Candidate
    level: int

    @property
    def frames(self) -> float:
        pokemon, levels = self.candidate.pokemon, range(self.candidate.pokemon.level, self.level)
        training = sum(_FRAMES_AN_EXP * pokemon.species.exp_between(each, each + 1) / each**2 for each in levels)
        toll = 1.0 if any(move.power for move, _ in pokemon.moves) else _HELPLESS_TOLL
        return (
            self.candidate.frames
            + toll * self.candidate.training_share * training
            + _TRAINING_TRIP_FRAMES * bool(levels)
        )


class Scout:
    """One look at the game, for some fights. It presses nothing.

    Nobody above `highest` is counted on, nor anybody whom `left_out` names by identity or, if wild, by species.
    """

    def __init__(
        self, ctx: MissionContext, trainers: Sequence[Thing], highest: int, left_out: Collection[int | Species] = ()
    ) -> None:
        self._ctx, self._game, self._caps = ctx, ctx.game, CapsAhead(ctx)
        self._trainers, self._highest, self._left_out = trainers, highest, left_out
        self._fights = [opposition(ctx, trainer) for trainer in trainers]
        party = ctx.game.party()
        slots = ctx.team() if ctx.policy_for("fighters").overrides("fighters") else ctx.chosen_team()
        chosen = [party[slot] for slot in slots if self._counts(party[slot])]
        self.members = chosen or list(filter(self._counts, party))
        """Those of the party who may be counted on."""
        self._closed = bool(chosen)
        """The user has said who is to fight."""

    @cached_property
    def chance(self) -> float:
        return chance_of(self._ctx, self.members, self._fights)

    def best_signing(self, chance: float) -> Signing | None:
        """The one that removes the most risk for its time, as far as a chance calls for. None if none helps."""
        later = {signing: self._later_cost(signing) for signing in self._helpful(chance)}
        unready, best_later = _shortfall_frames(1 - self.chance, 1 - chance), min(later.values(), default=0.0)

        def price(signing: Signing) -> float:
            gain = unready - _shortfall_frames(self._risk(signing), 1 - chance)
            return (_LOOK_FRAMES + signing.frames + later[signing] - best_later) / max(gain, 1.0)

        return min(later, key=price, default=None)

    def frames_to(self, chance: float) -> float:
        """Roughly what it would cost to have a chance."""
        unready = _shortfall_frames(1 - self.chance, 1 - chance)
        return min([unready, *(self._cost(each, chance) for each in self._helpful(chance))]) if unready else 0.0

    def _helpful(self, chance: float) -> list[Signing]:
        def promise(candidate: Candidate) -> float:
            signing = Signing(candidate, self._par(candidate))
            risk = 1 - chance_of(self._ctx, self._team_with(signing), self._fights, rough=True)
            return signing.frames + _shortfall_frames(risk, 1 - chance)

        candidates = (*self._own, *sorted(self._wild(), key=promise)[:_SHORTLIST])
        signings = (Signing(each, level) for each in candidates for level in self._levels(each))
        return list(filter(self._helps, signings))

    def _helps(self, signing: Signing) -> bool:
        gain = _NEWCOMERS_GAIN if signing.candidate.frames and self.members else _LEAST_GAIN
        return self._risk(signing) < (1 - gain) * (1 - self.chance)

    def best_newcomer(self, level: int, besides: Collection[Pokemon]) -> Signing | None:
        """The one who would do best alone at a level, for the time that it takes."""

        def cost(signing: Signing) -> float:
            alone = chance_of(self._ctx, [self._becomes(signing)], self._fights, rough=True)
            return signing.frames + _LATER_SHARE * _SHORTFALL_FRAMES * (1 - alone)

        others = (*self._own, *self._wild())
        signings = (Signing(each, max(level, each.pokemon.level)) for each in others if each.pokemon not in besides)
        return min(signings, key=cost, default=None)

    def _counts(self, pokemon: Pokemon) -> bool:
        fit = pokemon.playable and pokemon.obedient and pokemon.level <= self._highest
        return fit and pokemon.identity not in self._left_out and self._ctx.rulebook.allows_fighter(pokemon)

    @cached_property
    def _own(self) -> list[Candidate]:
        boxed = () if self._closed else (pokemon for box in self._game.boxes() for pokemon in box)
        strongest = {each.species: each for each in sorted(filter(self._counts, boxed), key=lambda each: each.level)}
        top = max(each.level for each in self._game.party())
        party = (Candidate(each, training_share=_LASTING_SHARE if each.level == top else 1.0) for each in self.members)
        return [*party, *(Candidate(each, _PC_FRAMES) for each in strongest.values())]

    def _wild(self) -> list[Candidate]:
        """Each species where it is quickest to catch and raise. A second of a kind would share every weakness."""
        held = {each.pokemon.species: each.pokemon.level for each in self._own}
        best: dict[Species, Candidate] = {}
        for each in sorted(self._in_the_wild(), key=lambda each: Signing(each, self._par(each)).frames):
            best.setdefault(each.pokemon.species, each)
        return [each for kind, each in best.items() if kind not in held or each.pokemon.level > held[kind] + _FAR_AHEAD]

    def _in_the_wild(self) -> Iterator[Candidate]:
        if self._closed:
            return
        ctx, game, rulebook, frames_to = self._ctx, self._game, self._ctx.rulebook, self._ctx.router.survey()
        farthest = _NEAR_FRAMES if self._caps and self._highest == game.limits.level else _FARTHEST_FRAMES
        for ground in hunting_grounds(ctx):
            area = ground.area
            if area.safari or (area.wild_needs is not None and not area.wild_needs.holds(game)):
                continue
            if (way := frames_to(ground.destination())) is None or way > farthest:
                continue
            for species in dict.fromkeys(each.species for each in ground.encounters):
                levels = sorted({each.level for each in ground.quarry([species])})
                if levels[-1] > self._highest or species in self._left_out or not rulebook.allows_catch(species, area):
                    continue
                for level in levels[:1] if rulebook.is_only_chance(species, area) else levels:
                    if self._counts(pokemon := game.rules.typical(species, level)):
                        hunt = _CATCH_FRAMES + ground.frames_to_catch(game, [species], level)
                        yield Candidate(pokemon, _WAY_TOLL * way + hunt, ground)

    def _ceiling(self, candidate: Candidate) -> int:
        return min(self._highest, self._caps.ceiling(candidate.pokemon.level))

    def _par(self, candidate: Candidate) -> int:
        """The level at which it would be a match for the foes."""
        foes = max(foe.level for fight in self._fights for foe in fight.foes)
        return max(candidate.pokemon.level, min(foes, self._ceiling(candidate)))

    def _levels(self, candidate: Candidate) -> list[int]:
        levels = [self._par(candidate), *(candidate.pokemon.level + more for more in _LEVEL_STEPS)]
        if self._ctx.rulebook.faints_are_final:  # a lower one would not be counted on beside the strongest
            levels.append(max(least_contender(self.members), candidate.pokemon.level))
        return sorted({min(level, self._ceiling(candidate)) for level in levels})

    def _becomes(self, signing: Signing) -> Pokemon:
        ctx, rules, pokemon = self._ctx, self._game.rules, signing.candidate.pokemon
        evolves, forgets = ctx.permissions.evolve and ctx.ask("lets_evolve", pokemon), ctx.permissions.forget
        later = grown(rules, self._game.dex, pokemon, signing.level, evolves=evolves, forgets=forgets)
        return taught(rules, later, frozenset(machine_moves(ctx)), forgets=forgets)

    def _team_with(self, signing: Signing) -> list[Pokemon]:
        return [self._becomes(signing), *(each for each in self.members if each is not signing.candidate.pokemon)]

    def _risk(self, signing: Signing) -> float:
        return 1 - chance_of(self._ctx, self._team_with(signing), self._fights)

    def _cost(self, signing: Signing, chance: float) -> float:
        return signing.frames + _shortfall_frames(self._risk(signing), 1 - chance)

    def _later_cost(self, signing: Signing) -> float:
        """One who is raised for a trainer on the way had better be of use at the next cap too."""
        if (leader := self._caps.next_trainer) is None or leader in self._trainers:
            return 0.0
        cap = self._caps.lowest
        team = [each for each in self._game.party() if each.playable and each.level <= cap]
        team = [each for each in team if each.identity != signing.candidate.name]
        team += [self._becomes(replace(signing, level=cap))] * (signing.level <= cap)
        risk = 1 - chance_of(self._ctx, team, [opposition(self._ctx, leader)], rough=True)
        return _LATER_SHARE * _shortfall_frames(risk, _LATER_RISK)


def _shortfall_frames(risk: float, wanted: float) -> float:
    return _SHORTFALL_FRAMES * math.log(max(risk / max(wanted, 1e-4), 1.0))

"""A team of the user's choosing."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace

from ledgehop.core.dex import Species
from ledgehop.core.errors import BadInput, Impossible
from ledgehop.core.names import Name
from ledgehop.core.state import Pokemon
from ledgehop.goals.base import Goal, Lookup, PlannerGoal, require_count
from ledgehop.goals.objective import Objective
from ledgehop.goals.pokedex import ObtainGoal
from ledgehop.goals.pokedex_steps import FreeGoal
from ledgehop.goals.training import RaiseGoal
from ledgehop.tools import Challenge, MissionContext, Policy
from ledgehop.tools.activities.storage import deposit, withdraw
from ledgehop.tools.dialogue.context import TEAM
from ledgehop.tools.gamedata.catalog import Catalog
from ledgehop.tools.menus.party import is_only_carrier, owned
from ledgehop.tools.pokedex.plan import Terms, WayName
from ledgehop.tools.pokedex.prospects import State, prospect

__all__ = ["TeamGoal"]

_LEVELS_A_TURN = 5


@dataclass
class TeamGoal(PlannerGoal):
    """The party holds these species at a level or more, and they are the ones who fight from then on.

    Each is got by the quickest way, and they are trained in turns. A species may be listed more than once.
    An empty list ends the team, so that the strongest fight again.
    """

    species: Sequence[Name]
    level: int = 1

    def _members(self, ctx: MissionContext) -> list[Pokemon | None]:
        """For each place in the team, the Pokémon that is nearest to filling it."""
        game, party = ctx.game, ctx.game.party()
        left = [each for each in owned(game) if each.playable and ctx.rulebook.allows_member(each)]
        left.sort(key=lambda each: (-min(each.level, self.level), each not in party, -each.level))
        left.sort(key=lambda each: not ctx.rulebook.allows_fighter(each))
        members: list[Pokemon | None] = []
        for name in self.species:
            members.append(member := next((each for each in left if each.species is game.dex.species[name]), None))
            left = [each for each in left if each is not member]
        return members

    def _identities(self, ctx: MissionContext) -> list[int]:
        return [member.identity for member in self._members(ctx) if member is not None]

    def is_met(self, ctx: MissionContext) -> bool:
        if not self.species:
            return TEAM not in ctx.progress.remembered
        party, members = ctx.game.party(), self._members(ctx)
        if not all(member is not None and member.level >= self.level and member in party for member in members):
            return False
        has_no_say = ctx.policy_for("fighters").overrides("fighters")
        return self._barred(ctx) is None and (
            has_no_say or set(self._identities(ctx)) == {party[slot].identity for slot in ctx.team()}
        )

    def _barred(self, ctx: MissionContext) -> str | None:
        for member in filter(None, self._members(ctx)):
            if rule := ctx.rulebook.rule_against_fighter(member):
                return f"{member.species.name} cannot be in the team, since {rule} does not let it fight"
        return None

    def objective(self, ctx: MissionContext) -> Objective:
        if not self.species:
            return Objective("let the strongest fight again")
        names = ", ".join(ctx.game.dex.species[name].name for name in self.species)
        return Objective(f"have {names} in the party" + f", at level {self.level}" * (self.level > 1))

    def next_goal(self, ctx: MissionContext) -> Goal | None:
        if not FreeGoal().is_met(ctx):
            return FreeGoal()
        places, team = self._members(ctx), tuple(self._identities(ctx))
        if vacant := [name for name, member in zip(self.species, places, strict=True) if member is None]:
            recruits = (RecruitGoal(name, team).but(origin=self.origin) for name in vacant)
            return max(recruits, key=lambda goal: goal.is_refused(ctx))  # before any time goes into the others
        party, members = ctx.game.party(), [member for member in places if member is not None]
        if not (behind := [each for each in members if each.level < self.level]):
            boxed = next((each for each in members if each not in party), None)
            return None if boxed is None else JoinGoal(boxed.species.name, boxed.identity, team, for_good=True)
        trainee = min(behind, key=lambda each: (each.level // _LEVELS_A_TURN, each not in party, each.level))
        if trainee not in party:
            return JoinGoal(trainee.species.name, trainee.identity, team)
        level = (trainee.level // _LEVELS_A_TURN + 1) * _LEVELS_A_TURN if len(behind) > 1 else self.level
        return RaiseGoal(trainee.species.name, min(level, self.level), identity=trainee.identity)

    def guiding(self, ctx: MissionContext) -> AbstractContextManager[None]:
        """One who is the species that was asked for stays that species."""
        kept, outer = self._identities(ctx), ctx.policy_for("lets_evolve")

        class KeepsItsForm(Policy):
            def lets_evolve(self, pokemon: Pokemon) -> bool:
                return pokemon.identity not in kept and outer.lets_evolve(pokemon)

        return ctx.using(KeepsItsForm())

    def run(self, ctx: MissionContext) -> None:
        if cause := self._barred(ctx):
            raise Impossible(cause)
        if not self.species:
            ctx.progress.remembered.pop(TEAM, None)
        elif len(team := self._identities(ctx)) == len(self.species):
            ctx.progress.remembered[TEAM] = team

    def lookups(self) -> Iterator[Lookup]:
        yield from (("species", name) for name in (self.species if _is_list(self.species) else ()))

    def conflict_with(self, challenge: Challenge) -> str | None:
        forbidden = len(self.species) > 1 and not challenge.allows_team
        return (
            f"a team of {len(self.species)} cannot fight, since {challenge.name} lets only one" if forbidden else None
        )

    def validate(self, catalog: Catalog) -> None:
        if not _is_list(self.species) or len(self.species) > catalog.party_size:
            raise BadInput(f"species must be a list of at most {catalog.party_size} names, not {self.species!r}")
        require_count("level", self.level, 1, 100)
        if not self.species and self.level > 1:
            raise BadInput("an empty list ends the team, so there is nobody to bring to a level")
        for name in self.species:
            catalog.require_obtainable(name)


def _is_list(names: object) -> bool:
    return isinstance(names, list | tuple) and all(isinstance(name, str | int) for name in names)


@dataclass
class RecruitGoal(ObtainGoal):
    """The player has one of a species, besides those who have their places in a team."""

    team: tuple[int, ...] = ()
    """Their identities."""

    def key(self) -> str:
        return f"RecruitGoal(species={self.species!r})"

    def is_met(self, ctx: MissionContext) -> bool:
        species, welcome = self._species(ctx), filter(ctx.rulebook.allows_member, owned(ctx.game))
        return any(each.species is species and each.identity not in self.team for each in welcome)

    def is_refused(self, ctx: MissionContext) -> bool:
        entry = prospect(ctx, self._species(ctx), self._terms(ctx))
        return entry.state is State.IMPOSSIBLE or bool(entry.allow)

    def _species(self, ctx: MissionContext) -> Species:
        return ctx.game.dex.species[self.species]

    def _terms(self, ctx: MissionContext, shunned: Collection[WayName] = ()) -> Terms:
        unwelcome = (each.identity for each in owned(ctx.game) if not ctx.rulebook.allows_member(each))
        return replace(super()._terms(ctx, shunned), again=True, spared=(*self.team, *unwelcome))


@dataclass
class JoinGoal(Goal):
    """One of a team is in the party. Whoever is least missed makes room, and an HM move's only carrier is last."""

    species: Name
    identity: int
    team: tuple[int, ...] = field(repr=False)
    for_good: bool = False
    """Nobody of the team makes room. Before that, they take turns beside the HM carriers and a training partner."""

    def key(self) -> str:
        return f"JoinGoal(species={self.species!r})"

    def is_met(self, ctx: MissionContext) -> bool:
        return any(each.identity == self.identity for each in ctx.game.party())

    def run(self, ctx: MissionContext) -> None:
        game, party = ctx.game, ctx.game.party()

        def worth(slot: int) -> tuple[int, ...]:
            belongs, partner = party[slot].identity in self.team, slot == ctx.team()[0]
            return belongs and self.for_good, is_only_carrier(party, slot), partner, belongs, party[slot].level

        if len(party) >= game.limits.party:
            deposit(ctx, min((slot for slot, each in enumerate(party) if each.playable), key=worth))
        withdraw(ctx, next(each for each in owned(game) if each.identity == self.identity))

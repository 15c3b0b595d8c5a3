"""What the chores mean that leave the way to the Pokédex's planner."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from itertools import takewhile

from ledgehop import goals
from ledgehop.core.dex import Species
from ledgehop.core.errors import BadInput
from ledgehop.missions.adapting import catch_up, fit_to_cartridge, next_mission
from ledgehop.missions.chores.grammar import Slots
from ledgehop.missions.chores.paths import follow, is_spent, left_of
from ledgehop.missions.chores.plan import Plan
from ledgehop.missions.chores.reader import Chore, Reader, Subject
from ledgehop.missions.loading import Mission
from ledgehop.missions.storylines import storyline
from ledgehop.tools import MissionContext
from ledgehop.tools.pokedex.plan import Terms, WayName, way_name
from ledgehop.tools.pokedex.prospects import Prospect, State, prospect, prospects

__all__ = ["pokedex"]


def pokedex(read: Reader, slots: Slots) -> list[Chore]:
    return [Chore(goals.PokedexGoal(), "complete the Pokédex", _foresee_pokedex)]


def _foresee_pokedex(plan: Plan) -> None:
    """A permission that is lacking refuses nothing, since the rest is still worth having."""
    found, held_back = prospects(plan.start), defaultdict(list)
    with plan.unlisted():
        for entry in found.entries:
            if not entry.ways or plan.has_had(entry.species.name) or (left := left_of(entry.ways, plan)) is None:
                continue
            ways, member = left
            if words := entry.allow if member is None else ("evolve",) * (not plan.may.evolve):
                held_back[",".join(words)].append(entry.species.name)
            else:
                follow(ways, member, plan)
    plan.note(f"The save owns {found.owned} of the {found.total} species that it can")
    if story := _story_left(plan.start):
        ahead = next_mission(story, plan.start) or story[0].name
        plan.note(f"First plays the rest of the story, from {ahead} on, since badges and the league open the way")
    for allow, names in sorted(held_back.items()):
        plan.note(f"--allow {allow} would also give {', '.join(names)}")
    plan.cost("all the money, for balls, stones and coins; fossils and stones that the save has; room in the PC")


def _story_left(start: MissionContext) -> list[Mission]:
    missions = catch_up(fit_to_cartridge(storyline(start.game.name), start.catalog), start)
    return [mission for mission in missions if mission.goals]


def as_missions(chores: Sequence[goals.Goal], start: MissionContext) -> dict[str, Sequence[goals.Goal]]:
    """The goals to play, by mission. What is left of the story comes just before a whole Pokédex."""
    before = list(takewhile(lambda goal: not isinstance(goal, goals.PokedexGoal), chores))
    if len(before) == len(chores) or not (story := _story_left(start)):
        return {"chores": chores}
    missions = {"chores": before, **{each.name: each.goals for each in story}, "pokedex": chores[len(before) :]}
    return {name: each for name, each in missions.items() if each}


def obtaining(species: str) -> list[Chore]:
    words = f"get {species}, unless the Pokédex lists it"
    return [Chore(goals.ObtainGoal(species), words, partial(_foresee_species, species), Subject(species))]


def _foresee_species(species: str, plan: Plan) -> None:
    if plan.has_had(species):
        return
    entry = _best_way(plan.game.dex.species[species], plan)
    if entry.state is State.IMPOSSIBLE:
        raise BadInput(f"{species} cannot be had: {entry.words}")
    if (left := left_of(entry.ways, plan)) is None:
        spent = next(way for way in entry.ways if is_spent(way, plan))
        raise BadInput(f"{species} cannot be had after the chores before it, which leave no chance to {spent.words}")
    ways, member = left
    if member is None:
        plan.note(f"As the save stands, the way is to {entry.words}")
        for allowance in entry.allow:
            plan.need(allowance, f"has to {entry.words}")
    else:
        plan.note(f"The way is to take your {member.species.name}, then {', then '.join(way.words for way in ways)}")
        plan.need("evolve", f"evolves {member.species.name}, which is yours by then")
    if entry.needs:
        plan.note(f"Not in reach yet: {'; '.join(entry.needs)}")
    follow(ways, member, plan)


def _best_way(species: Species, plan: Plan) -> Prospect:
    """One that the chores before it leave whole, if there is any."""
    best = entry = prospect(plan.start, species)
    shunned: set[WayName] = set()
    while spent := {way_name(way) for way in entry.ways if is_spent(way, plan)}:
        shunned |= spent
        entry = prospect(plan.start, species, Terms(named=True, shunned=shunned))
    return entry if entry.state is State.POSSIBLE else best


def not_to_be_caught(read: Reader, species: str) -> BadInput:
    refusal = read.catalog.not_wild(species)
    if read.plan is None:
        offered = any(species in each for each in read.catalog.offers.values())
        return BadInput(refusal + f"; 'get {species}' would do it" * offered)
    entry = prospect(read.plan.start, read.plan.game.dex.species[species])
    return BadInput(refusal + f"; 'get {species}' would do it: {entry.words}" * (entry.state is State.POSSIBLE))

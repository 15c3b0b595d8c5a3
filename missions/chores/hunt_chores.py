"""What a hunt means: which filter its words make, and which goal can meet it."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial, reduce
from operator import and_

from ledgehop import goals
from ledgehop.core.errors import BadInput
from ledgehop.core.filters import Ability, Filter, MinIVs, MinLevel, Nature, Shiny
from ledgehop.goals.choosy import ChoosyGoal, ChoosyOwnGoal
from ledgehop.missions.chores import offer_chores, pokemon_chores
from ledgehop.missions.chores.chore_goals import Catch, CatchStanding
from ledgehop.missions.chores.grammar import Slots
from ledgehop.missions.chores.plan import Plan
from ledgehop.missions.chores.reader import Chore, Reader, Subject, in_place

__all__ = ["hunt"]

_STATS = ("hp", "attack", "defense", "speed", "special", "special_attack", "special_defense")


def hunt(read: Reader, slots: Slots) -> list[Chore]:
    """In the first way that can give such a one: in the wild, standing, as a gift, from a fossil, or as a prize."""
    species, where = read.names.find("species", slots["what"]), _filter(slots)
    if int(slots.get("count", 1)) != 1:
        raise BadInput("a hunt is for one Pokémon; say 'hunt another ...' for each further one")
    plain = {slot: words for slot, words in slots.items() if slot not in ("another", "count")}
    refusals = []
    for way in _ways(read, plain, species):
        try:
            [chore] = way()
            chore = _made_choosy(chore, species, where, another="another" in slots)
        except BadInput as refusal:
            refusals.append(refusal)
            continue
        if not (problems := chore.goal.problems(read.catalog)):
            return [chore]
        refusals.append(BadInput(problems[0]))
    raise refusals[0] if refusals else BadInput(f"{species} is not met or handed over, so it cannot be hunted")


def _filter(slots: Slots) -> Filter:
    least = {stat: int(slots[f"least_{stat}"]) for stat in _STATS if f"least_{stat}" in slots}
    if "least_of_all" in slots:
        least = {stat: max(least.get(stat, 0), int(slots["least_of_all"])) for stat in _STATS}
    parts: list[Filter] = [Shiny()] * ("shiny" in slots)
    parts += [Nature(slots[slot]) for slot in ("nature", "named_nature") if slot in slots]
    parts += [Ability(slots["ability"])] if "ability" in slots else []
    parts += [MinIVs(**least)] if least else []
    parts += [MinLevel(int(slots["level"]))] if "level" in slots else []
    return reduce(and_, parts)


def _ways(read: Reader, slots: Slots, species: str) -> Iterator[Callable[[], list[Chore]]]:
    catalog, plan = read.catalog, read.plan
    if species in catalog.names["starter"] and not (plan and plan.members) and "place" not in slots:
        yield lambda: [Chore(goals.StarterGoal(species), "", lambda plan: plan.gain(species), Subject(species))]
    if read.can_be_caught(species):
        yield partial(pokemon_chores.catch, read, slots, with_a_rod="rod" in slots or "fishing" in slots)
    if "rod" in slots or "fishing" in slots:
        return
    if read.is_wild(species) and any(each.way == "standing" for each in catalog.meetings.get(species, ())):
        yield partial(_standing, read, slots, species)
    if "ball" in slots:
        return
    if species in catalog.offers.get("gift", ()):
        yield partial(offer_chores.receiving, read, slots, species)
    for revival in read.save.game.atlas.revivals if species in catalog.offers.get("fossil", ()) else ():
        if revival.species == species:
            yield partial(offer_chores.reviving, read, {**slots, "what": revival.fossil})
    if species in catalog.offers.get("prize", ()):
        yield partial(offer_chores.buying, read, {**slots, "count": "1"}, species)


def _standing(read: Reader, slots: Slots, species: str) -> list[Chore]:
    [wild] = pokemon_chores.catch(read, slots)
    assert isinstance(wild.goal, goals.CatchGoal)
    return [replace(wild, goal=CatchStanding(species, wild.goal.target_map, wild.goal.ball))]


def _made_choosy(chore: Chore, species: str, where: Filter, *, another: bool) -> Chore:
    assert isinstance(chore.goal, ChoosyGoal)
    goal = replace(chore.goal, where=where)
    if isinstance(goal, ChoosyOwnGoal):
        goal.another = another
    words = f"hunt {'another ' * another}{species} ({where})"
    if isinstance(goal, Catch):
        words += in_place(*map(str, filter(None, (goal.target_map, *goal.maps))))
        words += f" with {goal.ball}" * bool(goal.ball)
    words += f", by soft resets before the {goal.ways[0].replace('standing', 'battle')}" * goal.needs_resets

    def foresee(plan: Plan) -> None:
        held = (each.as_saved for each in plan.alike(plan.game.dex.species[species]))
        if not another and any(pokemon is not None and where.passes(pokemon) for pokemon in held):
            return
        if goal.needs_resets and (rule := plan.start.rulebook.rule_against_reloads):
            raise BadInput(f"that takes soft resets, which {rule} forbids")
        if isinstance(goal, Catch):
            plan.hunt(goal)
        else:
            chore.foresee(plan)

    return Chore(goal, words + ", unless you have one" * (not another), foresee)

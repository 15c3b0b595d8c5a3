"""The small, fixed grammar of `ledgehop do`: one phrase, one goal."""

import difflib
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from ledgehop import goals
from ledgehop.core.dex import Item, ItemKind, Move, Species
from ledgehop.core.errors import BadInput, UnknownName
from ledgehop.core.game import Readings
from ledgehop.core.names import Name
from ledgehop.core.permissions import Permissions
from ledgehop.tools import MissionContext
from ledgehop.tools.catalog import Catalog, Kind

__all__ = ["FORMS", "MAX_CHORES", "MAX_PHRASE_LENGTH", "parse_chore", "parse_chores"]

MAX_CHORES, MAX_PHRASE_LENGTH = 100, 200

_Words = Mapping[str, str | None]
_PLACE = r"(?: (?:in|at|on|from) (?:the )?(?P<place>.+))?"
_ARTICLE = r"(?:(?:an?|the|my) )?"


def _owned(game: Readings) -> Counter[Species]:
    return Counter([*(pokemon.species for pokemon in game.party()), *game.stored_pokemon()])


class Catch(goals.CatchGoal):
    """The player has one now. In a long game, the Pokédex also lists those that evolved or were traded away."""

    def is_met(self, ctx: MissionContext) -> bool:
        return ctx.game.dex.species[self.species] in _owned(ctx.game)


class Fish(Catch, goals.FishGoal):
    pass


class CatchStanding(Catch, goals.CatchStandingGoal):
    pass


@dataclass
class Evolve(goals.EvolveGoal):
    """One more has evolved, whatever the Pokédex lists: at most so many of the species are `left`."""

    left: int = 0

    def is_met(self, ctx: MissionContext) -> bool:
        return _owned(ctx.game)[ctx.game.dex.species[self.species]] <= self.left


@dataclass(frozen=True)
class _Form:
    shown: str
    pattern: str
    build: Callable[["_Reader"], goals.Goal]


@dataclass(frozen=True)
class _Reader:
    """A matched phrase's parts, as the game spells them."""

    words: _Words
    catalog: Catalog

    def name(self, kind: Kind, part: str = "name") -> str:
        word = self.words[part] or ""
        for spelling in (word, word.removesuffix("s"), word.removesuffix("es"), re.sub("ies$", "y", word)):
            try:
                return self.catalog.find(kind, spelling)
            except UnknownName:
                continue
        return self.catalog.find(kind, word)

    def maybe(self, kind: Kind, part: str = "place") -> str | None:
        return None if self.words[part] is None else self.name(kind, part)

    def number(self, default: int = 0) -> int:
        return int(self.words["number"] or default)


def _catch(read: _Reader) -> goals.Goal:
    species, place = read.name("species"), read.maybe("map")
    wild = any(species in residents for area, residents in read.catalog.wild.items() if place in (None, area))
    stands = any(species in things for area, things in read.catalog.things.items() if place in (None, area))
    starter = species in read.catalog.names["starter"]
    return CatchStanding(species, place) if stands and not wild and not starter else Catch(species, place)


def _beat(read: _Reader) -> goals.Goal:
    try:
        return goals.GymGoal(read.name("gym"))
    except UnknownName:
        place = read.maybe("map")
        name = read.name("trainer") if place is None else read.catalog.find_thing(place, read.words["name"] or "")
        return goals.BeatTrainerGoal(name, place)


_FORMS = (
    _Form(
        "heal [in CITY]",
        rf"heal(?: (?:up|(?:my |the )?(?:party|team|pokemon)))?{_PLACE}",
        lambda r: goals.HealGoal(r.maybe("center")),
    ),
    _Form("catch SPECIES [in MAP]", rf"catch {_ARTICLE}(?P<name>.+?){_PLACE}", _catch),
    _Form(
        "fish SPECIES [in MAP]",
        rf"fish (?:for )?{_ARTICLE}(?P<name>.+?){_PLACE}",
        lambda r: Fish(r.name("species"), r.maybe("map")),
    ),
    _Form(
        "train SPECIES to LEVEL",
        rf"train {_ARTICLE}(?P<name>.+?) to (?:level |lv\.? ?|l)?(?P<number>[0-9]{{1,6}})",
        lambda r: goals.RaiseGoal(r.name("species"), r.number()),
    ),
    _Form(
        "buy [NUMBER] ITEM [in CITY]",
        rf"buy (?:(?P<number>[0-9]{{1,6}})[x×]? |an? )?(?P<name>.+?){_PLACE}",
        lambda r: goals.BuyGoal(r.name("item"), r.number(1), r.maybe("mart")),
    ),
    _Form(
        "sell ITEM [keeping NUMBER]",
        rf"sell (?:all )?{_ARTICLE}(?P<name>[^0-9].*?)(?: keeping (?P<number>[0-9]{{1,6}}))?",
        lambda r: goals.SellGoal(r.name("item"), r.number()),
    ),
    _Form("go to MAP", r"go to (?:the )?(?P<name>.+)", lambda r: goals.NavigateGoal(r.name("map"))),
    _Form("beat TRAINER [in MAP]", rf"beat {_ARTICLE}(?P<name>.+?){_PLACE}", _beat),
    _Form(
        "evolve SPECIES [into SPECIES]",
        rf"evolve {_ARTICLE}(?P<name>.+?)(?: (?:into|to) (?P<other>.+))?",
        lambda r: goals.EvolveGoal(r.name("species"), r.maybe("species", "other")),
    ),
    _Form(
        "teach MOVE to SPECIES [forgetting MOVE]",
        rf"teach (?P<other>.+?) to {_ARTICLE}(?P<name>.+?)(?: forgetting (?P<old>.+))?",
        lambda r: goals.TeachGoal(r.name("move", "other"), r.name("species"), r.maybe("move", "old")),
    ),
    _Form("lead with SPECIES", rf"lead with {_ARTICLE}(?P<name>.+)", lambda r: goals.ReorderGoal(r.name("species"))),
    _Form("deposit SPECIES", rf"deposit {_ARTICLE}(?P<name>.+)", lambda r: goals.DepositGoal(r.name("species"))),
    _Form("withdraw SPECIES", rf"withdraw {_ARTICLE}(?P<name>.+)", lambda r: goals.WithdrawGoal(r.name("species"))),
)
FORMS = tuple(form.shown for form in _FORMS)


def parse_chore(phrase: str, catalog: Catalog) -> goals.Goal:
    """`BadInput` says why a phrase is not a chore, or is impossible in this game."""
    if len(phrase) > MAX_PHRASE_LENGTH:
        raise BadInput(f"a chore has at most {MAX_PHRASE_LENGTH} characters")
    letters = (c for c in unicodedata.normalize("NFKD", phrase) if unicodedata.category(c) not in ("Mn", "Cf"))
    plain = " ".join("".join(letters).casefold().split()).rstrip(".!")
    verb = plain.partition(" ")[0]
    forms = {form.shown.partition(" ")[0]: form for form in _FORMS}
    if verb not in forms:
        close = difflib.get_close_matches(verb, forms, n=1)
        raise BadInput(
            f"did you mean {forms[close[0]].shown!r}?" if close else f"a chore is one of: {'; '.join(FORMS)}"
        )
    match = re.fullmatch(forms[verb].pattern, plain)
    if match is None:
        raise BadInput(f"write it as {forms[verb].shown!r}")
    goal = forms[verb].build(_Reader(match.groupdict(), catalog))
    if problems := goal.problems(catalog):
        raise BadInput(problems[0])
    return goal


def parse_chores(phrases: Sequence[str], catalog: Catalog, game: Readings, may: Permissions) -> list[goals.Goal]:
    """Every phrase, checked against the game and the save in it. `BadInput` lists all that is wrong."""
    if len(phrases) > MAX_CHORES:
        raise BadInput(f"a run takes at most {MAX_CHORES} chores")
    plan = _Plan(game, may)
    chores, problems = [], []
    for phrase in phrases:
        try:
            chores.append(plan.add(parse_chore(phrase, catalog)))
        except BadInput as error:
            problems.append(f"{phrase[:MAX_PHRASE_LENGTH]!r}: {error}")
    if problems:
        raise BadInput("\n".join(problems))
    return chores


class _Plan:
    """What the player will have once the chores so far are done, as far as that is known before play."""

    def __init__(self, game: Readings, may: Permissions) -> None:
        self._game, self._dex, self._may = game, game.dex, may
        self._party = {pokemon.species for pokemon in game.party()}
        self._owned = _owned(game)
        self._bag = set(game.bag())

    def add(self, goal: goals.Goal) -> goals.Goal:
        """The goal as a chore. `BadInput` says why this save rules it out."""
        match goal:
            case goals.CatchGoal():
                self._catch(goal)
            case goals.EvolveGoal():
                return self._evolve(goal)
            case goals.RaiseGoal() | goals.WithdrawGoal():
                self._party.add(self._own(goal.species))
            case goals.ReorderGoal():
                self._member(goal.species)
            case goals.DepositGoal():
                if self._party == {species := self._own(goal.species)}:
                    raise BadInput("that would leave the party empty")
                self._party.discard(species)
            case goals.TeachGoal(species=str() as name):
                self._teach(self._member(name), self._dex.moves[goal.move], goal.forget)
            case goals.BuyGoal(item=str() as name):
                self._bag.add(self._dex.items[name])
            case goals.SellGoal():
                self._sell(self._dex.items[goal.item])
        return goal

    def _own(self, name: Name) -> Species:
        if (species := self._dex.species[name]) not in self._owned:
            raise BadInput(f"the save has no {species.name}, in the party or the PC")
        return species

    def _member(self, name: Name) -> Species:
        if (species := self._own(name)) not in self._party:
            raise BadInput(f"{species.name} is in the PC; put 'withdraw {species.name}' first")
        return species

    def _catch(self, goal: goals.CatchGoal) -> None:
        species, atlas = self._dex.species[goal.species], self._game.atlas
        if self._owned[species]:
            return
        areas = atlas.areas if goal.target_map is None else [atlas.areas[goal.target_map]]
        rods = {each.rod for area in areas for each in area.encounters if each.species is species}
        if isinstance(goal, goals.FishGoal) and not any(rods):
            raise BadInput(f"no rod brings up {species.name}{' there' if goal.target_map else ''}; try 'catch'")
        self._owned[species] = 1
        self._party.add(species)

    def _evolve(self, goal: goals.EvolveGoal) -> goals.Goal:
        species = self._own(goal.species)
        ways = [way for way in species.evolutions if goal.into in (None, way.into)]
        if not any(way.level or way.item for way in ways):
            into = f" into {goal.into}" if goal.into else ""
            raise BadInput(f"{species.name} {'evolves only by trade' if ways else f'does not evolve{into}'}")
        if len(ways) > 1:
            raise BadInput(f"say into what: {', '.join(way.into for way in ways)}")
        if not self._may.evolve:
            raise BadInput("evolving cannot be undone; pass --allow evolve")
        evolved = self._dex.species[ways[0].into]
        self._owned = self._owned - Counter([species]) + Counter([evolved])
        self._party.add(evolved)
        return Evolve(goal.species, goal.into, left=self._owned[species])

    def _sell(self, item: Item) -> None:
        if item.essential:
            raise BadInput(f"{item.name} cannot be sold")
        if item.move is not None and not self._may.machines:
            raise BadInput(f"that spends {item.name}; pass --allow tm")
        if item.kind is ItemKind.BALL and not item.price and not self._may.master_ball:
            raise BadInput(f"that spends the {item.name}; pass --allow master-ball")

    def _teach(self, species: Species, move: Move, forget: Name | None) -> None:
        pupil = next((pokemon for pokemon in self._game.party() if pokemon.species is species), None)
        if pupil is not None and pupil.knows(move):
            return
        machine = self._dex.machine(move)
        if machine is None or move not in species.machines:
            raise BadInput(f"{species.name} cannot learn {move.name} from a TM or HM")
        if machine not in self._bag:
            raise BadInput(f"{move.name} is taught by {machine.name}, which is not in the bag")
        if (old := None if forget is None else self._dex.moves[forget]) is not None:
            if old.permanent:
                raise BadInput(f"{old.name} is an HM move, and cannot be forgotten")
            if pupil is not None and not pupil.knows(old):
                raise BadInput(f"{species.name} does not know {old.name}")
        spends = not machine.essential and not self._may.machines
        forgets = pupil is not None and len(pupil.moves) == self._game.limits.moves and not self._may.forget
        costs = {"tm": f"spends {machine.name}"} if spends else {}
        costs |= {"forget": f"makes {species.name} forget a move"} if forgets else {}
        if costs:
            raise BadInput(f"that {' and '.join(costs.values())}; pass --allow {','.join(costs)}")

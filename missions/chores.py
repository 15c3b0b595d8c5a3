"""The small, fixed grammar of `ledgehop do`: one phrase, one goal."""

import difflib
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from ledgehop import goals
from ledgehop.core.dex import Item, Move, Species
from ledgehop.core.errors import BadInput, UnknownName
from ledgehop.core.game import Readings
from ledgehop.core.names import Name, title
from ledgehop.core.permissions import Permissions
from ledgehop.goals.battles import LeagueRunGoal, has_no_way_back
from ledgehop.missions.chore_goals import Catch, CatchStanding, DepositOne, Evolve, Fish, SellAll, SellSome, count_owned
from ledgehop.tools.gamedata.catalog import Catalog, Kind

__all__ = ["FORMS", "MAX_CHORES", "MAX_PHRASE_LENGTH", "parse_chore", "parse_chores"]

MAX_CHORES, MAX_PHRASE_LENGTH = 100, 200

_Words = Mapping[str, str | None]
_PLACE = r"(?: (?:in|at|on|from) (?:the )?(?P<place>.+))?"
_ARTICLE = r"(?:(?:an?|the|my) )?"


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


def _go(read: _Reader) -> goals.Goal:
    with suppress(UnknownName):  # a landmark's name may begin with "the"
        return goals.NavigateGoal(read.name("place", "whole"))
    return goals.NavigateGoal(read.name("place"))


def _beat(read: _Reader) -> goals.Goal:
    try:
        gym = read.name("gym")
    except UnknownName:
        place = read.maybe("map")
        name = read.name("trainer") if place is None else read.catalog.find_thing(place, read.words["name"] or "")
        return goals.BeatTrainerGoal(name, place)
    with suppress(UnknownName):
        if read.maybe("gym") in (None, gym):
            return goals.GymGoal(gym)
    with suppress(UnknownName):  # a leader who is met elsewhere too
        place = read.name("map", "place")
        return goals.BeatTrainerGoal(read.catalog.find_thing(place, read.words["name"] or ""), place)
    raise BadInput(f"that is the gym of {title(gym)}, which is not in {(read.words['place'] or '').title()}")


def _sell(read: _Reader) -> goals.Goal:
    item, count = read.name("item"), read.words["count"]
    if count is None:
        plural = (read.words["name"] or "").lower().endswith("s") and not str(item).lower().endswith("s")
        everything = (plural or read.words["all"]) and read.words["number"] is None
        return SellAll(item) if everything else goals.SellGoal(item, read.number())
    if read.words["number"] is not None:
        raise BadInput("say either how many to sell, or how many to keep")
    return SellSome(item, count=int(count) if count.isdecimal() else 1)


def _deposit(read: _Reader) -> goals.Goal:
    return (DepositOne if read.words["one"] else goals.DepositGoal)(read.name("species"))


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
        "sell [NUMBER] ITEM [keeping NUMBER]",
        rf"sell (?:(?P<count>[0-9]{{1,6}}|an?|one)[x×]? |(?P<all>all )?{_ARTICLE})(?P<name>[^0-9].*?)"
        r"(?: keeping (?P<number>[0-9]{1,6}))?",
        _sell,
    ),
    _Form("go to MAP", r"go to (?P<whole>(?:the )?(?P<name>.+))", _go),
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
    _Form("deposit SPECIES", rf"deposit (?:(?P<one>an?|one) |(?:all )?{_ARTICLE})(?P<name>.+)", _deposit),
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
    plan = _Plan(catalog, game, may)
    chores, problems = [], []
    for phrase in phrases:
        try:
            chores.append(plan.add(parse_chore(phrase, catalog)))
        except BadInput as error:
            problems.append(f"{phrase[:MAX_PHRASE_LENGTH]!r}: {error}")
    if problems:
        raise BadInput("\n".join(problems))
    # One run through the league beats all of its members.
    return [
        goal for at, goal in enumerate(chores) if not (isinstance(goal, LeagueRunGoal) and goal in chores[at - 1 : at])
    ]


class _Plan:
    """What the player will have once the chores so far are done, as far as that is known before play."""

    def __init__(self, catalog: Catalog, game: Readings, may: Permissions) -> None:
        self._catalog = catalog
        self._game, self._dex, self._may = game, game.dex, may
        self._party = {pokemon.species for pokemon in game.party() if pokemon.playable}
        self._owned = count_owned(game)
        self._items = Counter(game.bag()) + Counter(game.stored_items())

    def add(self, goal: goals.Goal) -> goals.Goal:
        """The goal as a chore. `BadInput` says why this save rules it out."""
        atlas = self._game.atlas
        match goal:
            case goals.CatchGoal():
                self._catch(goal)
            case goals.EvolveGoal():
                return self._evolve(goal)
            case goals.RaiseGoal() | goals.WithdrawGoal():
                self._party.add(self._own(goal.species))
            case goals.ReorderGoal():
                self._member(goal.species)
            case DepositOne():
                self._own(goal.species)
            case goals.DepositGoal():
                if self._party == {species := self._own(goal.species)}:
                    raise BadInput("that would leave the party empty")
                self._party.discard(species)
            case goals.BeatTrainerGoal() if has_no_way_back(
                atlas, atlas.trainer(goal.trainer, goal.target_map).place.map
            ):
                return LeagueRunGoal()
            case goals.NavigateGoal() if has_no_way_back(atlas, self._catalog.map_of(goal.target_map)):
                raise BadInput("the league's doors shut behind the player, so a save there has no way out; try 'beat'")
            case goals.TeachGoal(species=str() as name):
                self._teach(self._member(name), self._dex.moves[goal.move], goal.forget)
            case goals.BuyGoal(item=str() as name):
                self._items[self._dex.items[name]] += goal.quantity
            case SellSome():
                self._sell(self._dex.items[goal.item], goal.count)
            case goals.SellGoal():
                item = self._dex.items[goal.item]
                self._sell(item, self._items[item] if isinstance(goal, SellAll) else 0)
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
            methods = " or ".join(dict.fromkeys(way.method for way in ways))
            raise BadInput(f"{species.name} " + (f"evolves only by {methods}" if ways else f"does not evolve{into}"))
        if len(ways) > 1:
            raise BadInput(f"say into what: {', '.join(way.into for way in ways)}")
        if not self._may.evolve:
            raise BadInput("evolving cannot be undone; pass --allow evolve")
        evolved = self._dex.species[ways[0].into]
        self._owned = self._owned - Counter([species]) + Counter([evolved])
        self._party.add(evolved)
        return Evolve(goal.species, goal.into, left=self._owned[species])

    def _sell(self, item: Item, count: int) -> None:
        if item.essential:
            raise BadInput(f"{item.name} cannot be sold")
        if allowance := self._may.lacking_to_spend(item):
            raise BadInput(f"that spends {item.name}; pass --allow {allowance}")
        if count > self._items[item]:
            raise BadInput(f"the save has only {self._items[item]} of {item.name}, in the bag and the PC")
        self._items[item] -= count

    def _teach(self, species: Species, move: Move, forget: Name | None) -> None:
        pupil = next((pokemon for pokemon in self._game.party() if pokemon.species is species), None)
        if pupil is not None and pupil.knows(move):
            return
        machine = self._dex.machine(move)
        if machine is None or move not in species.machines:
            raise BadInput(f"{species.name} cannot learn {move.name} from a TM or HM")
        if not self._items[machine]:
            raise BadInput(f"{move.name} is taught by {machine.name}, which is not in the bag or the PC")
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

"""The small, fixed grammar of `ledgehop do`: one phrase, one goal."""

import difflib
import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from ledgehop import goals
from ledgehop.core.errors import BadInput, UnknownName
from ledgehop.core.game import Readings
from ledgehop.core.permissions import Permissions
from ledgehop.tools.catalog import Catalog, Kind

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
    return (
        goals.CatchStandingGoal(species, place)
        if stands and not wild and not starter
        else goals.CatchGoal(species, place)
    )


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
        lambda r: goals.FishGoal(r.name("species"), r.maybe("map")),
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
    owned = {species.name for species in (*(pokemon.species for pokemon in game.party()), *game.stored_pokemon())}
    chores, problems = [], []
    for phrase in phrases:
        try:
            chores.append(goal := parse_chore(phrase, catalog))
            _check_against_save(goal, game, may, owned)
        except BadInput as error:
            problems.append(f"{phrase[:MAX_PHRASE_LENGTH]!r}: {error}")
    if problems:
        raise BadInput("\n".join(problems))
    return chores


def _check_against_save(goal: goals.Goal, game: Readings, may: Permissions, owned: set[str]) -> None:
    """`owned` grows with what earlier chores will bring."""
    dex = game.dex
    if isinstance(goal, goals.CatchGoal):
        owned.add(str(goal.species))
    elif (species := getattr(goal, "species", None)) is not None and species not in owned:
        raise BadInput(f"the save has no {species}, in the party or the PC")
    if isinstance(goal, goals.SellGoal) and dex.items[goal.item].essential:
        raise BadInput(f"{goal.item} cannot be sold")
    if isinstance(goal, goals.EvolveGoal):
        ways = [way for way in dex.species[goal.species].evolutions if goal.into in (None, way.into)]
        if not any(way.level or way.item for way in ways):
            into = f" into {goal.into}" if goal.into else ""
            raise BadInput(f"{goal.species} {'evolves only by trade' if ways else f'does not evolve{into}'}")
        if not may.evolve:
            raise BadInput("evolving cannot be undone; pass --allow evolve")
        owned.update(way.into for way in ways)
    if isinstance(goal, goals.TeachGoal) and goal.species is not None:
        _check_lesson(game, may, dex.moves[goal.move].name, str(goal.species))


def _check_lesson(game: Readings, may: Permissions, move_name: str, species_name: str) -> None:
    move, species = game.dex.moves[move_name], game.dex.species[species_name]
    pupil = next((pokemon for pokemon in game.party() if pokemon.species is species), None)
    if pupil is not None and pupil.knows(move):
        return
    machine = game.dex.machine(move)
    if machine is None or move not in species.machines:
        raise BadInput(f"{species.name} cannot learn {move.name} from a TM or HM")
    if not machine.essential and not may.machines:
        raise BadInput(f"that spends {machine.name}; pass --allow tm")
    if pupil is not None and len(pupil.moves) == game.limits.moves and not may.forget:
        raise BadInput(f"{species.name} would forget a move; pass --allow forget")

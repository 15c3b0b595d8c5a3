"""The goals that a model may pick, each as a form. But for a nickname, its blanks take only the game's own names."""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from typing import NamedTuple

from ledgehop import goals
from ledgehop.agents.schemas import Json, list_of, number, one_of, record, text
from ledgehop.agents.tasks import EXAMPLE_NICKNAME
from ledgehop.core.maps import Role
from ledgehop.core.names import fold, title
from ledgehop.goals import Goal
from ledgehop.goals.choosy import LONGEST_NICKNAME, ChoosyOwnGoal
from ledgehop.tools import MissionContext
from ledgehop.tools.menus.party import owned

ANOTHER = "another"
"""Marks a catch of a species that the player has by then."""
_LEVELS_AHEAD, _MOST_BOUGHT, _FULL_STACK = 10, 20, 99
_FOR_ONES_OWN = ("train", "lead", "evolve", "teach", "deposit", "withdraw")


class Form(NamedTuple):
    name: str
    build: Callable[..., Goal]
    """Takes the blanks, in their order."""
    blanks: Mapping[str, Json]

    @property
    def schema(self) -> Json:
        return record(goal=one_of([self.name]), **self.blanks)

    def filled(self, entry: Json) -> Goal:
        goal = self.build(*(entry.get(blank) for blank in self.blanks))
        return goal.but(another=True) if entry.get(ANOTHER) else goal

    def without(self, withdrawn: Container[str]) -> "Form":
        if not self.blanks:
            return self
        first, blank = next(iter(self.blanks.items()))
        if "items" in blank:
            return self._replace(blanks={first: one_of([])}) if self.name in withdrawn else self
        left = one_of(option for option in blank["enum"] if f"{self.name}/{option}" not in withdrawn)
        return self._replace(blanks={**self.blanks, first: left})

    @property
    def fillable(self) -> bool:
        return all(blank.get("enum", True) for blank in self.blanks.values())

    def __str__(self) -> str:
        return f"{self.name} ({', '.join(self.blanks)})" if self.blanks else self.name


def withdrawn_as(entry: Json) -> str:
    """A goal is withdrawn by its name and what fills its first blank. If that is a list, the whole form is."""
    return "/".join(each for each in list(entry.values())[:2] if isinstance(each, str))


def _getting(ctx: MissionContext, name: str, kind: type[ChoosyOwnGoal], species: Mapping[str, Json]) -> Form:
    """A catch should not fail for its nickname, so what the keyboard lacks is left out."""

    def build(chosen: str, nickname: str | None) -> Goal:
        typable = "".join(letter for letter in nickname or "" if letter in ctx.catalog.keyboard)
        return kind(chosen, nickname=typable.strip() or None)

    return Form(name, build, {**species, "nickname": text(LONGEST_NICKNAME)})


def goal_forms(ctx: MissionContext) -> list[Form]:
    game, catalog = ctx.game, ctx.catalog
    wild = sorted({species for residents in catalog.wild.values() for species in residents})
    party = [pokemon.species.name for pokemon in game.party() if pokemon.playable]
    stored = [pokemon.species.name for box in game.boxes() for pokemon in box if pokemon.playable]
    anyone = one_of([*party, *stored, *wild])  # a plan may catch one first
    top = min(max((pokemon.level for pokemon in game.party()), default=1) + _LEVELS_AHEAD, game.limits.level)
    leaders = [t.name for t in game.atlas.things(Role.LEADER) if t.beaten is not None and not t.beaten.holds(game)]
    wares = one_of(item for stock in catalog.stock.values() for item in stock)
    lessons = one_of(item.move.name for item in game.bag() if item.move is not None)
    team = Form("team", goals.TeamGoal, {"species": list_of(anyone, game.limits.party), "level": number(1, top)})
    return [
        _getting(ctx, "catch", goals.CatchGoal, {"species": one_of(wild)}),
        Form("train", goals.RaiseGoal, {"species": anyone, "level": number(2, top)}),
        *[team] * (ctx.rulebook.rule_against_team is None),
        Form("lead", goals.ReorderGoal, {"species": anyone}),
        Form("heal", goals.HealGoal, {}),
        Form("buy", goals.BuyGoal, {"item": wares, "quantity": number(1, _MOST_BOUGHT)}),
        Form("go", goals.NavigateGoal, {"map": one_of(title(area.name) for area in game.atlas.areas)}),
        Form("beat", goals.GymGoal, {"leader": one_of(leaders)}),
        Form(
            "evolve",
            goals.EvolveGoal,
            {
                "species": one_of(
                    m.species.name for m in game.party() if m.species.evolutions and ctx.permissions.evolve
                )
            },
        ),
        Form("teach", goals.TeachGoal, {"move": lessons, "species": one_of(party)}),
        Form("deposit", goals.DepositGoal, {"species": one_of(party if len(party) > 1 else ())}),
        Form("withdraw", goals.WithdrawGoal, {"species": one_of(stored)}),
        *_collecting_forms(ctx),
    ]


def task_forms(ctx: MissionContext) -> list[Form]:
    """The same forms, with room for whatever a task may name, right or wrong.

    A server that holds a model to narrower ones turns level 20 into level 2, and a leader who is beaten into the next.
    """
    game = ctx.game
    species = one_of(each.name for each in game.dex.species)
    wide = {
        "species": species,
        "level": number(1, game.limits.level),
        "quantity": number(1, _FULL_STACK),
        "item": one_of(item.name for item in game.dex.items),
        "move": one_of(item.move.name for item in game.dex.items if item.move is not None),
        "leader": one_of(each.name for each in game.atlas.things(Role.LEADER) if each.beaten is not None),
    }

    def widened(name: str, blank: Json) -> Json:
        return {**blank, "items": species} if "items" in blank else wide.get(name, blank)

    forms = [form for form in goal_forms(ctx) if form.fillable or form.name in _FOR_ONES_OWN]
    forms.append(Form("heal in", goals.HealGoal, {"city": one_of(map(title, ctx.catalog.names["center"]))}))
    return [form._replace(blanks={name: widened(name, each) for name, each in form.blanks.items()}) for form in forms]


def as_meant(ctx: MissionContext, entries: Iterable[Json], task: str) -> Iterator[Json]:
    """Whoever asks to buy or to catch means more than they have. A small model copies a name for a nickname."""
    game, wild = ctx.game, {species for residents in ctx.catalog.wild.values() for species in residents}
    bag, caught = Counter(game.bag()), {species.name for species in game.dex.species if game.owns(species)}
    for entry in map(dict, entries):
        if entry["goal"] == "buy":
            bag[item := game.dex.items[entry["item"]]] += entry["quantity"]
            entry["quantity"] = bag[item]
        elif entry["goal"] == "catch":
            entry |= {ANOTHER: True} if entry["species"] in caught & wild else {}
            caught.add(entry["species"])
        nickname = entry.get("nickname", "")
        if fold(nickname) not in fold(task) and (nickname == EXAMPLE_NICKNAME or nickname in game.dex.species):
            entry["nickname"] = ""
        yield entry


def holds_already(goal: Goal, ctx: MissionContext) -> bool:
    """Then it does not matter that there would be no way to it, as with catching the starter."""
    return not goal.unknown_names(ctx.catalog) and bool(goal.is_met(ctx))


def complaints(ctx: MissionContext, plan: Iterable[tuple[Form, Json]]) -> Iterator[str]:
    """What `ledgehop check` would say of each goal, and whom it counts on that the player will not have."""
    dex, held = ctx.game.dex, {pokemon.species for pokemon in owned(ctx.game)}
    for form, entry in plan:
        if not holds_already(goal := form.filled(entry), ctx):
            yield from goal.problems(ctx.catalog, ctx.rulebook.challenges)
        names = entry.get("species", [])
        for species in (dex.species[name] for name in ([names] if isinstance(names, str) else names)):
            kin = any(species in (each, *dex.descendants(each)) or each in dex.descendants(species) for each in held)
            if form.name not in _FOR_ONES_OWN:
                held.add(species)
            elif not kin:
                yield f"you have no {species.name}, so catch one first"


def _collecting_forms(ctx: MissionContext) -> list[Form]:
    """Each lists only what the Pokédex lacks."""
    game, atlas = ctx.game, ctx.game.atlas

    def missing(names: Iterable[str]) -> Mapping[str, Json]:
        return {"species": one_of(name for name in names if not game.owns(game.dex.species[name]))}

    gifts = (gift.species for gift in atlas.gift_pokemon if not gift.given.holds(game))
    trades = (trade.species for trade in atlas.trades if ctx.permissions.trade and not trade.given.holds(game))
    return [
        Form("get", goals.ObtainGoal, missing(species.name for species in game.dex.species)),
        _getting(ctx, "receive", goals.ReceiveGoal, missing(gifts)),
        _getting(ctx, "revive", goals.ReviveGoal, missing(revival.species for revival in atlas.revivals)),
        Form("trade", goals.TradeGoal, missing(trades)),
        _getting(ctx, "prize", goals.PrizeGoal, missing(prize.species for prize in atlas.prizes)),
        *[Form("pokedex", goals.PokedexGoal, {})] * game.champion(),
    ]

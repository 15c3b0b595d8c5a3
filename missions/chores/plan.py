"""Checking chores against a save before play, and telling what they may cost."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property

from ledgehop import goals
from ledgehop.core.dex import Evolution, Item, ItemKind, Species
from ledgehop.core.errors import BadInput, Impossible
from ledgehop.core.names import Name, title
from ledgehop.core.state import Pokemon
from ledgehop.core.story import GiftItem, GiftPokemon, Trade
from ledgehop.goals.battles import LeagueRunGoal, has_no_way_back
from ledgehop.missions.chores.chore_goals import Catch, CatchMore, CatchStanding, Evolve
from ledgehop.missions.chores.gifts import errand_for
from ledgehop.missions.chores.item_goals import BuyMore, Fetch, Obtain, SellAll, SellSome, UseItem, lying_about
from ledgehop.tools import MissionContext
from ledgehop.tools.activities.evolving import one_who_goes
from ledgehop.tools.activities.givers import gift_of
from ledgehop.tools.menus.party import owned
from ledgehop.tools.pathfinding.destinations import Destination
from ledgehop.tools.pokedex.stock import Stock

__all__ = ["BATTLES", "Forecast", "Member", "Plan"]

BATTLES = "medicine, and money in a blackout"
_FOR_A_POKEMON = (ItemKind.CANDY, ItemKind.VITAMIN, ItemKind.POTION, ItemKind.CURE, ItemKind.REVIVE)


@dataclass
class Forecast:
    """A chore's goal, and what it may cost."""

    goal: goals.Goal
    words: str
    costs: list[str] = field(default_factory=list)
    needs: dict[str, str] = field(default_factory=dict)
    """Each word of `--allow` that it takes, with the reason."""
    notes: list[str] = field(default_factory=list)
    """Whatever else is worth knowing before play, in sentences."""


@dataclass(eq=False)
class Member:
    species: Species
    as_saved: Pokemon | None = None
    """None for one that is yet to be caught."""


def _choice_of(offer: GiftItem | GiftPokemon | Trade) -> str:
    return "" if isinstance(offer, Trade) else offer.choice


class Plan:
    """What the player will have once the chores so far are done, as far as that is known before play.

    Each kind of chore has a method that takes it in, or raises `BadInput` if the save rules it out.
    """

    def __init__(self, start: MissionContext) -> None:
        self.start, game = start, start.game
        self.game, self.may, self._catalog, self._dex = game, start.permissions, start.catalog, game.dex
        self.members = [Member(pokemon.species, pokemon) for pokemon in owned(game)]
        self.party = self.members[: len(game.party())]
        """In order. It is too long once somebody has had to make room, since only play shows who."""
        self.bag, self.stored = Counter(game.bag()), Counter(game.stored_items())
        self.badges = set(game.badges())
        self.coins = game.coins()
        self._taken: set[object] = set()
        """The offers and the choices that earlier chores take up."""
        self._gained: set[Species] = set()
        self._caught_in: set[str] = set()
        """The areas, as a challenge counts them, in which an earlier chore has to make its catch."""
        self.forecasts: list[Forecast] = []

    def held(self, item: Item) -> int:
        return self.bag[item] + self.stored[item]

    def alike(self, species: Species) -> list[Member]:
        """Those of the party first."""
        return [each for each in dict.fromkeys(self.party + self.members) if each.species is species]

    def has_had(self, name: Name) -> bool:
        """Whether the Pokédex will list it."""
        return (
            self.game.owns(species := self._dex.species[name]) or species in self._gained or bool(self.alike(species))
        )

    def own(self, name: Name, identity: int | None) -> Member:
        for member in self.alike(species := self._dex.species[name]):
            if identity is None or (member.as_saved is not None and member.as_saved.identity == identity):
                return member
        raise BadInput(f"the save has no {species.name}, in the party or the PC")

    def only_pupil(self, name: Name) -> str:
        move = self._dex.moves[name]
        able = list(dict.fromkeys(each.species.name for each in self.party if move in each.species.machines))
        if len(able) != 1:
            nobody = f"nobody in the party can learn {move.name} from a TM or HM"
            raise BadInput(f"say on which Pokémon: {', '.join(able)}" if able else nobody)
        return able[0]

    def catch(self, goal: Catch) -> None:
        if isinstance(goal, CatchMore):
            self._catch(goal, goal.count)
        elif not self.alike(self._dex.species[goal.species]):
            self._catch(goal, 1)

    def hunt(self, goal: Catch) -> None:
        self._catch(goal, 1)

    def _catch(self, goal: Catch, count: int) -> None:
        species, atlas = self._dex.species[goal.species], self.game.atlas
        ball = None if goal.ball is None else self._dex.items[goal.ball]
        places = [*goal.maps, *filter(None, [goal.target_map])]
        areas = [atlas.areas[name] for name in places] or atlas.areas
        rods = {each.rod for area in areas for each in area.encounters if each.species is species}
        if isinstance(goal, goals.FishGoal) and not any(rods):
            raise BadInput(f"no rod brings up {species.name}{' there' if places else ''}; try 'catch'")
        if isinstance(goal, goals.FishGoal) and goal.rod is not None:
            self._require_rod(self._dex.items[goal.rod], {rod.name for rod in rods if rod}, species)
        if isinstance(goal, CatchStanding):
            self._require_way(*(Destination.thing(t) for area in areas for t in area.things if t.species is species))
            self._risk_only_chance(species, ball)
        else:
            homes = [area for area in areas if any(each.species is species for each in area.encounters)]
            self._require_way(*map(Destination.area, homes))
            self._use_up_areas(species, {area.section for area in homes}, count)
        if ball is not None and not ball.price:
            self.use_up(ball, count)  # to name it is to permit it
        else:
            ahead = isinstance(goal, CatchStanding) or goal.where is not None
            self.cost_balls("balls" if ball is None else f"{ball.name}s", standing=ahead)
        for _ in range(count):
            self.gain(species.name)

    @cached_property
    def _stock(self) -> Stock:
        return Stock(self.start)

    def _require_way(self, *places: Destination) -> None:
        """Refuses if each of them lies beyond something that is not played."""
        if places and all(map(self._stock.unplayed, places)):
            raise BadInput(str(self._stock.unplayed(places[0])))

    def _use_up_areas(self, species: Species, sections: set[str], count: int) -> None:
        if not sections or not (rule := self.start.rulebook.rule_against_second_catch):
            return
        if count > len(left := sections - self._caught_in):
            raise BadInput(f"{rule} allows one catch in each area, which leaves {len(left)} for {species.name}")
        if count == len(left):
            self._caught_in |= left

    def _risk_only_chance(self, species: Species, ball: Item | None) -> None:
        masters = (item for item in self._dex.items if item.kind is ItemKind.BALL and not item.price)
        sure = not ball.price if ball is not None else self.may.master_ball and any(map(self.held, masters))
        if not sure and (rule := self.start.rulebook.rule_against_reloads):
            self.need("one-time", f"risks the only chance at {species.name}, since {rule} forbids a soft reset")

    def cost_balls(self, balls: str, *, standing: bool) -> None:
        most = "as many as the odds call for, which may take most of the money"
        self.cost(f"{balls}: {most if standing else 'bought if the bag runs out'}")

    def _require_rod(self, rod: Item, that_work: set[str], species: Species) -> None:
        if rod.name not in that_work:
            raise BadInput(f"{species.name} takes the {' or the '.join(sorted(that_work))}, not the {rod.name}")
        if not self.held(rod):
            raise BadInput(f"the save has no {rod.name}; put 'get the {rod.name}' first")

    def gain(self, species: Name) -> None:
        self.members.append(member := Member(self._dex.species[species]))
        self._gained.add(member.species)
        if len(self.party) < self.game.limits.party:
            self.party.append(member)

    def lose(self, member: Member) -> None:
        self.members.remove(member)
        self.party = [each for each in self.party if each is not member]

    def is_gone(self, offer: GiftItem | GiftPokemon | Trade) -> bool:
        return offer.given.holds(self.game) or (_choice_of(offer) or offer.giver) in self._taken

    def take_up(self, offer: GiftItem | GiftPokemon | Trade, what: str) -> None:
        """To name one side of a choice is to permit it."""
        choice = _choice_of(offer)
        if self.is_gone(offer):
            cause = f"the {choice} choice has been made" if choice else "that happens only once"
            raise BadInput(f"{what} is no longer offered in {title(offer.giver[0])}: {cause}")
        self._require_way(Destination.thing(self.game.atlas.thing(*offer.giver)))
        self._taken.add(choice or offer.giver)
        if choice:
            self.cost(f"the {choice} choice, which is made once")

    def train(self, species: Name, identity: int | None, level: int | None) -> None:
        self._require_fighter(self.own(species, identity), level)
        self.withdraw(species, identity)
        self.cost(BATTLES)

    def train_party(self, level: int) -> None:
        for member in self.party:
            if member.species.playable:
                self._require_fighter(member, level)
        self.cost(BATTLES)

    def _require_fighter(self, trainee: Member, level: int | None = None) -> None:
        """Unless it has that level already. Where only one may fight, no chore changes who that is."""
        rulebook, saved = self.start.rulebook, trainee.as_saved
        if saved is not None and ((level is not None and saved.level >= level) or rulebook.allows_fighter(saved)):
            return
        if rule := rulebook.rule_against_team:
            raise BadInput(f"{trainee.species.name} cannot be trained, since {rule} does not let it fight")

    def withdraw(self, species: Name, identity: int | None = None) -> None:
        if (member := self.own(species, identity)) not in self.party:
            if len(self.party) >= self.game.limits.party:
                self.cost("a place in the party: its weakest member goes to the PC")
            self.party.append(member)

    def deposit(self, species: Name, identity: int | None, *, every: bool) -> None:
        member = self.own(species, identity)
        alike = [each for each in self.party if (each is member if identity else each.species is member.species)]
        leaving = alike if every else alike[-1:]
        staying = [each for each in self.party if each not in leaving]
        if not any(each.species.playable for each in staying):
            raise BadInput("that would leave the party empty")
        self.party = staying

    def reorder(self, goal: goals.ReorderGoal) -> None:
        party, slot = self.party, self.party.index(self._in_party(goal.species, goal.identity))
        if goal.slot >= len(party):
            raise BadInput(f"the party has only {len(party)} Pokémon")
        party[slot], party[goal.slot] = party[goal.slot], party[slot]

    def evolve(self, goal: goals.EvolveGoal) -> None:
        species = (member := self.own(goal.species, goal.identity)).species
        ways = [way for way in species.evolutions if goal.into in (None, way.into)]
        if not any(way.level or way.item for way in ways):
            into = f" into {goal.into}" if goal.into else ""
            methods = " or ".join(dict.fromkeys(way.method for way in ways))
            raise BadInput(f"{species.name} " + (f"evolves only by {methods}" if ways else f"does not evolve{into}"))
        if ways[0].only_for is not None and member.as_saved is not None:
            saved = {each.as_saved: each for each in self.alike(species) if each.as_saved is not None}
            try:
                pokemon, way = one_who_goes([each for each in saved if goal.identity in (None, each.identity)], ways)
            except Impossible as refusal:
                raise BadInput(str(refusal)) from None
            member, ways = saved[pokemon], [way]
        if len(ways) > 1:
            raise BadInput(f"say into what: {', '.join(way.into for way in ways)}")
        [way] = ways
        if way.item is None:
            self._require_fighter(member)
        self.need("evolve", f"evolves {species.name}, which cannot be undone")
        self.withdraw(goal.species, goal.identity)
        self.grow(member, way)
        self.forecasts[-1].goal = Evolve(goal.species, goal.into, len(self.alike(species)), identity=goal.identity)

    def grow(self, member: Member, way: Evolution) -> None:
        if way.item is None:
            self.cost(f"training to level {way.level}: {BATTLES}")
        elif self.held(stone := self._dex.items[way.item]):
            self._spend(stone, 1)
        else:
            self.cost(f"a {stone.name}" + f", for ¥{stone.price}" * bool(stone.price))
        member.species = self._dex.species[way.into]
        self._gained.add(member.species)

    def teach(self, goal: goals.TeachGoal) -> None:
        move = self._dex.moves[goal.move]
        member = self._in_party(goal.species or self.only_pupil(move.name), goal.identity)
        species, pupil, machine = member.species, member.as_saved, self._dex.machine(move)
        if pupil is not None and pupil.knows(move):
            return
        if machine is None or move not in species.machines:
            raise BadInput(f"{species.name} cannot learn {move.name} from a TM or HM")
        if not self.held(machine):
            raise BadInput(f"{move.name} is taught by {machine.name}, which is not in the bag or the PC")
        if (old := None if goal.forget is None else self._dex.moves[goal.forget]) is not None:
            if old.permanent:
                raise BadInput(f"{old.name} is an HM move, and cannot be forgotten")
            if pupil is not None and not pupil.knows(old):
                raise BadInput(f"{species.name} does not know {old.name}")
        if not machine.essential:
            self._spend(machine, 1)
        if pupil is not None and len(pupil.moves) == self.game.limits.moves:
            self.cost(f"the move {old.name}" if old else f"one of {species.name}'s moves")
            self.need("forget", f"makes {species.name} forget a move")

    def use(self, goal: UseItem) -> None:
        item = self._dex.items[goal.item]
        if item.kind not in (*_FOR_A_POKEMON, ItemKind.REPEL):
            raise BadInput(
                f"no chore uses {item.name}" + "; key items are used by the chores that need them" * item.essential
            )
        if item.kind is ItemKind.REPEL and goal.species is not None:
            raise BadInput(f"{item.name} is not used on a Pokémon")
        if item.kind is not ItemKind.REPEL:
            if goal.species is None:
                raise BadInput(f"say on which Pokémon, as in 'use {item.name} on my lead'")
            self._in_party(goal.species, goal.identity)
        self._spend(item, goal.count)

    def buy(self, goal: goals.BuyGoal) -> None:
        item = self._dex.items[goal.item or ""]
        count = goal.quantity if isinstance(goal, BuyMore) else max(goal.quantity - self.bag[item], 0)
        if count and self.bag[item] + count > self.game.limits.stack:
            raise BadInput(f"the bag has {self.bag[item]} of {item.name}, and holds {self.game.limits.stack}")
        self.bag[item] += count
        if count:
            self.cost(f"¥{count * item.price} for {count} {item.name}" if item.price else f"{count} drinks' price")

    def sell(self, goal: goals.SellGoal) -> None:
        if (item := self._dex.items[goal.item]).essential:
            raise BadInput(f"{item.name} cannot be sold")
        spare = self.held(item) if isinstance(goal, SellAll) else max(self.bag[item] - goal.keep, 0)
        self._spend(item, goal.count if isinstance(goal, SellSome) else spare)

    def store(self, name: Name) -> None:
        if not self.held(item := self._dex.items[name]):
            raise BadInput(f"the save has no {item.name}, in the bag or the PC")
        if item.pocket and self.bag[item]:
            raise BadInput(f"{item.name} has a pocket of its own, and only the main pocket's items are put in the PC")
        self.stored[item] += self.bag.pop(item, 0)

    def fetch(self, goal: Fetch) -> None:
        item = self._dex.items[goal.item]
        if self.stored[item] < (goal.count or 0) or not self.held(item):
            raise BadInput(f"the PC has only {self.stored[item]} of {item.name}")
        count = goal.count or self.stored[item]
        self.stored[item] -= count
        self.bag[item] += count

    def obtain(self, goal: Obtain) -> None:
        if (item := self._dex.items[goal.item]).essential and self.held(item):
            return self.fetch(Fetch(goal.item))
        story = self.game.atlas.story_items.get(item.name)
        if story is not None and story.given is not None and story.given.holds(self.game):
            raise BadInput(f"{item.name} is given only once, and this save has had it")
        if (gift := gift_of(self.game, item)) is not None:
            self.take_up(gift, f"the {item.name}")
        left = len(lying_about(self.game, item.name, goal.maps))
        if left < goal.count and not errand_for(item.name, self._catalog, self.game.atlas.gift_items):
            there = " there" if goal.maps else ""
            lying = f"only {left} can" if left else "none can"
            raise BadInput(
                f"no shop{there} sells {item.name}, {lying} be picked up{there}, and ledgehop knows of no giver"
            )
        self.bag[item] += goal.count
        return self.cost(f"for battles on the way: {BATTLES}")

    def go(self, goal: goals.NavigateGoal) -> None:
        area = self.game.atlas.areas[self._catalog.map_of(goal.target_map)]
        self._require_way(Destination.area(area))
        if has_no_way_back(self.game.atlas, area.name):
            raise BadInput("the league's doors shut behind the player, so a save there has no way out; try 'beat'")

    def fight(self) -> None:
        self.cost(f"supplies for the fight, {BATTLES}")

    def challenge(self, goal: goals.GymGoal) -> None:
        badges = (name for name, others in self._catalog.names["badge"].items() if goal.gym_id in others)
        if (badge := next(badges, "")) not in self.badges:
            self.badges.add(badge)
            self.fight()

    def beat(self, goal: goals.BeatTrainerGoal) -> None:
        atlas = self.game.atlas
        if (trainer := atlas.trainer(goal.trainer, goal.target_map)).beaten is None:
            raise BadInput(f"{trainer} is not a trainer")
        self.fight()
        if has_no_way_back(atlas, trainer.place.map):
            self.forecasts[-1].goal, self.forecasts[-1].words = LeagueRunGoal(), "beat the whole league"
            if self.forecasts[-2:-1] == self.forecasts[-1:]:  # one run beats all of its members
                self.forecasts.pop()

    @contextmanager
    def unlisted(self) -> Iterator[None]:
        """For a chore of too many steps to tell each."""
        self.forecasts.append(Forecast(self.forecasts[-1].goal, ""))
        try:
            yield
        finally:
            self.forecasts.pop()

    def note(self, sentence: str) -> None:
        self.forecasts[-1].notes.append(sentence)

    def cost(self, cost: str) -> None:
        self.forecasts[-1].costs.append(cost)

    def need(self, allowance: str, reason: str) -> None:
        if allowance not in self.may.words:
            self.forecasts[-1].needs[allowance] = reason

    def _spend(self, item: Item, count: int) -> None:
        if allowance := self.may.lacking_to_spend(item):
            self.need(allowance, f"spends {item.name}")
        self.use_up(item, count)

    def use_up(self, item: Item, count: int) -> None:
        if count > self.held(item):
            raise BadInput(f"the save has only {self.held(item)} of {item.name}, in the bag and the PC")
        self.stored[item] -= max(count - self.bag[item], 0)
        self.bag[item] = max(self.bag[item] - count, 0)
        if count:
            self.cost(f"{count} {item.name}")

    def _in_party(self, name: Name, identity: int | None) -> Member:
        if (member := self.own(name, identity)) not in self.party:
            raise BadInput(f"{member.species.name} is in the PC; put 'withdraw {member.species.name}' first")
        return member

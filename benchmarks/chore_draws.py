"""Draws a random chore for an aged save, with what must hold afterwards and the causes for which it may be refused.

The draw reads the save's bytes, the notes beside it and the cartridge's tables, and plays nothing. So a number gives
the same chore whatever the bot would make of it.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from random import Random
from typing import NamedTuple, TypeVar

from audit import NO_TERMS, Terms, match
from savefile import GLITCH, PARTY, Member, SaveFile
from trials import AgedSave

from ledgehop.core.conditions import BadgeCondition, EventCondition
from ledgehop.core.dex import Item, Species
from ledgehop.core.game import Readings
from ledgehop.core.maps import Area, Habitat, Role, Thing
from ledgehop.core.names import title

T = TypeVar("T")
Check = Callable[[SaveFile], bool]

_NEAR_FRAMES = {"firered": 3000, "leafgreen": 3000, "emerald": 3000}
_NATIVE = {"emerald": (252, 386)}
_CARELESS = 0.15
"""How often a chore is drawn with no thought for whether it is possible."""
_ALLOWED = 0.6
"""How often a chore that needs an --allow is given it."""
_NO_MONEY = r"¥\d|money|afford"
_MOST_FLAGS = 0x1000


class Chore(NamedTuple):
    phrase: str
    holds: Check
    causes: Mapping[str, Check] = {}
    """Patterns in a refusal, each with what must then be true of the save."""
    terms: Terms = NO_TERMS
    needs: tuple[str, ...] = ()
    """The --allow words without which it is to be refused."""
    allow: tuple[str, ...] = ()


class _NoChoice(Exception):
    """This save has nothing to draw such a chore about."""


def _hatched(members: Iterable[Member]) -> list[Member]:
    return [each for each in members if each.species != GLITCH and not each.egg]


def _count(members: Iterable[Member], species: Species) -> int:
    return sum(each.species == species.number for each in _hatched(members))


def _may_become(member: Member, species: Species, into: Species) -> bool:
    """A Wurmple's personality decides."""
    first_way = int.from_bytes(member.identity[2:4], "little") % 10 < 5
    return member.species == species.number and (species.name != "Wurmple" or first_way == (into.name == "Silcoon"))


def _needed_to_sell(item: Item) -> tuple[str, ...]:
    return () if item.essential else ("tm",) if item.move else ("master-ball",) * (item.name == "Master Ball")


def _boxes_full(save: SaveFile) -> bool:
    return len(save.boxed) == save.BOX_COUNT * save.BOX_ROOM


def _bag_and_pc_full(save: SaveFile) -> bool:
    full = {name for name, each in save.ITEM_LISTS.items() if len(save.stacks[name]) == each.room} | set(save.damaged)
    return {"items", "pc"} <= full


_ANY_CHORE: Mapping[str, Check] = {
    r"no way from (Lorelei|Bruno|Agatha|Lance|Sidney|Phoebe|Glacia|Drake|Champion)": lambda save: (
        save.map in save.LEAGUE
    ),
    r"\b(every|all)( the)?( storage)? box[^.;]* full": _boxes_full,
    r"damaged": lambda save: bool(save.damaged),
    r"bag and (the )?PC[^.;]* full": _bag_and_pc_full,
}


class Draw:
    def __init__(self, save: SaveFile, notes: AgedSave, game: Readings, dice: Random) -> None:
        self._save, self._notes, self._dex, self._atlas, self._dice = save, notes, game.dex, game.atlas, dice
        self._brief = notes.game in _NEAR_FRAMES
        farthest = _NEAR_FRAMES.get(notes.game, float("inf"))
        self._near = [game.atlas.areas[name] for name, frames in notes.maps.items() if frames <= farthest]
        self._owned = _hatched(save.party + save.boxed)
        self._careless = dice.random() < _CARELESS

    def chore(self) -> Chore:
        """Every form is as likely as the next, among those that the save allows. It does not hold yet."""
        forms = [self.heal, self.catch, self.fish, self.train, self.buy, self.sell, self.go_to, self.beat]
        forms += [self.evolve, self.teach, self.lead_with, self.deposit, self.withdraw]
        forms += [self.buy_more, self.sell_some, self.catch_another, self.by_nickname, self.nearest_center]
        while True:
            try:
                chore = self._dice.choice(forms)()
            except _NoChoice:
                continue
            if not chore.holds(self._save):
                return chore._replace(causes={**_ANY_CHORE, **chore.causes})

    def heal(self) -> Chore:
        def rested(save: SaveFile) -> bool:
            moves = (pair for each in _hatched(save.party) for pair in each.moves.items())
            fit = all(each.fit for each in _hatched(save.party))
            return fit and all(pp >= self._dex.moves[move].pp for move, pp in moves)

        return Chore(f"heal{self._maybe_in_city(self._pick(self._things(Role.HEALER)))}", rested)

    def catch(self) -> Chore:
        standing = {each.species for each in self._save.standing}
        things = [thing for thing in self._things(Role.POKEMON) if thing.species and thing.species.number in standing]
        if things and self._dice.random() < 0.3:
            return self._obtain("catch", self._pick(things).species, "")
        return self._hunt("catch", (Habitat.LAND, Habitat.WATER))

    def fish(self) -> Chore:
        return self._hunt("fish", (Habitat.ROD,))

    def catch_another(self) -> Chore:
        _, species = self._wild((Habitat.LAND, Habitat.WATER))
        words, more = self._pick([("another", 1)] + [("two", 2)] * (not self._brief))
        wanted = _count(self._owned, species) + more
        return self._obtain(f"catch {words}", species, "")._replace(
            holds=lambda save: _count(save.party + save.boxed, species) == wanted
        )

    def _hunt(self, verb: str, habitats: tuple[Habitat, ...]) -> Chore:
        if self._careless:
            return self._obtain(verb, self._any_species(), "")
        area, species = self._wild(habitats)
        return self._obtain(verb, species, f" in {title(area.name)}" * (self._dice.random() < 0.3))

    def _wild(self, habitats: tuple[Habitat, ...]) -> tuple[Area, Species]:
        bag = self._save.bag
        return self._pick(
            (area, each.species)
            for area in self._near
            for each in area.encounters
            if each.habitat in habitats and each.share >= 0.1 and (each.rod is None or each.rod.id in bag)
        )

    def _obtain(self, verb: str, species: Species, place: str) -> Chore:
        wild = [each for area in self._atlas.areas for each in area.encounters if each.species is species]
        rods = {each.rod.id for each in wild if each.rod}
        causes = {
            "is not found in .* as a wild": lambda save: not wild,
            "no rod brings up": lambda save: not rods,
            r"needs the \w+ Rod": lambda save: bool(rods - save.items.keys()),
            "buys none": lambda save: save.money < self._dex.items["Poké Ball"].price,
        }
        return Chore(f"{verb} {species.name}{place}", lambda s: _count(s.party + s.boxed, species) > 0, causes)

    def train(self) -> Chore:
        species = self._subject(self._save.party if self._dice.random() < 0.7 else self._owned)
        alike = [each for each in self._owned if each.species == species.number]
        level = max((each.level for each in alike), default=5) + (1 if self._brief else self._dice.randint(1, 3))
        allow = tuple(word for word in ("evolve", "forget") if self._dice.random() < 0.2)
        identities = {each.identity for each in alike}
        return Chore(
            f"train {species.name} to {level}",
            lambda save: any(each.identity in identities and each.level >= level for each in save.everyone),
            self._causes_about(species),
            Terms(species.number, evolves="evolve" in allow, forgets="forget" in allow),
            allow=allow,
        )

    def buy(self) -> Chore:
        clerk = self._pick(thing for thing in self._things(Role.CLERK) if thing.stock)
        item = self._pick(clerk.stock)
        wanted = 99 if self._careless else min(self._save.bag[item.id] + self._dice.randint(1, 5), 99)
        return Chore(
            f"buy {wanted} {item.name}{self._maybe_in_city(clerk)}",
            lambda save: save.bag[item.id] >= wanted,
            {_NO_MONEY: lambda save: save.money < item.price * (wanted - save.items[item.id])},
        )

    def buy_more(self) -> Chore:
        item = self._pick(self._pick(thing for thing in self._things(Role.CLERK) if thing.stock).stock)
        more, held = self._dice.randint(1, 5), self._save.items[item.id]
        return Chore(
            self._pick([f"buy {more} more {item.name.lower()}", f"get {more} {item.name.lower()}"]),
            lambda save: save.items[item.id] == held + more,
            {
                _NO_MONEY: lambda save: save.money < item.price * (held + more - save.items[item.id]),
                "and holds 99": lambda save: save.bag[item.id] + more > 99,
            },
        )

    def sell_some(self) -> Chore:
        """From the PC too."""
        held = self._save.items
        item = self._pick(item for item in map(self._dex.items.get, held) if item and not item.essential)
        sold = min(held[item.id] + 1 if self._careless else self._dice.randint(1, held[item.id]), 99)
        chore = Chore(
            f"sell {sold} {item.name.lower()}",
            lambda save: save.items[item.id] == held[item.id] - sold,
            {"the save has only": lambda save: save.items[item.id] < sold},
        )
        return self._allowing(chore, _needed_to_sell(item), Terms(spends={item.id: sold}))

    def sell(self) -> Chore:
        bag = [self._dex.items[number] for number in self._save.bag]
        potions = [item for item in bag if item.name == "Potion" and self._dice.random() < 0.4]
        item = self._pick(potions or (item for item in bag if self._careless or not item.essential))
        held = self._save.bag[item.id]
        article = "an" if item.name[0] in "AEIOU" else "a"
        forms = {f"sell {item.name}": held, f"sell {article} {item.name.lower()}": 1}
        if held > 1:
            kept = self._dice.randrange(1, held)
            forms |= {f"sell 2 {item.name.lower()}": 2, f"sell {item.name} keeping {kept}": held - kept}
        phrase, sold = self._pick(forms.items())
        left = self._save.items[item.id] - sold
        chore = Chore(phrase, lambda save: save.items[item.id] <= left, {"cannot be sold": lambda _: item.essential})
        return self._allowing(chore, _needed_to_sell(item), Terms(spends={item.id: sold}))

    def go_to(self) -> Chore:
        areas = self._atlas.areas if self._careless and not self._brief else self._near
        area = self._pick(area for area in areas if area.outdoors or area.encounters)
        allow = ("one-time",) * (self._dice.random() < 0.1)
        terms = Terms(clears_snorlax=bool(allow))
        return Chore(f"go to {title(area.name)}", lambda save: save.map == area.id, terms=terms, allow=allow)

    def nearest_center(self) -> Chore:
        centers = {self._atlas.areas[thing.place.map].id for thing in self._atlas.things(Role.HEALER)}
        return Chore("go to the pokemon center", lambda save: save.map in centers)

    def beat(self) -> Chore:
        near = {area.name for area in self._near}
        trainers = [self._atlas.thing(*each) for each in self._notes.trainers if each[0] in near]
        bosses = [each for each in trainers if each.badge or (each.place.map, each.name) in self._atlas.league]
        trainer = self._pick(bosses if bosses and not self._brief and self._dice.random() < 0.3 else trainers)
        in_league = (trainer.place.map, trainer.name) in self._atlas.league
        match trainer.beaten:
            case BadgeCondition(badge):
                bit = list(self._dex.badges).index(self._dex.badges[badge])
                return Chore(f"beat {trainer.name}", lambda save: bool(save.badges >> bit & 1))
            case EventCondition(event):
                flag = event if isinstance(event, int) else self._dex.events[event]
                if flag < _MOST_FLAGS:  # the Hall of Fame clears the league's flags
                    phrase = f"beat {trainer.name} in {title(trainer.place.map)}"
                    return Chore(phrase, lambda save: save.flag(flag) or (in_league and save.champion))
        raise _NoChoice

    def evolve(self) -> Chore:
        bag = self._save.bag
        species, way = self._pick(
            (self._dex.species[each.species], way)
            for each in self._owned
            for way in self._dex.species[each.species].evolutions
            if (way.level and way.level <= each.level + (1 if self._brief else 3))
            or (way.item and self._dex.items[way.item].id in bag)
            or (self._careless and not way.level)
        )
        into = self._dex.species[way.into]

        def evolved(save: SaveFile) -> bool:
            pairs, _ = match(self._save, save)
            return any(new and (old.species, new.species) == (species.number, into.number) for old, new in pairs)

        named = len(species.evolutions) > 1 or self._dice.random() < 0.3
        causes = {f"only by {way.method}": lambda _: not (way.level or way.item)}
        causes["would become"] = lambda save: not any(_may_become(each, species, into) for each in save.everyone)
        chore = Chore(f"evolve {species.name}" + f" into {into.name}" * named, evolved, causes)
        stone = {self._dex.items[way.item].id: 1} if way.item else {}
        return self._allowing(chore, ("evolve",), Terms(species.number, evolves=True, spends=stone))

    def teach(self) -> Chore:
        machines = [item for item in map(self._dex.items.get, self._save.bag) if item and item.move]
        machine, pupil = self._pick(
            (machine, each)
            for machine in machines
            for each in _hatched(self._save.party)
            if self._careless or machine.move in self._dex.species[each.species].machines
        )
        return self._lesson(machine, pupil)

    def _lesson(self, machine: Item, pupil: Member) -> Chore:
        species, move, full = self._dex.species[pupil.species], machine.move, len(pupil.moves) == 4
        old = self._dex.moves[self._pick(pupil.moves)] if full and self._dice.random() < 0.5 else None
        chore = Chore(
            f"teach {move.name} to {species.name}" + (f" forgetting {old.name}" if old else ""),
            lambda save: any(each.species == species.number and move.id in each.moves for each in save.party),
            {
                "cannot learn": lambda _: move not in species.machines,
                "cannot be forgotten": lambda _: old is not None and old.permanent,
                "not in the bag": lambda save: machine.id not in save.items,
            },
        )
        needs = ("tm",) * (not machine.essential) + ("forget",) * full
        spends = {} if machine.essential else {machine.id: 1}
        return self._allowing(chore, needs, Terms(species.number, forgets=old.id if old else full, spends=spends))

    def lead_with(self) -> Chore:
        species = self._subject(self._save.party)
        return Chore(
            f"lead with {species.name}",
            lambda save: _count(save.party[:1], species) == 1 and self._others_stayed(save, None),
            self._causes_about(species),
        )

    def deposit(self) -> Chore:
        species = self._subject(self._save.party)
        alone = {"party empty": lambda save: _count(save.party, species) == len(_hatched(save.party))}
        return Chore(
            f"deposit {species.name}",
            lambda save: not _count(save.party, species) and self._others_stayed(save, species.number),
            self._causes_about(species) | alone,
        )

    def withdraw(self) -> Chore:
        species = self._subject(self._save.boxed)
        return Chore(
            f"withdraw {species.name}",
            lambda save: _count(save.party, species) > 0 and self._others_stayed(save, None),
            self._causes_about(species),
        )

    def by_nickname(self) -> Chore:
        """About one individual, who may have others of its species and clones beside it."""
        names = Counter(each.nickname for each in self._owned)
        one = self._pick(each for each in self._owned if each.nickname and names[each.nickname] == 1)
        if not all(0 <= letter - self._save.LETTER_A < 26 for letter in one.nickname):
            raise _NoChoice
        name = bytes(letter - self._save.LETTER_A + ord("a") for letter in one.nickname).decode()

        def among(members: Iterable[Member], level: int = 0) -> bool:
            return any(each.nickname == one.nickname and each.level >= level for each in members)

        chores = [Chore(f"level up {name}", lambda save: among(save.everyone, one.level + 1))]
        if one.where == PARTY:
            alone = {"party empty": lambda save: len(_hatched(save.party)) == 1}
            chores += [
                Chore(f"put {name} first", lambda save: among(save.party[:1])),
                Chore(f"put {name} in the pc", lambda save: among(save.boxed), alone),
            ]
        else:
            chores.append(Chore(f"take {name} out of the pc", lambda save: among(save.party)))
        return self._pick(chores)

    def _others_stayed(self, save: SaveFile, leaver: int | None) -> bool:
        """Apart from one species, a Pokémon leaves the party only to make room for another."""
        old, new = (Counter(each.identity for each in s.party if each.species != leaver) for s in (self._save, save))
        return (old - new).total() <= (new - old).total()

    def _causes_about(self, species: Species) -> dict[str, Check]:
        def places(save: SaveFile) -> set[str]:
            return {each.where for each in _hatched(save.party + save.boxed) if each.species == species.number}

        return {
            "the save has no": lambda save: not places(save),
            "is in the PC": lambda save: bool(places(save)) and PARTY not in places(save),
        }

    def _allowing(self, chore: Chore, needs: tuple[str, ...], terms: Terms) -> Chore:
        if not needs or self._dice.random() < _ALLOWED:
            return chore._replace(needs=needs, allow=needs, terms=terms)
        return chore._replace(needs=needs)

    def _subject(self, members: Iterable[Member]) -> Species:
        return self._any_species() if self._careless else self._dex.species[self._pick(_hatched(members)).species]

    def _any_species(self) -> Species:
        return self._dex.species[self._dice.randint(*_NATIVE.get(self._notes.game, (1, 151)))]

    def _things(self, role: Role) -> list[Thing]:
        return [thing for area in self._near for thing in area.things if thing.role is role]

    def _maybe_in_city(self, thing: Thing) -> str:
        city = self._atlas.areas[thing.place.map].city
        return f" in {title(city)}" if city and self._dice.random() < 0.3 else ""

    def _pick(self, choices: Iterable[T]) -> T:
        if not (listed := list(choices)):
            raise _NoChoice
        return self._dice.choice(listed)

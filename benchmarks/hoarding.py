"""The edits that age a save: what years of play leave in it, drawn with seeded dice."""

from collections.abc import Callable, Iterable
from random import Random

from save_editor import POISONED, Blueprint, Editor, EmeraldEditor, FireRedEditor, Gen1Editor

from ledgehop.core.dex import Dex, Item, ItemKind, Species

_COMMON = (*range(1, 143), 147, 148)
_COMMON_IN_HOENN = tuple(number for number in range(252, 377) if number not in (292, 352))
"""Snorlax, Kecleon and the legendaries are left for the chores to catch, and Shedinja has stats of its own."""
_BURNED, _PARALYZED = 0x10, 0x40
_TM_CASE, _HELD = "TM Case", ("Leftovers", "Everstone", "Nugget", "Quick Claw", "Amulet Coin")


class Hoarder:
    def __init__(self, save: Editor, dex: Dex, dice: Random) -> None:
        self._save, self._dex, self._dice = save, dex, dice
        self._best = max(member.level for member in save.party)
        self._hoenn = isinstance(save, EmeraldEditor)
        self._species = [dex.species[number] for number in (_COMMON_IN_HOENN if self._hoenn else _COMMON)]
        self._goods = [item for item in dex.items if item.price and not item.essential and item.kind != ItemKind.OTHER]

    def age(self) -> list[str]:
        """Make some of the edits, and name them."""
        gen1 = isinstance(self._save, Gen1Editor)
        chances = {
            self.machines: 0.7,
            self.master_ball: 0.5,
            self.treasures: 0.6,
            self.rod: 0.6,
            self.glitch: 0.2 * gen1,
            self.eggs: 0.5 * (not gen1),
            self.about_to_evolve: 0.6,
            self.about_to_learn: 0.5,
            self.duplicates: 0.4,
            self.clones: 0.3,
            self.full_party: 0.4,
            self.some_boxed: 0.6,
            self.full_box: 0.25,
            self.full_boxes: 0.15,
            self.full_bag: 0.45,
            self.full_pc: 0.2,
            self.no_money: 0.25,
            self.hurt: 0.4,
            self.pc_count_255: 0.1 * gen1,
        }
        return self._apply([edit for edit, chance in chances.items() if self._dice.random() < chance])

    def give_something_to_lose(self) -> list[str]:
        """A few TMs, a Master Ball and an unevolved Pokémon, each only if the save has none."""
        items = [self._dex.items[number] for number in self._save.items]
        has = {
            self.machines: any(item.move and not item.essential for item in items),
            self.master_ball: self._dex.items["Master Ball"] in items,
            self.about_to_evolve: any(self._dex.species[each.species].evolutions for each in self._save.party),
        }
        return self._apply([edit for edit, there in has.items() if not there])

    def _apply(self, edits: list[Callable[[], None]]) -> list[str]:
        for edit in edits:
            edit()
            self._save.read()
        return [edit.__name__.replace("_", " ") for edit in edits]

    def machines(self) -> None:
        case = [self._dex.items[_TM_CASE]] if _TM_CASE in self._dex.items and not self._hoenn else []
        self._give([*case, *self._dice.sample([item for item in self._goods if item.move], 4)], most=1)

    def master_ball(self) -> None:
        self._give([self._dex.items["Master Ball"]], most=1)

    def treasures(self) -> None:
        rare = [item for item in self._dex.items if item.kind in (ItemKind.STONE, ItemKind.VITAMIN)]
        self._give([*(self._dex.items[n] for n in ("Rare Candy", "Nugget", "Potion")), *self._dice.sample(rare, 2)])

    def rod(self) -> None:
        self._give([self._dice.choice([item for item in self._dex.items if item.kind is ItemKind.ROD])], most=1)

    def full_bag(self) -> None:
        self._fill("items")

    def full_pc(self) -> None:
        self._fill("pc")

    def pc_count_255(self) -> None:
        assert isinstance(self._save, Gen1Editor)
        self._save.underflow_pc()

    def no_money(self) -> None:
        self._save.set_money(self._dice.choice((0, 0, 150)))

    def glitch(self) -> None:
        assert isinstance(self._save, Gen1Editor)
        self._join(self._save.missingno(self._dice), anywhere=True)
        self._box(self._save.missingno(self._dice))

    def eggs(self) -> None:
        assert isinstance(self._save, FireRedEditor)
        evolved = {way.into for species in self._species for way in species.evolutions}
        for hatching in (False, True):
            plan = self._plan(self._dice.choice([each for each in self._species if each.name not in evolved]), 5)
            self._join(self._save.egg(plan._replace(held=0), self._dice, hatching=hatching), anywhere=True)

    def about_to_evolve(self) -> None:
        ways = [(each, way.level) for each in self._species for way in each.evolutions if way.level]
        self._about_to(ways)

    def about_to_learn(self) -> None:
        self._about_to([(each, level) for each in self._species for level, _ in each.learnset[4:] if level > 2])

    def duplicates(self) -> None:
        species = self._dice.choice(self._species)
        self._join(self._make(species))
        for _ in range(4):
            self._dice.choice((self._join, self._box, self._box))(self._make(species))

    def clones(self) -> None:
        original = self._dice.choice(self._save.party_entries())
        self._join(original)
        self._box(original)

    def full_party(self) -> None:
        while len(self._save.party_entries()) < 6:
            self._join(self._make())

    def some_boxed(self) -> None:
        for _ in range(self._dice.randint(2, 6)):
            self._box(self._make(), self._dice.randrange(self._save.BOX_COUNT))

    def full_box(self, number: int | None = None) -> None:
        number = self._save.box_number if number is None else number
        entries, few = self._save.box_entries(number), self._species[9:24]  # or no species is left to catch
        newcomers = [self._make(self._dice.choice(few)) for _ in range(self._save.BOX_ROOM - len(entries))]
        self._save.set_box(number, entries + newcomers)

    def full_boxes(self) -> None:
        for number in range(self._save.BOX_COUNT):
            self.full_box(number)

    def hurt(self) -> None:
        party, able = self._save.party_entries(), False
        for slot, member in enumerate(self._save.party):
            if not member.egg:
                share = self._dice.choice((0, 0.1, 0.5, 1) if able else (0.1, 0.5))
                status = self._dice.choice((0, POISONED, POISONED, _BURNED, _PARALYZED)) if share else 0
                party[slot], able = self._save.hurt(party[slot], share, status), able or bool(member.species)
        self._save.set_party(party)

    def _about_to(self, moments: list[tuple[Species, int]]) -> None:
        species, level = self._dice.choice([each for each in moments if each[1] <= max(self._best, 14)])
        self._join(self._save.make(self._plan(species, level - 1)._replace(nearly=True), self._dice))

    def _plan(self, species: Species, level: int) -> Blueprint:
        moves = {move.id: move.pp for at, move in species.learnset if at <= level}
        holds = isinstance(self._save, FireRedEditor) and self._dice.random() < 0.3
        held = self._dex.items[self._dice.choice(_HELD)].id if holds else 0
        nicknamed = self._dice.random() < 0.3
        return Blueprint(species.number, level, dict(list(moves.items())[-4:]), nicknamed=nicknamed, held=held)

    def _make(self, species: Species | None = None) -> bytes:
        level = self._dice.randint(3, max(self._best, 4))
        return self._save.make(self._plan(species or self._dice.choice(self._species), level), self._dice)

    def _join(self, entry: bytes, *, anywhere: bool = False) -> None:
        if len(party := self._save.party_entries()) == 6:
            self._box(entry)
        else:
            party.insert(self._dice.randint(0, len(party)) if anywhere else len(party), entry)
            self._save.set_party(party)

    def _box(self, entry: bytes, number: int | None = None) -> None:
        number = self._save.box_number if number is None else number
        if len(entries := self._save.box_entries(number)) < self._save.BOX_ROOM:
            entries.insert(self._dice.randint(0, len(entries)), entry)
            self._save.set_box(number, entries)

    def _list_for(self, item: Item) -> str:
        if isinstance(self._save, Gen1Editor):
            return "items"
        if item.move or item.essential:
            return "machines" if item.move else "key items"
        return "balls" if item.kind is ItemKind.BALL else "berries" if item.name.endswith(" Berry") else "items"

    def _give(self, items: Iterable[Item], *, most: int = 6) -> None:
        """Into the bag, or into the PC if the bag is full."""
        stacks = self._save.stacks
        for item in items:
            names = (self._list_for(item), "pc")
            with_room = [name for name in names if len(stacks[name]) < self._save.ITEM_LISTS[name].room]
            if with_room and item.id not in self._save.bag:
                stacks[with_room[0]].append((item.id, self._dice.randint(1, most)))
                self._save.set_stacks(with_room[0], stacks[with_room[0]])

    def _fill(self, name: str) -> None:
        stacks = self._save.stacks[name]
        goods = [item.id for item in self._goods if name == "pc" or self._list_for(item) == name]
        unused = [item for item in goods if item not in dict(stacks)]
        self._dice.shuffle(unused)
        while len(stacks) < self._save.ITEM_LISTS[name].room:
            stacks.append((unused.pop(), self._dice.randint(1, 9)) if unused else (self._dice.choice(goods), 99))
        self._save.set_stacks(name, stacks)

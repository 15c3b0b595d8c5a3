"""What the game waits for, as a `Prompt`."""

from ledgehop.core.dex import Item
from ledgehop.core.errors import Stuck
from ledgehop.core.prompts import (
    BattleTurn,
    Busy,
    Choice,
    Evolving,
    Free,
    LearnMove,
    Naming,
    Prompt,
    Quantity,
    SendOut,
    Shop,
    Text,
    Title,
    Topic,
)
from ledgehop.games.gen3.bytecode import calls_special
from ledgehop.games.gen3.profile import Site
from ledgehop.games.gen3.readings.memory import Memory
from ledgehop.games.gen3.readings.party import PartyReader
from ledgehop.games.gen3.readings.sites import SiteReader, Waiting
from ledgehop.games.gen3.text import decode
from ledgehop.games.gen3.waiting.watcher import Watcher
from ledgehop.games.gen3.world import World

_PLAIN: dict[Site | None, Prompt] = {
    None: Busy(),
    Site.HURRY: Busy(),
    Site.OVERWORLD: Free(),
    Site.TITLE: Title(),
    Site.RECAP: Title(),
    Site.NEXT_ROW: Text(""),
    Site.ACTIONS: BattleTurn(),
    Site.SEND_OUT: SendOut(),
}
_YES_OR_NO = {
    Site.YES_NO: Topic.QUESTION,
    Site.BATTLE_YES_NO: Topic.QUESTION,
    Site.ASK_DISCARD: Topic.DISCARD,
    Site.ASK_HATCHLING_NAME: Topic.NICKNAME,
    Site.ASK_NICKNAME: Topic.NICKNAME,
    Site.ASK_SHIFT: Topic.SHIFT,
    Site.ASK_FIGHT_ON: Topic.FIGHT_ON,
}
_FIXED_CHOICES = {
    Site.GENDER: (Topic.QUESTION, ("BOY", "GIRL")),
    Site.PRESET_NAME: (Topic.PRESET_NAME, ("NEW NAME", "1", "2", "3", "4")),
}
_LONGEST_LABEL = 40
_YES_NO_LIST, _UNLISTED = 0, 255


class PromptReader:
    def __init__(self, memory: Memory, world: World, party: PartyReader, sites: SiteReader, watcher: Watcher) -> None:
        self._byte, self._half, self._word = memory.byte, memory.half, memory.word
        self._read, self._unpack = memory.read, memory.unpack
        self._world, self._by_id, self._profile = world, world.by_id, world.profile
        self._routines, self._ram, self._offsets = world.profile.routines, world.profile.ram, world.profile.offsets
        self._ids = world.profile.ids
        self._memory, self._party, self._sites = memory, party, sites
        self._watcher = watcher

    def wait(self) -> Prompt:
        return self._describe(self._watcher.until_waiting())

    def prompt(self) -> Prompt:
        return self._describe(self._sites.look())

    def _describe(self, seen: Waiting) -> Prompt:
        site = seen.site
        if site is None or site in _PLAIN:
            return _PLAIN[site]
        if site in _YES_OR_NO:
            question = self._watcher.message(seen)
            topic = Topic.NICKNAME if "nickname" in question else _YES_OR_NO[site]  # a script asks for a gift's
            if self._discards(seen):
                topic = Topic.DISCARD
            elif self._leads_to(seen, self._ids.voyage_specials):
                topic = Topic.VOYAGE
            return Choice(topic, question, ("YES", "NO"))
        if site in _FIXED_CHOICES:
            topic, options = _FIXED_CHOICES[site]
            return Choice(topic, self._watcher.message(seen), options)
        match site:
            case Site.TEXT:
                return Text(self._watcher.message(seen))
            case Site.ASK_LEARN:
                return self._move_to_learn(seen)
            case Site.KEYBOARD:
                kind = self._word(self._memory.follow(self._ram.keyboard_pointer) + self._offsets.keyboard_kind)
                return Naming(self._byte(kind + 1))
            case Site.EVOLUTION:
                return Evolving(self._half(seen.at + 20))
            case Site.STARTERS:
                return Choice(Topic.STARTER, "", tuple(species.name for species in self._by_id.bagged_starters))
            case Site.ENTRANTS:
                return Choice(Topic.ENTRANTS, "", (*(member.nickname for member in self._party.party()), "CONFIRM"))
            case Site.MAIN_MENU:
                return Choice(Topic.MAIN_MENU, "", ("CONTINUE", "NEW GAME") if self._half(seen.at) else ("NEW GAME",))
            case Site.SHOP:
                return Shop(self.stock())
            case Site.PURCHASE | Site.QUANTITY | Site.STORED_QUANTITY:
                return Quantity(self.quantities(seen)[1])
            case Site.SCRIPT_MENU:
                topic = Topic.QUESTION if self._half(seen.at + 14) == _YES_NO_LIST else Topic.MENU
                return Choice(topic, self._watcher.message(seen), self._options(seen))
        return Choice(Topic.MENU, "", self._options(seen))

    def _leads_to(self, seen: Waiting, specials: tuple[int, ...]) -> bool:
        """Whether a script asks, and can go on to call one of these."""
        if self._profile.sites.get(seen.mark) is not Site.SCRIPT_YES_NO:
            return False
        calls = self._byte(self._ram.script)  # most are asked by a standard script, which then returns
        return calls_special(self._world.rom, self._word(self._ram.script + 8 + 4 * calls), specials)

    def _discards(self, seen: Waiting) -> bool:
        """Of the questions that share a routine with harmless ones."""
        if self._leads_to(seen, self._ids.losing_specials):
            return True
        if self._profile.sites.get(seen.mark) is Site.START_MENU:
            overwrites = self._word(self._ram.save_step) == self._routines.ask_overwrite
            return overwrites and bool(self._byte(self._ram.save_is_anothers))
        tosses_sells_or_buys = seen.mark == self._routines.ask_and_act
        return tosses_sells_or_buys and self._word(self._ram.main + 4) != self._routines.shop_screen

    def _move_to_learn(self, seen: Waiting) -> LearnMove:
        move = self._half(self._ram.move_to_learn)
        if not seen.at:
            place = self._byte(self._memory.follow(self._ram.battle_pointer) + self._offsets.experience_goes_to)
        elif self._profile.sites[seen.mark] is Site.EVOLUTION:
            place = self._half(seen.at + 20)
        else:
            place, move = self._unpack("B4xH", self._ram.party_menu + 9)
        return LearnMove(place, self._by_id.any_move(move))

    def stock(self) -> tuple[Item, ...]:
        numbers = self._world.rom.halves_until(self._word(self._ram.shop_stock), 0)
        return tuple(self._by_id.items[number] for number in numbers)

    def quantities(self, seen: Waiting) -> tuple[int, int]:
        """The one that shows, and the most."""
        if seen.site is Site.PURCHASE:
            return self._half(seen.at + 2), self._byte(self._memory.locate(self._profile.cursors.most_to_buy))
        if seen.site is Site.STORED_QUANTITY:
            stacks = self._memory.in_world(self._profile.save.stored_items)
            return self._half(seen.at + 4), self._half(stacks + 4 * self.list_row() + 2)
        return self._half(seen.at + 16), self._half(seen.at + 4)

    def open_list(self) -> int:
        """The address of the scrolling list on the screen."""
        if (data := self._sites.tasks().get(self._routines.list)) is None:
            raise Stuck("no list is open")
        return data

    def list_row(self) -> int:
        return sum(self._unpack("2H", self.open_list() + 0x18))

    def _options(self, seen: Waiting) -> tuple[str, ...]:
        match seen.site:
            case Site.LIST | Site.BAG:
                return self._labels(*self._unpack("I8xH", self.open_list()))
            case Site.SCRIPT_MENU if (number := self._half(seen.at + 14)) != _UNLISTED:
                return self._labels(*self._unpack("IB", self._profile.tables.choice_lists + 8 * number))
            case Site.PARTY:
                return tuple(member.nickname for member in self._party.party())
            case Site.START_MENU:
                return tuple(self._profile.menus.start_menu[entry] for entry in self.start_menu())
            case Site.MENU | Site.GRID | Site.SCRIPT_MENU:  # these are drawn, and kept nowhere as text
                return tuple(str(row + 1) for row in range(self._byte(self._ram.menu + 4) + 1))
        return ()

    def start_menu(self) -> bytes:
        return self._read(self._ram.start_menu_entries, self._byte(self._ram.menu + 4) + 1)

    def _labels(self, rows: int, count: int) -> tuple[str, ...]:
        return tuple(decode(self._read(self._word(rows + 8 * row), _LONGEST_LABEL)) for row in range(count))

"""What the game waits for, as prompts, and what it says meanwhile."""

from collections.abc import Callable

from ledgehop.core.clock import MINUTE, Clock
from ledgehop.core.dex import Item
from ledgehop.core.emulator import Buttons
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
from ledgehop.games.gen3.sites import MID_FRAME, Gen3Sites, Waiting
from ledgehop.games.gen3.text import END, decode, pages
from ledgehop.games.gen3.world import World

_PLAIN: dict[Site | None, Prompt] = {
    None: Busy(),
    Site.HURRY: Busy(),
    Site.OVERWORLD: Free(),
    Site.TITLE: Title(),
    Site.RECAP: Title(),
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
    Site.MAIN_MENU: (Topic.MAIN_MENU, ("CONTINUE", "NEW GAME")),
}
_LONGEST_MESSAGE, _LONGEST_LABEL, _FURTHEST_BETWEEN_LOOKS = 600, 40, 64
_FIELD_TEXT_BYTES, _BATTLE_TEXT_BYTES = 1000, 300
_YES_NO_LIST, _UNLISTED = 0, 255

_LONGEST_SCENE = 8 * MINUTE
"""The credits."""


class Gen3Prompts(Gen3Sites):
    def __init__(self, clock: Clock, world: World) -> None:
        super().__init__(clock.emulator, world)
        self.clock = clock
        self.listeners: list[Callable[[str], None]] = []
        self._heard_up_to = 0

    def _rest(self) -> Buttons:
        """What to hold while doing nothing: on a slope, B is the brake."""
        on_slope = self._byte(self._player() + 0x1E) in self._profile.tiles.slopes and not self._byte(
            self._ram.controls_locked
        )
        return ("b",) if on_slope and self._word(self._ram.main + 4) == self._routines.overworld else ()

    def _held(self) -> int:
        """The buttons that the game last read."""
        return self._half(self._ram.main + 0x28)

    def idle(self, frames: int) -> None:
        if frames:
            self.clock.tick(frames, self._rest())

    def _await(self) -> Waiting:
        waited, was_free = 0, False
        while waited < _LONGEST_SCENE:
            seen = self._look()
            if seen is not MID_FRAME:
                self._listen()
            # A map's script or a trainer may yet stop a player who looks free, so that has to hold for two frames.
            if seen.site not in (None, Site.HURRY, Site.OVERWORLD) or (was_free and seen.site is Site.OVERWORLD):
                return seen
            was_free = seen.site is Site.OVERWORLD
            frames = 2 if waited >= 12 and seen.site is None and seen is not MID_FRAME else 1
            hurrying = seen.site is Site.HURRY and (seen.mark or not self._held())  # it takes a fresh press
            self.clock.tick(frames, ("b",) if hurrying else self._rest())
            waited += frames
        raise Stuck("the game asked for nothing in eight minutes")

    def _listen(self) -> None:
        printer = self._printer()
        at = 0 if printer is None else self._word(printer)
        if at and not 0 <= at - self._heard_up_to <= _FURTHEST_BETWEEN_LOOKS:
            for passage in pages(self._read(self._start_of(at), _LONGEST_MESSAGE)):
                for listener in self.listeners:
                    listener(passage)
        self._heard_up_to = at

    def _start_of(self, at: int) -> int:
        """Of the message that a printer has read this far."""
        for start, size in ((self._ram.field_text, _FIELD_TEXT_BYTES), (self._ram.battle_text, _BATTLE_TEXT_BYTES)):
            if start <= at <= start + size:
                return start
        start = max(at - _LONGEST_MESSAGE, at & ~0xFFFFFF)
        return start + self._read(start, max(at - 1 - start, 0)).rfind(END) + 1

    def _message(self, seen: Waiting) -> str:
        """The passage that the text box shows."""
        on_printer = self._ram.printers <= seen.at < self._ram.printers + 0x480
        if on_printer or self._word(self._ram.main + 4) in (self._routines.overworld, self._routines.battle):
            at = self._word(seen.at if on_printer else self._ram.printers)
            raw = self._read(start := self._start_of(at), at - start) if at else b""
        else:
            raw = self._read(self._ram.field_text, _LONGEST_MESSAGE)
        return "".join(pages(raw)[-1:])

    def wait(self) -> Prompt:
        return self._describe(self._await())

    def prompt(self) -> Prompt:
        return self._describe(self._look())

    def _describe(self, seen: Waiting) -> Prompt:
        site = seen.site
        if site is None or site in _PLAIN:
            return _PLAIN[site]
        if site in _YES_OR_NO:
            question = self._message(seen)
            topic = Topic.NICKNAME if "nickname" in question else _YES_OR_NO[site]  # a script asks for a gift's
            if self._discards(seen):
                topic = Topic.DISCARD
            return Choice(topic, question, ("YES", "NO"))
        if site in _FIXED_CHOICES:
            topic, options = _FIXED_CHOICES[site]
            return Choice(topic, "" if site is Site.MAIN_MENU else self._message(seen), options)
        match site:
            case Site.TEXT:
                return Text(self._message(seen))
            case Site.ASK_LEARN:
                return self._move_to_learn(seen)
            case Site.KEYBOARD:
                return Naming(
                    self._byte(self._word(self._follow(self._ram.keyboard_pointer) + self._offsets.keyboard_kind) + 1)
                )
            case Site.EVOLUTION:
                return Evolving(self._half(seen.at + 20))
            case Site.SHOP:
                return Shop(self._stock())
            case Site.PURCHASE | Site.QUANTITY:
                return Quantity(self._quantities(seen)[1])
            case Site.SCRIPT_MENU:
                agrees = self._half(seen.at + 14) == _YES_NO_LIST
                return Choice(Topic.QUESTION if agrees else Topic.MENU, self._message(seen), self._options(seen))
        return Choice(Topic.MENU, "", self._options(seen))

    def _discards(self, seen: Waiting) -> bool:
        """Of the questions that share a routine with harmless ones."""
        reader = self._profile.sites.get(seen.mark)
        if reader is Site.SCRIPT_YES_NO:
            calls = self._byte(self._ram.script)  # most are asked by a standard script, which then returns
            return calls_special(
                self._world.rom, self._word(self._ram.script + 8 + 4 * calls), self._ids.losing_specials
            )
        if reader is Site.START_MENU:
            return self._word(self._ram.save_step) == self._routines.ask_overwrite and bool(
                self._byte(self._ram.save_is_anothers)
            )
        tosses_sells_or_buys = seen.mark == self._routines.ask_and_act
        return tosses_sells_or_buys and self._word(self._ram.main + 4) != self._routines.shop_screen

    def _move_to_learn(self, seen: Waiting) -> LearnMove:
        move = self._half(self._ram.move_to_learn)
        if not seen.at:
            place = self._byte(self._follow(self._ram.battle_pointer) + self._offsets.experience_goes_to)
        elif self._profile.sites[seen.mark] is Site.EVOLUTION:
            place = self._half(seen.at + 20)
        else:
            place, move = self._unpack("B4xH", self._ram.party_menu + 9)
        return LearnMove(place, self._by_id.any_move(move))

    def _stock(self) -> tuple[Item, ...]:
        return tuple(
            self._by_id.items[number] for number in self._world.rom.halves_until(self._word(self._ram.shop + 4), 0)
        )

    def _quantities(self, seen: Waiting) -> tuple[int, int]:
        """The one that shows, and the most."""
        if seen.site is Site.PURCHASE:
            return self._half(seen.at + 2), self._half(self._ram.shop + 0x14)
        return self._half(seen.at + 16), self._half(seen.at + 4)

    def _list(self) -> int:
        """The address of the scrolling list on the screen."""
        if (data := self._tasks().get(self._routines.list)) is None:
            raise Stuck("no list is open")
        return data

    def _options(self, seen: Waiting) -> tuple[str, ...]:
        match seen.site:
            case Site.LIST | Site.BAG:
                return self._labels(*self._unpack("I8xH", self._list()))
            case Site.SCRIPT_MENU if (number := self._half(seen.at + 14)) != _UNLISTED:
                return self._labels(*self._unpack("IB", self._profile.tables.choice_lists + 8 * number))
            case Site.PARTY:
                return tuple(member.nickname for member in self.party())
            case Site.START_MENU:
                return tuple(self._profile.menus.start_menu[entry] for entry in self._start_menu())
            case Site.MENU | Site.SCRIPT_MENU:  # these are drawn, and kept nowhere as text
                return tuple(str(row + 1) for row in range(self._byte(self._ram.menu + 4) + 1))
        return ()

    def _start_menu(self) -> bytes:
        return self._read(self._ram.start_menu_entries, self._byte(self._ram.menu + 4) + 1)

    def _labels(self, rows: int, count: int) -> tuple[str, ...]:
        return tuple(decode(self._read(self._word(rows + 8 * row), _LONGEST_LABEL)) for row in range(count))

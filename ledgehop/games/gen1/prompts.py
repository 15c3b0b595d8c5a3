"""What the game waits for, told from the return addresses on its stack."""

from collections.abc import Callable
from functools import lru_cache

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
    Unknown,
)
from ledgehop.games.gen1 import ram
from ledgehop.games.gen1.foresight import Foresight
from ledgehop.games.gen1.profile import Site
from ledgehop.games.gen1.readings import Gen1Readings
from ledgehop.games.gen1.text import BOX_CORNER, BOX_SIDE, COLUMNS, TIMES, Transcript, decode
from ledgehop.games.gen1.world import World

_PLAIN: dict[Site | None, Prompt] = {
    None: Busy(),
    Site.OVERWORLD: Free(),
    Site.TITLE: Title(),
    Site.BATTLE_LEFT: BattleTurn(),
    Site.BATTLE_RIGHT: BattleTurn(),
    Site.SEND_OUT: SendOut(),
    Site.UNKNOWN: Unknown(),
}
_TOPICS = {
    Site.YES_NO: Topic.QUESTION,
    Site.ASK_NICKNAME: Topic.NICKNAME,
    Site.ASK_SHIFT: Topic.SHIFT,
    Site.ASK_FIGHT_ON: Topic.FIGHT_ON,
    Site.MAIN_MENU: Topic.MAIN_MENU,
    Site.PRESET_NAME: Topic.PRESET_NAME,
}
_QUANTITY_LINE = ram.TILE_MAP + 10 * COLUMNS
_TOP_LINE = ram.TILE_MAP + 14 * COLUMNS
_BOTTOM_LINE = ram.TILE_MAP + 16 * COLUMNS
_ITEM_ROWS_WITH_QUANTITIES = 3
_NAMING_A_POKEMON = 2
_MIMICKING = 1

_NOT_FREE = (
    (ram.WALK_COUNTER, 0xFF),
    (ram.IGNORED_BUTTONS, 0xFF),
    (ram.STATUS_FLAGS_5, 0xA1),  # a scripted walk, or the pause after a warp
    (ram.TEXT_OPEN, 0x01),
    (ram.IN_BATTLE, 0xFF),
    (ram.NEXT_OPPONENT, 0xFF),
    (ram.NPC_SCRIPT, 0xFF),
    (ram.MOVEMENT_FLAGS, 0xC3),  # leaving a door, hopping or spinning
    (ram.MISC_FLAGS, 0x02),  # a boulder rolls
    (ram.STATUS_FLAGS_3, 0x08),  # a script asked for a warp
    (ram.STATUS_FLAGS_6, 0x18),  # flying or falling
)

_LONGEST_SCENE = 8 * MINUTE
"""The credits."""
_SCRIPT_FRAMES = 4
"""The map's script runs every second frame, and may yet stop a player who looks free."""
_STILL_FREE_FRAMES = 8
_UNKNOWN_LOOKS = 50


def _unforeseen(_stack: bytes, _marks: frozenset[int], waited: int) -> int:
    """Look less often the longer a scene lasts. The steps are odd, or slow frames could hide the overworld."""
    return 5 if waited < 40 else 9


class Gen1Prompts(Gen1Readings):
    def __init__(self, clock: Clock, world: World) -> None:
        super().__init__(clock.emulator, world)
        self.clock = clock
        self.listeners: list[Callable[[str], None]] = []
        self._registers = clock.emulator.registers
        pauses = world.profile.pauses
        polls = (at for _, signature in world.profile.sites for part in signature for at in part)
        self._marks = frozenset([*polls, *world.profile.discards, *(pauses.lulls if pauses else ())])
        self._identify = lru_cache(maxsize=4096)(self._match)
        self._transcript = Transcript(self._tell)
        self._stack = self._box = b""
        self._marks_seen: frozenset[int] = frozenset()
        """These three are as the last look found them."""
        self._quiet_frames = Foresight(pauses, world.rom.data, self._byte).quiet_frames if pauses else _unforeseen
        slopes = {self.atlas.areas[name].id for name, script in world.profile.scripts.items() if script.slope}
        self._near_slopes = slopes | {edge.to_map for number in slopes for edge in world.layouts[number].edges}

    def _tell(self, passage: str) -> None:
        for listener in self.listeners:
            listener(passage)

    def _match(self, marks: frozenset[int]) -> Site | None:
        for site, signature in self._profile.sites:
            if all(not marks.isdisjoint(part) for part in signature):
                return None if site is Site.DELAY else site
        return None

    def _poller(self) -> Site | None:
        counter, pointer = self._registers()
        if not ram.STACK_TOP - 256 <= pointer <= ram.STACK_TOP:  # the screen copier borrows the stack pointer
            self._stack, self._marks_seen = b"", frozenset()
            return None
        self._stack = stack = self._read(pointer, ram.STACK_TOP + 1 - pointer & ~1)
        marks = self._marks.intersection(memoryview(stack).cast("H"))
        if counter in self._marks:
            marks |= {counter}
        self._marks_seen = marks
        return self._identify(marks) if marks else None

    def _site(self) -> Site | None:
        """Where the game waits for the player, or None while it is busy."""
        site = self._poller()
        return None if site is Site.OVERWORLD and not self._in_control() else site

    def _in_control(self) -> bool:
        byte = self._byte
        for address, bits in _NOT_FREE:
            if byte(address) & bits:
                return False
        return self.started()

    def _rest(self) -> Buttons:
        """What to hold while doing nothing: on a slope, B is the brake."""
        byte = self._byte
        if byte(ram.MAP) not in self._near_slopes or byte(ram.IN_BATTLE) or byte(ram.TEXT_OPEN) & 1:
            return ()
        # The main menu has a saved game's map in memory already, and B would leave it.
        return () if byte(ram.TILE_MAP) == BOX_CORNER else ("b",)

    def idle(self, frames: int) -> None:
        if frames:
            self.clock.tick(frames, self._rest())

    def _await(self) -> Site:
        tick, waited, unknown, free_at = self.clock.tick, 0, 0, -_LONGEST_SCENE
        on_slope = self._byte(ram.MAP) in self._near_slopes
        while waited < _LONGEST_SCENE:
            site = self._site()
            self._listen()
            if site is Site.OVERWORLD:
                if waited - free_at <= _STILL_FREE_FRAMES:
                    return site
                free_at, frames = waited, _SCRIPT_FRAMES
            elif site is Site.UNKNOWN:
                unknown += 1
                if unknown > _UNKNOWN_LOOKS:
                    return site
                frames = _unforeseen(self._stack, self._marks_seen, waited)
            elif site is not None:
                return site
            elif waited - free_at < _STILL_FREE_FRAMES:
                frames = 1
            else:
                frames = self._quiet_frames(self._stack, self._marks_seen, waited)
            tick(frames, self._rest() if on_slope else ())
            waited += frames
        raise Stuck("the game asked for nothing in eight minutes")

    def _listen(self) -> None:
        box = self._read(_TOP_LINE + 1, 3 * COLUMNS - 2) if self._byte(_TOP_LINE) == BOX_SIDE else b""
        if box != self._box:
            self._box, top, bottom = box, box[: COLUMNS - 2], box[2 * COLUMNS :]
            if box and BOX_SIDE not in top and BOX_SIDE not in bottom:
                self._transcript.see(top, bottom)
            else:
                self._transcript.flush()

    def wait(self) -> Prompt:
        site = self._await()
        if site is Site.OVERWORLD and not self._area().contains((self._byte(ram.X), self._byte(ram.Y))):
            raise Stuck(f"the player is off the map, at {self.position()}")  # where a damaged save can lead
        return self._describe(site)

    def prompt(self) -> Prompt:
        return self._describe(self._site())

    def _describe(self, site: Site | None) -> Prompt:
        if site is Site.TEXT or site is Site.PAGE:
            return Text(self._message())
        if site is None or site in _PLAIN:
            return _PLAIN[site]
        if site in (Site.ASK_LEARN, Site.FORGET_MOVE):
            return LearnMove(self._byte(ram.CHOSEN_SLOT), self._by_id.any_move(self._byte(ram.MOVE_TO_LEARN)))
        if site is Site.EVOLUTION:
            return Evolving(self._evolving_slot())
        if site is Site.NAMING:
            return Naming(10 if self._byte(ram.NAMING_KIND) >= _NAMING_A_POKEMON else 7)
        if site is Site.SHOP:
            return Shop(self._stock())
        if site is Site.MOVES and self._byte(ram.MOVE_MENU_KIND) == _MIMICKING:
            return Choice(Topic.MIMIC, self._message(), ())
        if site is Site.QUANTITY:
            return Quantity(self._byte(ram.MOST_QUANTITY))
        if site is Site.YES_NO and self._discards():
            return Choice(Topic.DISCARD, self._message(), self._options(site))
        return Choice(_TOPICS.get(site, Topic.MENU), self._message(), self._options(site))

    def _discards(self) -> bool:
        """By the question's caller; or by a quantity that was counted out of the bag, to be tossed or sold."""
        counted_out = TIMES in self._read(_QUANTITY_LINE, COLUMNS)
        from_the_bag = self._byte(ram.LIST_KIND) == _ITEM_ROWS_WITH_QUANTITIES
        return (counted_out and from_the_bag) or not self._marks_seen.isdisjoint(self._profile.discards)

    def _evolving_slot(self) -> int:
        if (pointer := self._profile.evolving_name_at) is None:
            return self._byte(ram.CHOSEN_SLOT)
        return (int.from_bytes(self._read(pointer, 2), "little") - ram.PARTY_NICKNAMES) // ram.NAME_STRIDE

    def _stock(self) -> tuple[Item, ...]:
        return tuple(self._by_id.items[number] for number in self._read(ram.SHOP_STOCK + 1, self._byte(ram.SHOP_STOCK)))

    def _message(self) -> str:
        if self._byte(_TOP_LINE) != BOX_SIDE:
            return ""
        return " ".join(decode(self._read(_TOP_LINE, COLUMNS) + self._read(_BOTTOM_LINE, COLUMNS)).split())

    def _options(self, site: Site) -> tuple[str, ...]:
        if site is Site.LIST:
            at = int.from_bytes(self._read(ram.LIST_POINTER, 2), "little")
            kind = self._byte(ram.LIST_KIND)
            stride = 2 if kind == _ITEM_ROWS_WITH_QUANTITIES else 1
            named = self._by_id.any_item if kind else self._by_id.any_species
            return tuple(named(number).name for number in self._read(at + 1, stride * self._byte(at))[::stride])
        if site is Site.PARTY:
            return tuple(pokemon.nickname for pokemon in self.party())
        if site in (Site.FLY, Site.OPTIONS, Site.MOVES):
            return ()
        x, y = self._byte(ram.MENU_TOP_X) + 1, self._byte(ram.MENU_TOP_Y)
        count = self._byte(ram.MENU_LAST_ITEM) + (site is not Site.START_MENU)
        rows = (self._read(ram.TILE_MAP + (y + 2 * row) * COLUMNS + x, max(COLUMNS - x, 0)) for row in range(count))
        return tuple(decode(row.partition(bytes([BOX_SIDE]))[0]).strip().partition("  ")[0] for row in rows)

"""Where the game waits for the player, told from the return addresses on its stack."""

from collections.abc import Callable
from functools import lru_cache

from ledgehop.core.clock import MINUTE, Clock
from ledgehop.core.emulator import Buttons
from ledgehop.core.errors import Stuck
from ledgehop.games.gen1.profile import Site
from ledgehop.games.gen1.ram import RamAddresses
from ledgehop.games.gen1.readings.memory import Memory
from ledgehop.games.gen1.text import BOX_CORNER, BOX_SIDE, COLUMNS, TOP_LINE, Transcript
from ledgehop.games.gen1.waiting.busy_time import BusyTime
from ledgehop.games.gen1.world import World

_LONGEST_SCENE = 8 * MINUTE
"""The credits."""
_SCRIPT_FRAMES = 4
"""The map's script runs every second frame, and may yet stop a player who looks free."""
_STILL_FREE_FRAMES = 8
_UNKNOWN_LOOKS = 50
_SCRIPTED_WALK, _AFTER_A_WARP = 0x81, 0x20
"""In `status_flags_5`. After a warp the pad is ignored for half a second, while the map's script runs."""


def _default_quiet_frames(_stack: bytes, _addresses: frozenset[int], waited: int) -> int:
    """Look less often the longer a scene lasts. The steps are odd, or slow frames could hide the overworld."""
    return 5 if waited < 40 else 9


def _busy_bits(ram: RamAddresses) -> tuple[tuple[int, int], ...]:
    """Addresses, each with the bits that are set while something goes on."""
    return (
        (ram.walk_counter, 0xFF),
        (ram.ignored_buttons, 0xFF),
        (ram.status_flags_5, _SCRIPTED_WALK),
        (ram.text_open, 0x01),
        (ram.in_battle, 0xFF),
        (ram.next_opponent, 0xFF),
        (ram.npc_script, 0xFF),
        (ram.movement_flags, 0xC3),  # leaving a door, hopping or spinning
        (ram.misc_flags, 0x02),  # a boulder rolls
        (ram.status_flags_3, 0x08),  # a script asked for a warp
        (ram.status_flags_6, 0x18),  # flying or falling
    )


class Watcher:
    def __init__(self, clock: Clock, memory: Memory, world: World) -> None:
        self._byte, self._read, self._ram = memory.byte, memory.read, memory.ram
        self._memory, self._world = memory, world
        self.clock = clock
        self.listeners: list[Callable[[str], None]] = []
        self.transcript = Transcript(self._tell)
        self._registers = clock.emulator.registers
        self._busy_bits = _busy_bits(memory.ram)

        profile, pauses = world.profile, world.profile.pauses
        polls = (at for _, signature in profile.sites for group in signature for at in group)
        self._known_addresses = frozenset([*polls, *profile.discards, *(pauses.slow_routines if pauses else ())])
        self._identify = lru_cache(maxsize=4096)(self._match)
        self._quiet_frames = (
            BusyTime(pauses, memory.ram, world.rom.data, memory.byte).quiet_frames if pauses else _default_quiet_frames
        )
        slopes = {world.atlas.areas[name].id for name, script in profile.scripts.items() if script.slope}
        self._near_slopes = slopes | {edge.to_map for number in slopes for edge in world.layouts[number].edges}

        # What the last look found.
        self._stack = self._box = b""
        self.seen_addresses: frozenset[int] = frozenset()
        self._free_frame: int | None = None
        """The clock's frame when the player was last found to be free for good."""

    def _match(self, addresses: frozenset[int]) -> Site | None:
        for site, signature in self._world.profile.sites:
            if all(not addresses.isdisjoint(group) for group in signature):
                return site
        return None

    def polling_site(self) -> Site | None:
        """Where the game reads the pad now, even if it would not obey."""
        ram = self._ram
        counter, pointer = self._registers()
        if not ram.stack_top - 256 <= pointer <= ram.stack_top:  # the screen copier borrows the stack pointer
            self._stack, self.seen_addresses = b"", frozenset()
            return None
        self._stack = stack = self._read(pointer, ram.stack_top + 1 - pointer & ~1)
        addresses = self._known_addresses.intersection(memoryview(stack).cast("H"))
        if counter in self._known_addresses:
            addresses |= {counter}
        self.seen_addresses = addresses
        site = self._identify(addresses)
        return None if site is Site.DELAY or site is Site.PAUSE else site

    def current_site(self) -> Site | None:
        """Where the game waits for the player, or None while it is busy."""
        site = self.polling_site()
        return None if site is Site.OVERWORLD and not self.in_control() else site

    def in_control(self) -> bool:
        return self._is_calm() and not self._byte(self._ram.status_flags_5) & _AFTER_A_WARP

    def _is_calm(self) -> bool:
        byte = self._byte
        for address, bits in self._busy_bits:
            if byte(address) & bits:
                return False
        return self._memory.started()

    def idle_buttons(self) -> Buttons:
        """What to hold while doing nothing: on a slope, B is the brake."""
        byte, ram = self._byte, self._ram
        if byte(ram.map) not in self._near_slopes or byte(ram.in_battle) or byte(ram.text_open) & 1:
            return ()
        # The main menu has a saved game's map in memory already, and B would leave it.
        return () if byte(ram.tile_map) == BOX_CORNER else ("b",)

    def idle(self, frames: int) -> None:
        self._free_frame = None
        if frames:
            self.clock.tick(frames, self.idle_buttons())

    def next_site(self) -> Site:
        """Let time pass until the game waits for the player."""
        tick, waited, unknown, free_at = self.clock.tick, 0, 0, -_LONGEST_SCENE
        free_since = 0
        on_slope = self._byte(self._ram.map) in self._near_slopes
        while waited < _LONGEST_SCENE:
            site = self.polling_site()
            if site is Site.OVERWORLD and not self._is_calm():
                site = None
            self.listen()
            if site is Site.OVERWORLD:
                if waited - free_at > _STILL_FREE_FRAMES:
                    free_since = waited
                free_at, frames = waited, free_since + _SCRIPT_FRAMES - waited
                if self._byte(self._ram.status_flags_5) & _AFTER_A_WARP:
                    frames = 1
                elif frames <= 0 or self._free_frame == self.clock.frame:
                    self._free_frame = self.clock.frame
                    return site
            elif site is Site.UNKNOWN:
                unknown += 1
                if unknown > _UNKNOWN_LOOKS:
                    return site
                frames = _default_quiet_frames(self._stack, self.seen_addresses, waited)
            elif site is not None:
                return site
            elif waited - free_at < _STILL_FREE_FRAMES:
                frames = 1
            else:
                frames = self._quiet_frames(self._stack, self.seen_addresses, waited)
            skips_a_pause = self._identify(self.seen_addresses) is Site.PAUSE
            tick(frames, ("b",) if skips_a_pause else self.idle_buttons() if on_slope else ())
            waited += frames
        raise Stuck("the game asked for nothing in eight minutes")

    def listen(self) -> None:
        line = self._ram.tile_map + TOP_LINE
        box = self._read(line + 1, 3 * COLUMNS - 2) if self._byte(line) == BOX_SIDE else b""
        if box != self._box:
            self._box, top, bottom = box, box[: COLUMNS - 2], box[2 * COLUMNS :]
            if box and BOX_SIDE not in top and BOX_SIDE not in bottom:
                self.transcript.see(top, bottom)
            else:
                self.transcript.flush()

    def _tell(self, passage: str) -> None:
        for listener in self.listeners:
            listener(passage)

"""Where the game waits for the pad, told from its callback, its text printers, its tasks and its scripts."""

import struct
from typing import NamedTuple

from ledgehop.games.gen3.profile import Reader, Site, Stages
from ledgehop.games.gen3.ram import HELP_PAGE
from ledgehop.games.gen3.readings.memory import Memory
from ledgehop.games.gen3.world import World

MY_BATTLERS, FOES = (0, 2), (1, 3)
PRINTER_BYTES, PRINTERS = 0x24, 32
TASK_BYTES, TASKS, TASK_DATA = 0x28, 16, 8


class Waiting(NamedTuple):
    site: Site | None
    """None while the game is busy."""
    at: int = 0
    """The address of the printer or of the task's data, or the number of the battler."""
    mark: int = 0
    """Tells one question from the next at the same site."""


BUSY = Waiting(None)
MID_FRAME = Waiting(None, mark=1)
"""The game has not finished this frame's work, so its memory may be half changed."""
_MAIN = struct.Struct("<4xI20xB")
_ACTIVE, _WAITING_STATES = 0x1B, (1, 2, 3)
_SCRIPT_RUNS, _NATIVE_MODE = 0, 2
_RECAPPING = 2
_HELP_SHOWS = 5
_HELP_PAGES = {0: Site.SCREEN, 3: Site.SCREEN, 6: Site.SCREEN, 9: Site.TITLE}
"""Its topics, a topic's list, an answer, and the welcome, which takes nothing but A."""
_FORCED_TO_MOVE = 0x40
_SEND_OUT_ACTION, _CHOOSING_ENTRANTS = 1, 4
_SCRIPT_YES_NO_DELAY = 5
_EVOLVING, _REPLACING_MOVE, _ASKING, _SHOW_MOVES = 8, 22, 4, 5
_ASK_LEARN, _ASK_STOP, _ASK, _SHOW_STATS, _SHOW_DEX, _ASK_NICKNAME = 0x5A, 0x5B, 0x67, 0x6C, 0xF2, 0xF3
"""Commands of the battle's script."""
_BEFORE_THE_QUESTION = 8
_SCENE_ENDS = {Site.ITEM_SCENE: 12, Site.STONE_SCENE: 8, Site.MACHINE_SCENE: None}
_UNSKIPPABLE, _SCENE_STAGE = 145, 146


class SiteReader:
    def __init__(self, memory: Memory, world: World) -> None:
        self._byte, self._half, self._word = memory.byte, memory.half, memory.word
        self._read, self._unpack = memory.read, memory.unpack
        self._world, self._profile, self._routines = world, world.profile, world.profile.routines
        self._ram, self._ids = world.profile.ram, world.profile.ids
        self._memory = memory

    def look(self) -> Waiting:
        callback, interrupts = _MAIN.unpack(self._read(self._ram.main, _MAIN.size))
        if interrupts & 1:  # the main loop clears this when it is done
            return MID_FRAME
        if self._ram.help_state and self._byte(self._ram.help_state):  # it stops everything else, wherever it is opened
            return self._in_help(self._ram.help_state)
        in_field = callback == self._routines.overworld
        if in_field and self._ram.recap_state and self._byte(self._ram.recap_state) >= _RECAPPING:
            return Waiting(Site.RECAP) if self._byte(self._ram.recap_state) == _RECAPPING else BUSY
        if in_field and not self._byte(self._ram.controls_locked):
            return Waiting(Site.OVERWORLD) if self._in_control() else BUSY
        if callback == self._routines.main_menu and self._routines.save_notice in self.tasks():
            return Waiting(Site.TITLE)  # one of the save's two slots is damaged, and the game takes the other
        if callback == self._routines.battle and self._word(self._ram.battle_type) & self._ids.demonstration:
            return Waiting(Site.SCREEN)
        if (printer := self.printer()) is not None:
            return self._at_printer(printer)
        if callback == self._routines.battle:
            return self._in_battle_scene()
        if in_field and self._script_waits():
            return Waiting(Site.TEXT, self._ram.printers, self._word(self._ram.script + 8))
        return self._among_tasks()

    def _in_help(self, state: int) -> Waiting:
        page, shows = self._byte(state + HELP_PAGE), self._byte(state) == _HELP_SHOWS
        return Waiting(_HELP_PAGES[page], mark=page) if shows and page in _HELP_PAGES else BUSY

    def _fading(self) -> bool:
        return self._byte(self._ram.palette_fade + 7) >= 0x80

    def _in_control(self) -> bool:
        flags, _, _, between_tiles, _, _, held_still = self._read(self._ram.avatar, 7)
        moving = between_tiles or held_still or flags & _FORCED_TO_MOVE
        # A script may be left paused for good, as Rock Smash's is by a wild Pokémon.
        return not moving and self._byte(self._ram.script_status) != _SCRIPT_RUNS and not self._fading()

    def _script_waits(self) -> bool:
        waits = self._word(self._ram.script + 4) == self._routines.script_waits
        return (
            waits
            and self._byte(self._ram.script + 1) == _NATIVE_MODE
            and self._byte(self._ram.script_status) == _SCRIPT_RUNS
        )

    def printer(self) -> int | None:
        """The address of the first that is at work."""
        index = self._read(self._ram.printers, PRINTERS * PRINTER_BYTES)[_ACTIVE::PRINTER_BYTES].find(1)
        return None if index < 0 else self._ram.printers + PRINTER_BYTES * index

    def _at_printer(self, printer: int) -> Waiting:
        state, delay = self._read(printer + _ACTIVE + 1, 2)
        if state in _WAITING_STATES:
            return Waiting(Site.TEXT, printer, self._word(printer))
        hurried = self._byte(printer + 0x14) >> 4 & 1
        return Waiting(Site.HURRY, printer, hurried) if delay and not state else BUSY

    def tasks(self) -> dict[int, int]:
        """The routine of each that is active, with the address of its data."""
        rows = struct.iter_unpack("<IB35x", self._read(self._ram.tasks, TASKS * TASK_BYTES))
        return {
            routine: self._ram.tasks + TASK_BYTES * at + TASK_DATA
            for at, (routine, active) in enumerate(rows)
            if active
        }

    def _among_tasks(self) -> Waiting:
        tasks, sites = self.tasks(), self._profile.sites
        if self._routines.bag_opening in tasks or self._routines.computer_opening in tasks:
            return BUSY
        if (callback := self._word(self._ram.main + 4)) in sites:
            tasks[callback] = 0
        follower = self._word(self._ram.after_message)
        if self._routines.after_message in tasks and sites.get(follower) is Site.PAGE:
            tasks[follower] = tasks[self._routines.after_message]  # that task runs it, every frame, in its own name
        for routine in sorted(tasks.keys() & sites.keys(), key=tasks.__getitem__):
            site, data = sites[routine], tasks[routine]
            if (site is Site.TITLE or not self._fading()) and (found := self._in_task(site, data)) is not None:
                action = self._byte(self._ram.party_menu + 11) if site is Site.PARTY else 0
                return Waiting(found, data, 0 if found is Site.HURRY else routine + action)
        return BUSY

    def _at_stage(self, stages: Stages, data: int) -> Site | None:
        start = data if stages.pointer is None else self._word(stages.pointer)
        return (
            stages.sites.get(int.from_bytes(self._read(start + stages.offset, stages.size), "little"))
            if start
            else None
        )

    def _site_of(self, reader: Reader, data: int) -> Site | None:
        if isinstance(reader, Stages):
            return self._at_stage(reader, data)
        return reader if isinstance(reader, Site) else reader(self._memory, data)

    def _in_task(self, reader: Reader, data: int) -> Site | None:
        site = self._site_of(reader, data)
        if site in _SCENE_ENDS:
            scene = self._memory.follow(data)
            if self._byte(scene + _SCENE_STAGE) == _SCENE_ENDS[site]:
                return Site.TEXT
            return None if self._byte(scene + _UNSKIPPABLE) else Site.HURRY
        match site:
            case Site.PAGE:
                return Site.TEXT
            case Site.PROLOGUE:
                return Site.TEXT if self._byte(self._ram.main + 0x438) == 1 else None
            case Site.SCRIPT_YES_NO:
                return Site.YES_NO if self._half(data + 4) >= _SCRIPT_YES_NO_DELAY else None
            case Site.START_MENU:
                return self._in_start_menu() if self._half(data) else None
            case Site.PARTY if self._byte(self._ram.party_menu + 11) == _SEND_OUT_ACTION:
                return Site.SEND_OUT
            case Site.PARTY if self._ram.entrants and self._byte(self._ram.party_menu + 8) & 0xF == _CHOOSING_ENTRANTS:
                return Site.ENTRANTS
            case Site.FLY:
                cursor_step = self._word(self._memory.locate(self._profile.cursors.town_map_step))
                return site if cursor_step == self._routines.map_cursor_at_rest else None
            case Site.EVOLUTION:
                stage, step, if_agreed = self._unpack("h10x2h", data)
                if (stage, step) == (_REPLACING_MOVE, _ASKING):
                    return Site.ASK_LEARN if if_agreed == _SHOW_MOVES else Site.BATTLE_YES_NO
                return site if stage == _EVOLVING else None
        return site

    def _in_start_menu(self) -> Site | None:
        step, routines = self._word(self._ram.start_menu_step), self._routines
        if step == routines.saving and self._word(self._ram.save_step) in (routines.ask_save, routines.ask_overwrite):
            return Site.YES_NO
        return Site.START_MENU if step == routines.start_menu_input else None

    def _in_battle_scene(self) -> Waiting:
        if at_work := self._word(self._ram.controllers_at_work):
            for battler in MY_BATTLERS:
                site = self._profile.sites.get(self._word(self._ram.battler_controllers + 4 * battler))
                if isinstance(site, Site) and at_work >> battler & 1:
                    return Waiting(site, battler)
            return BUSY
        rom, at = self._world.rom, self._word(self._ram.battle_script)
        if at not in rom:
            return BUSY
        command = rom[at]
        if command == _SHOW_STATS and (page := self._byte(self._ram.battle_scripting + 30)) in (6, 8):
            return Waiting(Site.TEXT, self._ram.printers, page)
        if command in (_ASK_LEARN, _ASK_STOP) and self._byte(self._ram.battle_scripting + 31) == 1:
            return Waiting(Site.ASK_LEARN if command == _ASK_LEARN else Site.BATTLE_YES_NO)
        if command in (_ASK, _ASK_NICKNAME) and self._byte(self._ram.battle_dialogue) == 1:
            fight_on = rom.half(at - _BEFORE_THE_QUESTION) == self._profile.menus.fight_on_text
            return Waiting(Site.ASK_NICKNAME if command != _ASK else Site.ASK_FIGHT_ON if fight_on else Site.ASK_SHIFT)
        return self._among_tasks() if command == _SHOW_DEX else BUSY

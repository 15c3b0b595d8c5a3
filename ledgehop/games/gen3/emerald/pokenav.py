"""The PokéNav, and the lesson in which the game takes no button but the one that leads to Mr. Stone's call."""

from ledgehop.games.gen3.emerald.memory import POKENAV_POINTER, RAM
from ledgehop.games.gen3.profile import Peek, Site

_LESSONS_START_MENU, _POKENAV_ROW, _MATCH_CALL_ROW = 86, 3, 2
_TAKES_INPUT, _MUST_CALL = 3, 1
_SCREEN, _MODE, _MAIN_MENU_POINTER = 4, 8, 0x14


def _heading_for(row: int, cursor: int) -> Site:
    return Site.PAGE if cursor == row else Site.NEXT_ROW


def in_script_menu(memory: Peek, task: int) -> Site:
    if memory.half(task + 14) != _LESSONS_START_MENU:
        return Site.SCRIPT_MENU
    return _heading_for(_POKENAV_ROW, memory.byte(RAM.menu + 2))


def in_pokenav(memory: Peek, task: int) -> Site | None:
    if memory.half(task) != _TAKES_INPUT:
        return None
    pokenav = memory.word(POKENAV_POINTER)
    if memory.half(pokenav + _MODE) != _MUST_CALL:
        return Site.SCREEN
    if memory.word(pokenav + _SCREEN):
        return Site.PAGE
    return _heading_for(_MATCH_CALL_ROW, memory.half(memory.word(pokenav + _MAIN_MENU_POINTER) + 2))

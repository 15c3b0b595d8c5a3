"""The game's event scripts: what one may do, and what it does in a given state of the story."""

import operator
import struct
from collections.abc import Collection, Iterator, Mapping
from enum import IntEnum
from typing import Any, NamedTuple

from ledgehop.games.gen3.profile import FIRST_SCENE
from ledgehop.games.gen3.ram import FIRST_VARIABLE, Flags
from ledgehop.games.gen3.rom import Rom

ANSWER = 0x800D
"""The variable in which a menu leaves the player's choice."""


class Op(IntEnum):
    END = 0x02
    RETURN = 0x03
    CALL = 0x04
    GOTO = 0x05
    GOTO_IF = 0x06
    CALL_IF = 0x07
    CALL_STANDARD = 0x09
    SET = 0x16
    ADD = 0x17
    COPY = 0x19
    SET_OR_COPY = 0x1A
    COMPARE = 0x21
    COMPARE_VARIABLES = 0x22
    SPECIAL = 0x25
    ASK_SPECIAL = 0x26
    CHECK_FLAG = 0x2B
    SET_WAY_OUT = 0x3F
    BATTLE = 0x5C
    CHECK_TRAINER = 0x60
    MENU = 0x6F
    GIVE_POKEMON = 0x79
    SHOP = 0x86
    TAKE_MONEY = 0x91
    CHECK_MONEY = 0x92
    SET_TILE = 0xA2
    SET_LAYOUT = 0xA7
    CHECK_COINS = 0xB3
    GIVE_COINS = 0xB4
    TAKE_COINS = 0xB5
    SET_WILD_FOE = 0xB6


_ARGUMENT_BYTES = [
    int(digit, 16)
    for digit in "0000445511220015255528444442255584444240222240020203202117772777774044442442222682424246440350002226"
    "230400000024550444014e2423133333354442300002555323212214232204802012548244044702225044455445222170314000522027345"
]
"""For each opcode in turn, unless the cartridge has its own."""
_BATTLE_POINTERS = (2, 3, 3, 1, 3, 2, 4, 3, 4, 2, 2, 2, 2)
"""How many follow each kind of trainer battle."""
_LAYOUTS: dict[int, str] = {
    **dict.fromkeys((Op.CALL, Op.GOTO, Op.SHOP, Op.TAKE_MONEY), "I"),
    **dict.fromkeys((Op.GOTO_IF, Op.CALL_IF), "BI"),
    **dict.fromkeys((Op.SET, Op.ADD, Op.COPY, Op.SET_OR_COPY, Op.COMPARE, Op.COMPARE_VARIABLES, Op.ASK_SPECIAL), "HH"),
    **dict.fromkeys((Op.SPECIAL, Op.CHECK_FLAG, Op.CHECK_TRAINER, Op.SET_LAYOUT, Op.SET_WILD_FOE), "H"),
    **dict.fromkeys((Op.GIVE_COINS, Op.TAKE_COINS), "H"),
    Op.SET_WAY_OUT: "BBxHH",
    Op.BATTLE: "xH",
    Op.GIVE_POKEMON: "HB",
    Op.SET_TILE: "HHHH",
}
_JUMPS = (Op.CALL, Op.GOTO, Op.GOTO_IF, Op.CALL_IF)
_TAKE_VARIABLES = (Op.GIVE_POKEMON, Op.GIVE_COINS, Op.TAKE_COINS)
"""Their arguments are numbers, or variables that hold them."""
_TESTS = (operator.lt, operator.eq, operator.gt, operator.le, operator.ge, operator.ne)
_MOST_STEPS = 2000


class Command(NamedTuple):
    op: int
    arguments: tuple[Any, ...]
    next: int


def _command(rom: Rom, at: int) -> Command:
    if at not in rom:
        return Command(Op.END, (), at)
    try:
        size = rom.opcode_lengths[op] if (op := rom[at]) in rom.opcode_lengths else _ARGUMENT_BYTES[op]
        size += 4 * _BATTLE_POINTERS[rom[at + 1]] if op == Op.BATTLE else 0
        return Command(op, rom.unpack(_LAYOUTS[op], at + 1) if op in _LAYOUTS else (), at + 1 + size)
    except (IndexError, struct.error):  # a branch that never runs may lead into data
        return Command(Op.END, (), at)


def reachable_commands(rom: Rom, start: int) -> Iterator[Command]:
    """Every command that a script can reach, whichever way its tests go; its main line first."""
    seen, branches = set(), [start]
    for at in branches:
        while at not in seen:
            seen.add(at)
            yield (command := _command(rom, at))
            if command.op in _JUMPS:
                branches.append(command.arguments[-1])
            if command.op in (Op.END, Op.RETURN, Op.GOTO):
                break
            at = command.next


def calls_special(rom: Rom, start: int, specials: Collection[int]) -> bool:
    """Whether a script can go on to call one of these special routines."""
    return any(
        op in (Op.SPECIAL, Op.ASK_SPECIAL) and arguments[-1] in specials
        for op, arguments, _ in reachable_commands(rom, start)
    )


def simulate(
    rom: Rom,
    flags: Flags,
    start: int,
    events: Collection[int],
    given: Mapping[int, int] | None = None,
    *,
    answers: Mapping[Op, int] | None = None,
) -> Iterator[Command]:
    """The commands that a script runs when just these events have happened, and some variables are `given`.

    `answers` has what some kinds of command leave in `ANSWER`.
    """
    variables = {event >> 8: event & 0xFF for event in sorted(events) if event >= FIRST_SCENE} | dict(given or {})
    returns: list[int] = []
    at, compared = start, (0, 0)
    for _ in range(_MOST_STEPS):
        command = _command(rom, at)
        if command.op in _TAKE_VARIABLES:
            values = (each if each < FIRST_VARIABLE else variables.get(each, 0) for each in command.arguments)
            command = command._replace(arguments=tuple(values))
        yield command
        at = command.next
        if answers and command.op in answers:
            variables[ANSWER] = answers[Op(command.op)]
        match command.op, command.arguments:
            case Op.END, _:
                return
            case Op.RETURN, _:
                at = returns.pop() if returns else 0
            case ((Op.CALL | Op.GOTO | Op.CALL_IF | Op.GOTO_IF) as op, (*test, target)):
                if not test or _TESTS[test[0]](*compared):
                    returns += [at] * (op in (Op.CALL, Op.CALL_IF))
                    at = target
            case Op.SET, (variable, value):
                variables[variable] = value
            case Op.ADD, (variable, value):
                variables[variable] = variables.get(variable, 0) + value
            case Op.COPY, (variable, source):
                variables[variable] = variables.get(source, 0)
            case Op.COMPARE, (variable, value):
                compared = variables.get(variable, 0), value
            case Op.COMPARE_VARIABLES, (variable, other):
                compared = variables.get(variable, 0), variables.get(other, 0)
            case Op.CHECK_FLAG, (flag,):
                compared = flag in events, 1
            case Op.CHECK_TRAINER, (trainer,):
                compared = flags.trainers + trainer in events, 1

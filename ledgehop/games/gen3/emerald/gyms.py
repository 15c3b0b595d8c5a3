"""The puzzles of Hoenn's gyms. Lavaridge's needs no telling: its holes and geysers are warps."""

from functools import partial

from ledgehop.core.conditions import EventCondition
from ledgehop.core.keys import Board, CrackIce, Talk
from ledgehop.core.maps import Barrier, Cell, Direction, Exit, Place
from ledgehop.games.gen3.emerald.mechanisms import Beams, Carousels, Gate, TurningGates
from ledgehop.games.gen3.emerald.memory import FLAGS
from ledgehop.games.gen3.profile import Door, Override, Script, ThinIce, scene

_ICE_STEPS = 0x4022
GYM_EVENTS = {
    "cracked_first_ice": scene(_ICE_STEPS, 9),
    "cracked_second_ice": scene(_ICE_STEPS, 29),
    "cracked_third_ice": scene(_ICE_STEPS, 68),
}

_PETALBURG, _DOOR_FRAMES = "petalburg_gym", 300


def gyms() -> dict[str, Script]:
    return {
        "mauville_gym": _mauville(),
        _PETALBURG: _petalburg(),
        "fortree_gym": _fortree(),
        "mossdeep_gym": _mossdeep(),
        "sootopolis_gym_1f": _sootopolis(),
    }


def _mauville() -> Script:
    green = ((4, 14), (5, 14), (1, 11), (2, 11), (6, 9), (6, 10), (4, 7), (5, 7))
    red = ((3, 12), (3, 13), (4, 11), (5, 11), (7, 11), (8, 11))
    beams = Beams(((0, 15), (4, 12), (3, 9), (8, 9)), (green, red), pressed=0x4093, swapped=0x63, off=0x4F2)
    return Script(mechanism=lambda _blocks: beams, beams=green)


def _petalburg() -> Script:
    """A door opens once the trainer of its room is beaten. They wait to be spoken to."""
    trainers = {"Mary": (2, 89), "Randall": (3, 71), "Parker": (4, 72), "Alexia": (5, 90), "George": (6, 73)}
    trainers |= {"Jody": (7, 91), "Berke": (8, 74)}
    doors = {
        None: {(1, 105): (7, 85), (7, 105): (1, 98)},
        "Randall": {(1, 79): (7, 46), (7, 79): (1, 59)},
        "Mary": {(1, 92): (7, 59), (7, 92): (1, 72)},
        "Parker": {(7, 40): (1, 20)},
        "Alexia": {(1, 53): (7, 20), (7, 53): (1, 33)},
        "George": {(1, 66): (7, 33)},
        "Jody": {(7, 14): (1, 7)},
        "Berke": {(1, 27): (7, 7)},
    }
    overrides: dict[int | Cell, Override] = {figure: Override(name) for name, (figure, _) in trainers.items()}
    overrides[1] = Override(first_met_as=("Dad", (4, 107)))
    exits: list[Exit] = []
    accepted, barriers = EventCondition("norman_accepts_challenge"), []
    for keeper, room in doors.items():
        beaten = accepted if keeper is None else EventCondition(FLAGS.trainers + trainers[keeper][1])
        for door, mat in room.items():
            overrides[door] = Override(name := f"Door {len(exits) // 2 + 1}")
            before, beyond = Place(_PETALBURG, *Direction.DOWN.of(door)), Place(_PETALBURG, *mat)
            enter = Board(name, lambda _game: (0,))
            exits.append(Exit(before.cell, beyond, None, _DOOR_FRAMES, accepted, enter, wants="four badges"))
            exits.append(Exit(mat, before, Direction.DOWN, _DOOR_FRAMES, beaten))  # the mat comes with the open door
        if keeper is not None:
            barriers.append(Barrier(tuple(map(Direction.DOWN.of, room)), beaten, (Talk(keeper),), frames=2000))
    return Script(overrides, barriers=tuple(barriers), exits=tuple(exits))


def _fortree() -> Script:
    long_t, short_t, long_l = (2, 1, 1, 0), (1, 1, 1, 0), (2, 2, 0, 0)
    gates = (
        *(Gate(pivot, long_t) for pivot in ((6, 7), (9, 15), (3, 19))),
        *(Gate(pivot, short_t) for pivot in ((2, 6), (9, 12), (6, 23), (12, 22))),
        Gate((6, 3), long_l),
    )
    return Script(mechanism=partial(TurningGates, gates))


def _mossdeep() -> Script:
    yellow, blue, green, purple, red = range(0x250, 0x278, 8)
    switches = {(2, 21): yellow, (3, 30): yellow, (8, 10): blue, (6, 7): blue, (15, 34): green}
    switches |= {(23, 24): purple, (23, 21): purple, (8, 6): red}
    riders = (*range(2, 8), *range(10, 37))
    return Script(mechanism=partial(Carousels, switches, riders), pads={(21, 6): (7, 30)})


def _sootopolis() -> Script:
    """The stairs beyond a sheet of ice are a slide until all of it is cracked."""
    sheets = zip(GYM_EVENTS, (20, 15, 10), (17, 12, 6), strict=True)
    stairs = tuple(
        Door((cracked,), (CrackIce((8, before), (8, top)),), also=((8, top - 1), (8, top - 2)))
        for cracked, before, top in sheets
    )
    return Script(doors=stairs, thin_ice=ThinIce("sootopolis_gym_b1f", first_variable=0x4001))

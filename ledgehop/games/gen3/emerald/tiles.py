"""What Emerald's tile behaviours mean."""

from ledgehop.core.maps import Direction
from ledgehop.games.gen3.numbering import Tiles

_UP, _DOWN, _LEFT, _RIGHT = Direction.UP, Direction.DOWN, Direction.LEFT, Direction.RIGHT
_WAYS = (_RIGHT, _LEFT, _UP, _DOWN)
"""The order of each run of four behaviours."""

TILES = Tiles(
    shared_count=512,
    own_count=512,
    attributes_offset=0x10,
    waters=(0x10, 0x11, 0x12, 0x14, 0x15, 0x19, 0x22, 0x2A, 0x6C, 0x6D, 0x6F),
    rapids=(),
    currents={0x13: _DOWN, **dict(enumerate(_WAYS, 0x50))},
    waterfall=0x13,
    ice=(0x20, 0x48),
    thin_ice=0x26,
    warps={0x0E: None, 0x0F: None, 0x1B: _UP, 0x1C: _DOWN, 0x29: None, 0x6C: None, 0x6D: _DOWN, 0x6E: None},
    steps_off={0x68: _RIGHT, 0x6C: _DOWN, 0x6E: _UP, 0x8D: _DOWN},
    wild=(0x02, 0x03, 0x05, 0x06, 0x08, 0x0B, 0x22, 0x24, 0x25, 0x2A),
    conveyors=dict(enumerate(2 * _WAYS, 0x40)),
    fences={0xC0: (_UP, _DOWN), 0xC1: (_LEFT, _RIGHT)},
    deep_waters=(0x11, 0x12, 0x14),
    no_surfacing=(0x19, 0x2A),
    footpaths=(0x03, 0x0A, 0x28, 0x74, 0x75, 0x76, 0x77),
    rope_bridge=0x78,
    muddy_slope=0xD0,
    cracked_floor=0xD2,
    bumpy_slope=0xD1,
    rails={0xD3: (_UP, _DOWN), 0xD4: (_LEFT, _RIGHT), 0xD5: (_UP, _DOWN), 0xD6: (_LEFT, _RIGHT)},
    lone_rails=(0xD3, 0xD4),
)

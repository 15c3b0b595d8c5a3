"""Tilesets, and the blocks of two by two cells that maps are made of."""

from collections.abc import Sequence

from .art import add_ground
from .listing import LIST_END, VIEW, WORLD, Field, Listing

TILESETS = {"outdoors": 0, "indoors": 1, "cave": 17}
"""Gen 1's numbers for the kinds that it treats specially."""
FLOORS = {"outdoors": "meadow", "indoors": "floor", "cave": "cave"}
BORDERS = {"outdoors": "tree", "indoors": "void", "cave": "rock"}

_PASSABLE = ("meadow", "path", "grass", "floor", "cave", "high", "steps", "door", "mouth", "ladder", "mat", "plate")
_PAD_DOWN = 0x80


class Ground:
    def __init__(self, listing: Listing) -> None:
        self._listing = listing
        self._cells = add_ground(listing)
        self._blocks: dict[str, list[tuple[str, ...]]] = {name: [] for name in TILESETS}

    def block(self, tileset: str, cells: Sequence[str]) -> int:
        """The number of the block with these four cells, in reading order."""
        blocks = self._blocks[tileset]
        if tuple(cells) not in blocks:
            blocks.append(tuple(cells))
        return blocks.index(tuple(cells))

    def _tiles(self, *names: str) -> bytes:
        return bytes(self._cells[name][2] for name in names)

    def _block_tiles(self, block: tuple[str, ...]) -> bytes:
        return b"".join(
            self._cells[cell][at : at + 2] for row in (block[:2], block[2:]) for at in (0, 2) for cell in row
        )

    def finish(self) -> None:
        """After every map's blocks are known."""
        self._add_rules()
        listing, count = self._listing, max(TILESETS.values()) + 1
        passable = listing.share(VIEW, self._tiles(*_PASSABLE), LIST_END)
        rows: dict[int, tuple[Field, ...]] = {}
        for name, number in TILESETS.items():
            blocks = listing.share(VIEW, *map(self._block_tiles, self._blocks[name]))
            counters = self._tiles("counter").ljust(3, b"\xff")
            rows[number] = (VIEW, blocks, bytes(2), passable, counters, self._cells["grass"][3], 0)
        listing.add(VIEW, "tilesets", *(field for number in range(count) for field in rows.get(number, [bytes(12)])))
        listing.add(VIEW, "warp_tiles", *[listing.share(VIEW, self._tiles("ladder"), LIST_END)] * count)
        listing.add(
            VIEW, "door_tiles", TILESETS["outdoors"], listing.share(VIEW, self._tiles("door", "mouth"), 0), LIST_END
        )
        listing.add(VIEW, "carpet_tiles", *[listing.share(VIEW, LIST_END)] * 4)
        listing.define("tileset", TILESETS)

    def _add_rules(self) -> None:
        listing, outdoors, cave = self._listing, TILESETS["outdoors"], TILESETS["cave"]
        ledges = (bytes([0, *self._tiles(top, "ledge"), _PAD_DOWN]) for top in ("meadow", "path", "grass"))
        listing.add(WORLD, "ledges", *ledges, LIST_END)
        listing.add(WORLD, "land_cliffs", cave, self._tiles("cave", "high"), LIST_END)
        listing.add(WORLD, "water_cliffs", LIST_END)
        listing.add(WORLD, "bike_tilesets", outdoors, cave, LIST_END)
        listing.add(WORLD, "rope_tilesets", cave, LIST_END)
        listing.add(WORLD, "water_tilesets", outdoors, LIST_END)
        cuts = [
            bytes([number, self.block("outdoors", ["meadow" if cell == "bush" else cell for cell in block])])
            for number, block in enumerate(self._blocks["outdoors"].copy())
            if "bush" in block
        ]
        listing.add(WORLD, "cut_blocks", *cuts)

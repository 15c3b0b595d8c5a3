"""A stand-in for the emulator: the made-up cartridge's memory, and screens whose cursors follow the pad."""

from collections import deque

from staging_gen3 import sealed
from toy_cartridge import (
    CURSORS,
    FLAGS,
    LABELS,
    OFFSETS,
    RAM,
    READERS,
    ROUTINES,
    SAVE,
    STOCK,
    SUBMENU_READER,
    TOWN,
    pack,
    spell,
    toy_world,
)

from ledgehop.core.maps import Direction
from ledgehop.games.gen3.profile import Site
from ledgehop.games.gen3.ram import FIRST_VARIABLE, WORK_RAM
from ledgehop.games.gen3.rom import ROM

WORLD, PROFILE, BATTLE, SCREEN, BOXES = 0x02020000, 0x02021000, 0x02022000, 0x02023000, 0x02024000
"""Where the pointers lead. Every screen's own data is at the same place."""
PLAYER_ID, SECRET_KEY = 0x1234ABCD, 0x5EC2E7
TASK_DATA = RAM.tasks + 8

_BUTTONS = ("a", "b", "select", "start", "right", "left", "up", "down")
_LIST_TASK = RAM.tasks + 0x28
_ROWS, _COLUMNS = {"up": -1, "down": 1}, {"left": -1, "right": 1}
_AMOUNTS = {"up": 1, "down": -1, "right": 10}
_CURSORS = {
    Site.ACTIONS: {RAM.action_cursors: {"up": -2, "down": 2, **_COLUMNS}},
    Site.MOVES: {RAM.move_cursors: {"up": -2, "down": 2, **_COLUMNS}},
    Site.TARGET: {RAM.target_cursor: {"left": 2}},
    Site.LIST: {_LIST_TASK + 0x20: _ROWS},
    Site.BAG: {RAM.bag_pocket: _COLUMNS, _LIST_TASK + 0x20: _ROWS},
    Site.PARTY: {RAM.party_menu + 9: _ROWS},
    Site.ENTRANTS: {RAM.party_menu + 9: _ROWS},
    Site.STARTERS: {TASK_DATA: _COLUMNS},
    Site.GRID: {RAM.menu + 2: {"up": -2, "down": 2, **_COLUMNS}},
    Site.SEND_OUT: {RAM.party_menu + 9: _ROWS},
    Site.FORGET_MOVE: {CURSORS.move_to_forget.offset: _ROWS},
    Site.MAIN_MENU: {TASK_DATA + 2: _ROWS},
    Site.PURCHASE: {TASK_DATA + 2: _AMOUNTS},
    Site.QUANTITY: {TASK_DATA + 16: _AMOUNTS},
    Site.STORAGE: {RAM.storage_cursor: {"up": -1, "down": 1}},
    Site.BOX_PICKER: {SCREEN + OFFSETS.picked_box: _COLUMNS},
    Site.FLY: {SCREEN: _COLUMNS, SCREEN + 2: _ROWS},
    Site.TEXT: {},
    Site.OVERWORLD: {},
}
"""For each screen, its cursors' addresses and how the buttons change them. Any other is a plain menu."""


def record(species=1, level=10, *, hp=30, moves=(1,), personality=0, owner=PLAYER_ID, held=0, ivs=0, flags=2, status=0):
    """A party's 100 bytes. Its first 80 are a box's."""
    moves = [*moves, 0, 0, 0][:4]
    plain = pack("2HIxB2x4H4B12x4xI4x", species, held, level**3, 99, *moves, *[7 * bool(m) for m in moves], ivs)
    head = pack("2I10sxB12x", personality, owner, spell("Pal"), flags)
    return sealed(head + bytes(48) + pack("IBx7H", status, level, hp, 30, 11, 12, 13, 14, 15), plain)


class Console:
    def __init__(self):
        self.memory = bytearray(len(WORK_RAM))
        self.answers = []
        """Each screen that was left, with its cursors if by A, and else with the button."""
        self.walls = set()
        self._held, self._site, self._to_come = (), Site.OVERWORLD, deque()
        for name, address in vars(RAM).items():
            if name.endswith("_pointer"):
                self.put("I", address, SCREEN)
        for pointer, to in zip(
            (RAM.world_pointer, RAM.profile_pointer, RAM.battle_pointer, RAM.boxes_pointer),
            (WORLD, PROFILE, BATTLE, BOXES),
            strict=True,
        ):
            self.put("I", pointer, to)
        self.put("I", PROFILE + SAVE.player_id, PLAYER_ID).put("I", PROFILE + SAVE.secret_key, SECRET_KEY)
        self.put("I", RAM.main + 0x24, 1000).place(TOWN, 3, 2).party(record()).show(Site.OVERWORLD)

    def byte(self, address):
        return self.read(address, 1)[0]

    def read(self, address, length):
        if address >= ROM:
            return toy_world().rom.read(address, length)
        assert address in WORK_RAM, hex(address)
        return bytes(self.memory[address - WORK_RAM.start : address - WORK_RAM.start + length])

    def run(self, frames, buttons):
        pressed, self._held = [button for button in buttons if button not in self._held], buttons
        self.put("H", RAM.main + 0x28, sum(1 << _BUTTONS.index(button) for button in buttons))
        if len(buttons) == 4:
            self.put("I", RAM.main + 0x24, 0).show(Site.TITLE)
        elif self._site is Site.OVERWORLD and not self._to_come:
            self._walk(buttons)
        else:
            for button in pressed:
                self.press(button)

    def press(self, button):
        cursors = _CURSORS.get(self._site, {RAM.menu + 2: _ROWS})
        for address, changes in cursors.items():
            self.put("B", address, self.byte(address) + changes.get(button, 0))
        if button in ("a", "b", "start"):
            if self._site is not Site.OVERWORLD:
                self.answers.append((self._site, *(map(self.byte, cursors) if button == "a" else [button])))
            self.show(*self._to_come or [Site.OVERWORLD])

    def _walk(self, buttons):
        for number, way in enumerate(Direction, 1):
            if way.button in buttons:
                self.put("B", RAM.figures + 0x18, number)
                if (cell := way.of(self._cell)) not in self.walls:
                    self.place(self._map, *cell)

    def write(self, address, data):
        self.memory[address - WORK_RAM.start : address - WORK_RAM.start + len(data)] = data
        return self

    def put(self, layout, address, *values):
        return self.write(address, pack(layout, *values))

    def place(self, number, x, y):
        self._map, self._cell = number, (x, y)
        self.put("2h", WORLD + SAVE.position, x, y).put("2h", RAM.figures + 0x10, x + 7, y + 7)
        return self.put("2B", WORLD + SAVE.map, *divmod(number, 256))

    def flag(self, *numbers):
        for number in numbers:
            at = WORLD + SAVE.flags + number // 8
            self.put("B", at, self.byte(at) | 1 << number % 8)
        return self

    def badges(self, *bits):
        return self.flag(*(FLAGS.badges + bit for bit in bits))

    def variable(self, number, value):
        return self.put("H", WORLD + SAVE.variables + 2 * (number - FIRST_VARIABLE), value)

    def party(self, *records):
        return self.write(RAM.party, b"".join(records).ljust(600, b"\0")).put("B", RAM.party_count, len(records))

    def box(self, number, place, row):
        return self.write(BOXES + 4 + 80 * (30 * number + place), row[:80])

    def pocket(self, name, *stacks):
        rows = (pack("2H", item, count ^ SECRET_KEY & 0xFFFF) for item, count in stacks)
        return self.write(WORLD + SAVE.pockets[name][0], b"".join(rows))

    def stored(self, *stacks):
        return self.write(WORLD + SAVE.stored_items, b"".join(pack("2H", *stack) for stack in stacks))

    def battle(self, kind=0):
        """Leaflet against Cindercub, waiting for an order."""
        self.put("B", RAM.main + 0x439, 2).put("I", RAM.battle_type, kind)
        return self.battler(0, 1).battler(1, 3).show(Site.ACTIONS)

    def battler(
        self, number, species, *, hp=30, moves=(1, 45), ability=1, held=0, attack_stage=0, status=0, volatile=0
    ):
        at, moves = RAM.battlers + 0x58 * number, [*moves, 0, 0, 0][:4]
        types = toy_world().rom.read(toy_world().profile.tables.species + 28 * species + 6, 2)
        stages = bytes([6 + attack_stage, *[6] * 6])
        self.put("6H4H", at, species, 20, 21, 22, 23, 24, *moves)
        self.put("Ix7sB2sx4sH2B2H", at + 20, 0, stages, ability, types, b"\5\5\5\5", hp, 10, 70, 30, held)
        return self.put("4I", at + 0x48, 0, status, volatile, PLAYER_ID)

    def say(self, words, read_up_to=None):
        message = spell(words)
        return self.write(RAM.field_text, message).put("I", RAM.printers, RAM.field_text + (read_up_to or len(message)))

    def show(self, site, *to_come):
        """This screen now, and each of the others once the one before it is left."""
        reader = SUBMENU_READER if site is self._site is Site.MENU else READERS[site]
        self._site, self._to_come = site, deque(to_come)
        in_battle = site in (Site.ACTIONS, Site.MOVES, Site.TARGET)
        callback = ROUTINES.battle if in_battle else ROUTINES.overworld if site is Site.OVERWORLD else 1
        self.put("I", RAM.main + 4, callback).put("B", RAM.script_status, 2)
        self.put("I", RAM.controllers_at_work, in_battle).put("I", RAM.battler_controllers, reader)
        self.put("2B", RAM.printers + 0x1B, site is Site.TEXT, 1)
        self.put("IB35x", RAM.tasks, reader, 1).put("IB3xI8xH", _LIST_TASK, ROUTINES.list, 1, LABELS, 2)
        for address in _CURSORS.get(site, [RAM.menu + 2]):
            self.put("H", address, site in (Site.PURCHASE, Site.QUANTITY, Site.TARGET))
        self.put("B", RAM.menu + 4, 3).put("B", RAM.party_menu + 11, site is Site.SEND_OUT)
        match site:
            case Site.START_MENU:
                self.put("H", TASK_DATA, 1).put("I", RAM.start_menu_step, ROUTINES.start_menu_input)
                self.put("4B", RAM.start_menu_entries, 3, 2, 0, 1)
            case Site.SHOP | Site.PURCHASE | Site.QUANTITY:
                self.put("I", RAM.shop_stock, STOCK).put("H", CURSORS.most_to_buy.offset, 50).put(
                    "H", TASK_DATA + 4, 40
                )
            case Site.MAIN_MENU:
                self.put("H", TASK_DATA, 1)
            case Site.FLY:
                self.put("I", SCREEN + 16, ROUTINES.map_cursor_at_rest)
        return self

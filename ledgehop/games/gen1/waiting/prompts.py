"""What the game waits for, as a `Prompt`."""

from ledgehop.core.dex import Item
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
from ledgehop.games.gen1.profile import Site
from ledgehop.games.gen1.ram import NAME_STRIDE
from ledgehop.games.gen1.readings.field import FieldReader
from ledgehop.games.gen1.readings.memory import Memory
from ledgehop.games.gen1.readings.party import PartyReader
from ledgehop.games.gen1.text import BOTTOM_LINE, BOX_SIDE, COLUMNS, TIMES, TOP_LINE, decode
from ledgehop.games.gen1.waiting.watcher import Watcher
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
_QUANTITY_LINE = 10 * COLUMNS
_ITEM_ROWS_WITH_PRICES, _ITEM_ROWS_WITH_QUANTITIES = 2, 3
_NAMING_A_POKEMON = 2
_MIMICKING = 1


class PromptReader:
    def __init__(self, memory: Memory, world: World, party: PartyReader, field: FieldReader, watcher: Watcher) -> None:
        self._byte, self._read, self._ram = memory.byte, memory.read, memory.ram
        self._world, self._party, self._field, self._watcher = world, party, field, watcher

    def wait(self) -> Prompt:
        site = self._watcher.next_site()
        if site is Site.OVERWORLD and not self._field.area().contains(
            (self._byte(self._ram.x), self._byte(self._ram.y))
        ):
            raise Stuck(f"the player is off the map, at {self._field.position()}")  # where a damaged save can lead
        return self._describe(site)

    def prompt(self) -> Prompt:
        return self._describe(self._watcher.current_site())

    def _describe(self, site: Site | None) -> Prompt:
        ram = self._ram
        if site is Site.TEXT or site is Site.PAGE:
            return Text(self.message())
        if site is None or site in _PLAIN:
            return _PLAIN[site]
        if site in (Site.ASK_LEARN, Site.FORGET_MOVE):
            return LearnMove(self._byte(ram.chosen_slot), self._world.by_id.any_move(self._byte(ram.move_to_learn)))
        if site is Site.EVOLUTION:
            return Evolving(self._evolving_slot())
        if site is Site.NAMING:
            return Naming(10 if self._byte(ram.naming_kind) >= _NAMING_A_POKEMON else 7)
        if site is Site.SHOP or (site is Site.LIST and self._byte(ram.list_kind) == _ITEM_ROWS_WITH_PRICES):
            return Shop(self.stock())
        if site is Site.MOVES and self._byte(ram.move_menu_kind) == _MIMICKING:
            return Choice(Topic.MIMIC, self.message(), ())
        if site is Site.QUANTITY:
            return Quantity(self._byte(ram.most_quantity))
        if site is Site.YES_NO and self._discards():
            return Choice(Topic.DISCARD, self.message(), self._options(site))
        return Choice(_TOPICS.get(site, Topic.MENU), self.message(), self._options(site))

    def _discards(self) -> bool:
        """By the question's caller; or by a quantity that was counted out of the bag, to be tossed or sold."""
        counted_out = TIMES in self._read(self._ram.tile_map + _QUANTITY_LINE, COLUMNS)
        from_the_bag = self._byte(self._ram.list_kind) == _ITEM_ROWS_WITH_QUANTITIES
        return (counted_out and from_the_bag) or not self._watcher.seen_addresses.isdisjoint(
            self._world.profile.discards
        )

    def _evolving_slot(self) -> int:
        if (pointer := self._world.profile.evolving_name_at) is None:
            return self._byte(self._ram.chosen_slot)
        return (int.from_bytes(self._read(pointer, 2), "little") - self._ram.party_nicknames) // NAME_STRIDE

    def list_address(self) -> int:
        """Of what the open list shows."""
        return int.from_bytes(self._read(self._ram.list_pointer, 2), "little")

    def stock(self) -> tuple[Item, ...]:
        return tuple(
            self._world.by_id.items[number]
            for number in self._read(self._ram.shop_stock + 1, self._byte(self._ram.shop_stock))
        )

    def message(self) -> str:
        ram = self._ram
        if self._byte(ram.tile_map + TOP_LINE) != BOX_SIDE:
            return ""
        return " ".join(
            decode(
                self._read(ram.tile_map + TOP_LINE, COLUMNS) + self._read(ram.tile_map + BOTTOM_LINE, COLUMNS)
            ).split()
        )

    def _options(self, site: Site) -> tuple[str, ...]:
        ram = self._ram
        if site is Site.LIST:
            at = self.list_address()
            kind = self._byte(ram.list_kind)
            stride = 2 if kind == _ITEM_ROWS_WITH_QUANTITIES else 1
            named = self._world.by_id.any_item if kind else self._world.by_id.any_species
            return tuple(named(number).name for number in self._read(at + 1, stride * self._byte(at))[::stride])
        if site is Site.PARTY:
            return tuple(pokemon.nickname for pokemon in self._party.party())
        if site in (Site.FLY, Site.OPTIONS, Site.MOVES):
            return ()
        x, y = self._byte(ram.menu_top_x) + 1, self._byte(ram.menu_top_y)
        count = self._byte(ram.menu_last_item) + (site is not Site.START_MENU)
        rows = (self._read(ram.tile_map + (y + 2 * row) * COLUMNS + x, max(COLUMNS - x, 0)) for row in range(count))
        return tuple(decode(row.partition(bytes([BOX_SIDE]))[0]).strip().partition("  ")[0] for row in rows)

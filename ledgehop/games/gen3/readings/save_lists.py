"""Whether the party, the bag, the PC's items and the boxes are sound."""

from ledgehop.core.state import SaveList
from ledgehop.games.gen3.readings.bag import FULL_STACK, BagReader
from ledgehop.games.gen3.readings.memory import Memory
from ledgehop.games.gen3.readings.party import PartyReader
from ledgehop.games.gen3.world import World
from ledgehop.games.guards import damage_to


class SaveLists:
    def __init__(self, memory: Memory, world: World, party: PartyReader, bag: BagReader) -> None:
        self._byte = memory.byte
        self._by_id, self._limits, self._ram = world.by_id, world.limits, world.profile.ram
        self._blocks = world.profile.save
        self._memory, self._party, self._bag = memory, party, bag

    def is_sound(self, which: SaveList) -> bool:
        """Lists of items have no count here, but the menus go wrong on an item in another's pocket."""
        if not self._memory.started():
            return True
        match which:
            case SaveList.PARTY:
                places = list(self._party.party_rows())
                return self._byte(self._ram.party_count) <= self._limits.party and places == list(range(len(places)))
            case SaveList.BAG:
                stacks = ((number, pocket) for pocket in self._blocks.pockets for number in self._bag.pocket(pocket))
                return all(self._by_id.any_item(number, pocket).pocket == pocket for number, pocket in stacks)
            case SaveList.STORED_ITEMS:
                return all(0 < count <= FULL_STACK for _, count in self._bag.stored_stacks())
            case SaveList.BOXES:
                return self._byte(self._memory.follow(self._ram.boxes_pointer)) < self._limits.boxes

    def damaged(self) -> tuple[SaveList, ...]:
        return tuple(which for which in SaveList if not self.is_sound(which))

    def require_sound(self, *lists: SaveList) -> None:
        for which in lists:
            if not self.is_sound(which):
                raise damage_to(which)

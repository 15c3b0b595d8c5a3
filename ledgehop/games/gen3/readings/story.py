"""How far the player has come."""

from collections.abc import Hashable

from ledgehop.core.errors import UnknownName
from ledgehop.core.names import Name
from ledgehop.games.gen3 import ram
from ledgehop.games.gen3.profile import FIRST_SCENE
from ledgehop.games.gen3.readings.bag import BagReader
from ledgehop.games.gen3.readings.memory import Memory
from ledgehop.games.gen3.readings.party import PartyReader
from ledgehop.games.gen3.text import decode
from ledgehop.games.gen3.world import World


class StoryReader:
    def __init__(self, memory: Memory, world: World, party: PartyReader, bag: BagReader) -> None:
        self._word, self._read = memory.word, memory.read
        self._by_id, self._profile, self._blocks = world.by_id, world.profile, world.profile.save
        self._flags = world.profile.flags
        self._memory, self._party, self._bag = memory, party, bag

    def character_names(self) -> tuple[str, ...]:
        rivals = [] if self._blocks.rival_name is None else [self._memory.in_world(self._blocks.rival_name)]
        return tuple(decode(self._read(at, 8)) for at in (self._memory.in_profile(0), *rivals))

    def badges(self) -> tuple[str, ...]:
        bits = self._memory.badge_bits() if self._memory.started() else 0
        return tuple([badge.name for bit, badge in enumerate(self._profile.badges) if bits >> bit & 1])

    def event(self, event: Name) -> bool:
        number = event if isinstance(event, int) else self._by_id.dex.events[event]
        if 0 <= number < 8 * self._blocks.flag_bytes:
            return self._memory.started() and self._memory.flag(number)
        if 0 <= number - FIRST_SCENE < ram.VARIABLE_COUNT << 8:
            return self._memory.started() and self._memory.variable(number >> 8) >= number & 0xFF
        raise UnknownName(f"there is no event {number}")

    def champion(self) -> bool:
        return self.event(self._flags.champion)

    def league_wins(self) -> int:
        counted = self._word(self._memory.in_world(self._blocks.hall_of_fame_entries)) ^ self._memory.secret_key()
        return max(counted, self.champion())  # the flag is set a little before the count

    def milestone(self) -> Hashable:
        flags = self._read(self._memory.in_world(self._blocks.flags), self._blocks.flag_bytes)
        lasting_flags = flags[(ram.LAST_LOCAL_FLAG + 1) // 8 :]
        first_scene = self._memory.in_world(self._blocks.variables) + 2 * self._flags.scenes.start
        scenes = self._read(first_scene, 2 * len(self._flags.scenes))
        return (
            lasting_flags,
            scenes,
            tuple(self._bag.bag().items()),
            self._bag.coins(),
            tuple([member.exp for member in self._party.party()]),
        )

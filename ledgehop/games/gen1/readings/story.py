"""How far the player has come."""

from collections.abc import Hashable

from ledgehop.core.errors import UnknownName
from ledgehop.core.names import Name
from ledgehop.games.gen1.ram import EVENT_BYTES, NAME_STRIDE
from ledgehop.games.gen1.readings.memory import Memory
from ledgehop.games.gen1.readings.party import PartyReader
from ledgehop.games.gen1.readings.save_lists import SaveLists
from ledgehop.games.gen1.text import decode_string
from ledgehop.games.gen1.world import World


class StoryReader:
    def __init__(self, memory: Memory, world: World, save_lists: SaveLists, party: PartyReader) -> None:
        self._byte, self._read, self._ram = memory.byte, memory.read, memory.ram
        self._memory, self._world, self._lists, self._party = memory, world, save_lists, party

    def character_names(self) -> tuple[str, ...]:
        ram, profile = self._ram, self._world.profile
        places = (ram.player_name, ram.rival_name) if profile.starters_at or profile.rival_plans else (ram.player_name,)
        return tuple(decode_string(self._read(at, NAME_STRIDE)) for at in places)

    def badges(self) -> tuple[str, ...]:
        bits = self._byte(self._ram.badges)
        return tuple([badge.name for bit, badge in enumerate(self._world.profile.badges) if bits >> bit & 1])

    def event(self, event: Name) -> bool:
        number = event if isinstance(event, int) else self._world.by_id.dex.events[event]
        if not -8 * 768 <= number < 8 * EVENT_BYTES:  # a few story flags lie below the events
            raise UnknownName(f"there is no event {number}")
        return self._memory.bit(self._ram.events, number)

    def champion(self) -> bool:
        return self.league_wins() > 0

    def league_wins(self) -> int:
        return self._byte(self._ram.hall_of_fame_teams)

    def milestone(self) -> Hashable:
        story = self._read(self._ram.events, EVENT_BYTES) + self._read(self._ram.hidden_actors, 32)
        coins = self._read(self._ram.coins, 2)
        return story, self._lists.bag_rows(), coins, tuple([pokemon.exp for pokemon in self._party.party()])

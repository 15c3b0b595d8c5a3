"""The part of an observation that comes from memory: numbers from 0 to 1, in named slices."""

from functools import lru_cache
from math import log1p, log2
from typing import get_args

import numpy as np

from ledgehop.core.battle import BattleKind, BattleState
from ledgehop.core.game import Readings
from ledgehop.core.maps import Direction, Place
from ledgehop.core.prompts import Prompt
from ledgehop.core.state import KnownMove
from ledgehop.rl.legend import Legend, Vector, layout_of
from ledgehop.rl.snapshot import Snapshot, Story, event_names
from ledgehop.tools.knowledge import Knowledge

_Moves = tuple[KnownMove, ...]
_Types = tuple[str, ...]

_PROMPTS = {kind: index for index, kind in enumerate(get_args(Prompt))}
_FACINGS = {direction: index for index, direction in enumerate(Direction)}
_BITS = np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1)
_MOST_STUCK, _MOST_MONEY = 64, 999_999


class VectorReader:
    def __init__(self, game: Readings) -> None:
        self._game, self._knowledge, dex = game, Knowledge.of(game), game.dex
        self._maps = {area.name: index for index, area in enumerate(game.atlas.areas)}
        self._species = {species: index for index, species in enumerate(dex.species)}
        self._items = {item: index for index, item in enumerate(dex.items)}
        self._events = {event: index for index, event in enumerate(dex.events)}
        self._badges = {badge: index for index, badge in enumerate(dex.badges)}
        sizes = {
            "position": 2 + 2 * _BITS.shape[1],
            "facing": len(_FACINGS),
            "prompt": len(_PROMPTS),
            "hp": game.limits.party,
            "battle": 5,
            "stuck": 1,
            "levels": game.limits.party,
            "lead_level": game.limits.level,
            "type_advantage": 2 + game.limits.moves,
            "enemy_evolves": 1,
            "badges": len(dex.badges),
            "money": 1,
            "map": len(self._maps),
            "lives_here": len(self._species),
            "events": len(dex.events),
            "pokedex": len(self._species),
            "bag": len(dex.items),
        }
        self.layout = layout_of(sizes)
        """What changes from step to step comes first, up to `stuck`."""
        self._vector = np.zeros(sum(sizes.values()), np.float32)
        self._parts = {name: self._vector[where] for name, where in self.layout.items()}
        self._advantages = lru_cache(maxsize=1)(self._weigh_types)  # a turn lasts many steps
        self._map: str | None = None
        self._story: Story | None = None

    def __len__(self) -> int:
        return len(self._vector)

    def legend(self) -> Legend:
        species, events = [each.name for each in self._species], event_names(self._game.dex)
        names = {
            "badges": list(self._badges),
            "map": list(self._maps),
            "lives_here": species,
            "events": [events.get(event, str(event)) for event in self._events],
            "pokedex": species,
            "bag": [item.name for item in self._items],
        }
        numbers = {part: [str(at) for at in range(len(values))] for part, values in self._parts.items()}
        return Legend(parts=numbers | names)

    def read(self, snapshot: Snapshot, stuck: int) -> Vector:
        parts, limits = self._parts, self._game.limits
        self._vector[: self.layout["map"].start] = 0
        self._write_place(snapshot.place)
        parts["facing"][_FACINGS[snapshot.facing]] = 1
        parts["prompt"][_PROMPTS[type(snapshot.prompt)]] = 1
        for slot, pokemon in enumerate(snapshot.party):
            parts["hp"][slot], parts["levels"][slot] = min(pokemon.health, 1), min(pokemon.level / limits.level, 1)
        if snapshot.party:  # a one for each level, since a network hardly tells 0.07 from 0.08
            parts["lead_level"][: snapshot.party[0].level] = 1
        if snapshot.battle is not None:
            self._write_battle(snapshot.battle)
        parts["stuck"][0] = min(stuck / _MOST_STUCK, 1)
        for badge in snapshot.badges:
            parts["badges"][self._badges[badge]] = 1
        parts["money"][0] = min(log1p(snapshot.money) / log1p(_MOST_MONEY), 1)
        if snapshot.story is not self._story:
            self._write_story(snapshot.story)
        return self._vector.copy()

    def _write_place(self, place: Place | None) -> None:
        if place is not None:
            area, position = self._game.atlas.areas[place.map], self._parts["position"]
            position[:2] = min(max(place.x / area.width, 0), 1), min(max(place.y / area.height, 0), 1)
            position[2:10], position[10:] = _BITS[place.x % 256], _BITS[place.y % 256]
        if (name := None if place is None else place.map) != self._map:
            self._map = name
            self._set_only("map", [] if name is None else [self._maps[name]])
            residents = [] if name is None else self._knowledge.residents(name)
            self._set_only("lives_here", [self._species[species] for species in residents])

    def _write_battle(self, battle: BattleState) -> None:
        me, foe = battle.me, battle.foe
        health = [min(each.hp / max(each.max_hp, 1), 1) for each in (me, foe)]
        level = min(foe.level / self._game.limits.level, 1)
        self._parts["battle"][:] = 1, battle.kind is BattleKind.TRAINER, *health, level
        advantages = self._advantages(me.moves, me.types, foe.moves, foe.types)
        self._parts["type_advantage"][: len(advantages)] = advantages
        self._parts["enemy_evolves"][0] = bool(foe.species.evolutions)

    def _weigh_types(self, moves: _Moves, types: _Types, foe_moves: _Moves, foe_types: _Types) -> list[float]:
        mine = [self._knowledge.advantage([move], foe_types) if pp else 0.0 for move, pp in moves]
        theirs = self._knowledge.advantage([move for move, _ in foe_moves], types)
        return [scaled_advantage(each) for each in (max(mine, default=0), theirs, *mine)]

    def _write_story(self, story: Story) -> None:
        self._story = story
        self._set_only("events", [self._events[event] for event in story.events])
        self._set_only("pokedex", [self._species[species] for species in story.owned])
        bag = self._parts["bag"]
        bag[:] = 0
        for item, quantity in story.bag.items():
            if item in self._items:
                bag[self._items[item]] = min(log1p(quantity) / log1p(self._game.limits.stack), 1)

    def _set_only(self, part: str, indexes: list[int]) -> None:
        self._parts[part][:] = 0
        self._parts[part][indexes] = 1


def scaled_advantage(multiplier: float) -> float:
    """No effect is 0, a quarter 0.2, plain damage 0.6, and fourfold 1."""
    return min(max((log2(multiplier) + 3) / 5, 0), 1) if multiplier else 0

"""The battle under way, and the teams of trainers."""

from collections.abc import Iterator

from ledgehop.core.battle import BattleKind, BattleState, Fighter, Temper, Weather
from ledgehop.core.dex import Item, Move, Stat, Stats
from ledgehop.core.maps import Thing
from ledgehop.core.state import Pokemon, SaveList, Traits
from ledgehop.games.gen3 import pokemon, ram
from ledgehop.games.gen3.items import CHOICE_BAND
from ledgehop.games.gen3.moves import STAGED_STATS, TYPES
from ledgehop.games.gen3.profile import Override, Site
from ledgehop.games.gen3.readings.bag import BagReader
from ledgehop.games.gen3.readings.memory import Memory
from ledgehop.games.gen3.readings.party import PartyReader
from ledgehop.games.gen3.readings.save_lists import SaveLists
from ledgehop.games.gen3.readings.sites import FOES, MY_BATTLERS, SiteReader
from ledgehop.games.gen3.trainers import items_at_hand, with_items
from ledgehop.games.gen3.world import World
from ledgehop.games.stand_ins import GLITCH_TYPE, without_glitch_moves

_DOUBLE, _TRAINER, _SAFARI = 1, 1 << 3, 1 << 7
_BATTLER_BYTES, _LIMIT_BYTES, _PERISH_COUNT, _TRUANT_TURN = 0x58, 0x1C, 0xF, 0x18
_CONFUSED, _BIDING, _FOCUSED, _RECHARGING, _TORMENTED = 0x7, 0x300, 1 << 20, 1 << 22, 1 << 31
_TRAPPED, _RAMPAGING = 0xE000 | 1 << 26, 1 << 12
_SEEDED, _LOCKED_ON, _SUNG_TO, _ROOTED, _VANISHED = 0x4, 0x18, 0x20, 1 << 10, 0xC0 | 1 << 18
_WEATHERS = ((0x07, Weather.RAIN), (0x18, Weather.SANDSTORM), (0x60, Weather.SUN), (0x80, Weather.HAIL))
_SCREENS = ((1, Stat.DEFENSE), (2, Stat.SPECIAL))
_SIDE_TIMER_BYTES, _MIST_TIMER = 12, 4
_HISTORY_POINTER, _USES_ITEM = 0x18, 1
_NEUTRAL_STAGE = 6


def _traps(foe: Fighter, me: Fighter) -> bool:
    ability = foe.traits.ability
    grounded = "Flying" not in me.types and me.traits.ability != "Levitate"
    return (
        ability == "Shadow Tag"
        or (ability == "Arena Trap" and grounded)
        or (ability == "Magnet Pull" and "Steel" in me.types)
    )


class BattleReader:
    def __init__(
        self, memory: Memory, world: World, party: PartyReader, bag: BagReader, save_lists: SaveLists, sites: SiteReader
    ) -> None:
        self._byte, self._half, self._word = memory.byte, memory.half, memory.word
        self._unpack = memory.unpack
        self._world, self._by_id, self._limits = world, world.by_id, world.limits
        self._profile, self._ram, self._offsets = world.profile, world.profile.ram, world.profile.offsets
        self._flags, self._ids = world.profile.flags, world.profile.ids
        self._memory, self._party, self._bag = memory, party, bag
        self._lists, self._sites = save_lists, sites

    def team(self, trainer: Thing) -> tuple[Pokemon, ...]:
        if trainer.trainer is None:
            return ()
        override = self._profile.script(trainer.place.map).overrides.get(trainer.actor or 0, Override())
        number = trainer.trainer[1]
        if override.rematch is not None and self._memory.flag(self._profile.events[override.rematch[0]]):
            number = override.rematch[1]
        later = override.by_starter[self._memory.variable(self._flags.starter) % 3] if override.by_starter else 0
        return self._world.trainers.team(number + later)

    def battle(self) -> BattleState | None:
        if not self._memory.in_battle() or self._word(self._ram.battle_pointer) not in ram.WORK_RAM:
            return None
        if not (party := self._party.party()):
            return None
        kind, battler = self.battle_kind(), self._battler_in_turn()
        places = self._unpack("4H", self._ram.battler_slots)
        standing = self.standing(FOES)
        foe, *others = (self._fighter(each) for each in standing)
        me = self._world.rules.enter(party[0]) if kind is BattleKind.SAFARI else self._fighter(battler)
        if me is None or foe is None:
            return None
        slot = min(places[battler], len(party) - 1)
        me = me._replace(
            badged=self._party.badged_stats(),
            obedient=party[slot].obedient,
            cornered=me.cornered or any(each is not None and _traps(each, me) for each in (foe, *others)),
        )
        rows = self._party.party_rows(foes=True) if kind is BattleKind.TRAINER else {}
        fighting = [places[at] for at in standing]
        waiting = (self._party.decoded_pokemon(row) for place, row in rows.items() if place not in fighting)
        items = self._trainer_items() if kind is BattleKind.TRAINER else []
        to_come = with_items([member for member in waiting if member.hp], items)
        at_hand = items_at_hand(items, len(standing) + len(to_come))
        if kind is BattleKind.TRAINER:
            foe = foe._replace(traits=foe.traits._replace(trainer_items=at_hand))
        else:
            foe = foe._replace(turn=self._byte(self._ram.battle_turns), caught_before=self._party.owns(foe.species))
        if kind is BattleKind.SAFARI:
            angry, eating, catch_rate = self._unpack("2BxB", self._in_battle_data(self._offsets.safari_temper))
            foe = foe._replace(temper=Temper(catch_rate, eating, angry))
        trainer_class = self._world.trainers.trainer_class(self._half(self._ram.opponent))
        return BattleState(
            kind,
            self._world.rules,
            without_glitch_moves(self._world.rules.with_stats(me)),
            slot,
            party,
            (foe, *filter(None, others)),
            to_come,
            self._bag.bag() if self._lists.is_sound(SaveList.BAG) else {},
            trainer_class=trainer_class if kind is BattleKind.TRAINER else None,
            escape_attempts=self._byte(self._in_battle_data(self._offsets.escape_attempts)),
            can_catch=kind in (BattleKind.WILD, BattleKind.SAFARI) and self._has_room(),
            allies=self._allies(battler),
            ally_slots=frozenset(self._ally_slots(battler ^ 2)),
            shiny=self._is_shiny(standing[0]),
            wild=None if kind is BattleKind.TRAINER else self._wild(),
        )

    def _trainer_items(self) -> list[Item | None]:
        """A place for each item that the trainer brought, with None for one that has been used."""
        resources = self._word(self._ram.battle_resources_pointer)
        if resources not in ram.WORK_RAM or (history := self._word(resources + _HISTORY_POINTER)) not in ram.WORK_RAM:
            return []
        *numbers, count = self._unpack("4HB", history + self._offsets.trainer_items)
        numbers = numbers[:count]
        # The game strikes an item off as soon as the trainer has chosen it, which is before the player has.
        if self._byte(self._ram.chosen_actions + FOES[0]) == _USES_ITEM and 0 in numbers:
            numbers[numbers.index(0)] = self._byte(self._in_battle_data(self._offsets.foes_item))
        return [self._by_id.items.get(number) for number in numbers]

    def _in_battle_data(self, offset: int) -> int:
        return self._memory.follow(self._ram.battle_pointer) + offset

    def _battler_at(self, battler: int) -> int:
        return self._ram.battlers + _BATTLER_BYTES * battler

    def battle_kind(self) -> BattleKind:
        kind = self._word(self._ram.battle_type)
        if kind & self._ids.no_escape:
            return BattleKind.GUARDIAN
        if kind & self._ids.ghost_battle:
            return BattleKind.GUARDIAN if kind & self._ids.unveiled_ghost else BattleKind.GHOST
        return BattleKind.TRAINER if kind & _TRAINER else BattleKind.SAFARI if kind & _SAFARI else BattleKind.WILD

    def _battler_in_turn(self) -> int:
        """Which of the player's Pokémon the game is asking about."""
        site, at, _ = self._sites.look()
        if site in (Site.ACTIONS, Site.MOVES, Site.TARGET):
            return at
        return self._byte(self._ram.battler_in_menu) & 2 if site is Site.SEND_OUT else self.standing(MY_BATTLERS)[0]

    def standing(self, battlers: tuple[int, int]) -> list[int]:
        """Those of a side that can fight, or else its first."""
        if not self._word(self._ram.battle_type) & _DOUBLE:
            return [battlers[0]]
        absent = self._byte(self._ram.absent_battlers)
        there = [each for each in battlers if not absent >> each & 1]
        return [each for each in there if self._half(self._battler_at(each) + 0x28)] or [battlers[0]]

    def _allies(self, battler: int) -> tuple[Fighter, ...]:
        beside = (self._fighter(each) for each in self.standing(MY_BATTLERS) if each != battler)
        badged = self._party.badged_stats()
        return tuple([self._world.rules.with_stats(ally._replace(badged=badged)) for ally in beside if ally])

    def _ally_slots(self, partner: int) -> Iterator[int]:
        if self._word(self._ram.battle_type) & _DOUBLE:
            yield self._half(self._ram.battler_slots + 2 * partner)
            if (incoming := self._byte(self._in_battle_data(self._offsets.incoming) + partner)) < self._limits.party:
                yield incoming

    def _has_room(self) -> bool:
        if not self._lists.is_sound(SaveList.PARTY):
            return False
        if len(self._party.party_rows()) < self._limits.party:
            return True
        rows = (row for number in range(self._limits.boxes) for row in self._party.box_rows(number))
        return self._lists.is_sound(SaveList.BOXES) and any(not row[pokemon.FLAGS] & pokemon.EXISTS for row in rows)

    def _is_shiny(self, battler: int) -> bool:
        return pokemon.is_shiny(*self._unpack("I8xI", self._battler_at(battler) + 0x48))

    def _wild(self) -> Pokemon | None:
        row = self._party.party_rows(foes=True).get(0)
        return None if row is None else self._party.decoded_pokemon(row)

    def _weather(self) -> Weather:
        bits = self._half(self._ram.weather)
        weather = next((weather for mask, weather in _WEATHERS if bits & mask), None)
        if weather is None:
            return Weather.CLEAR
        battlers = (*self.standing(MY_BATTLERS), *self.standing(FOES))
        abilities = {self._by_id.abilities.get(self._byte(self._battler_at(at) + 0x20)) for at in battlers}
        return weather if abilities.isdisjoint(("Cloud Nine", "Air Lock")) else Weather.CLEAR

    def _fighter(self, battler: int) -> Fighter | None:
        at, by_id = self._battler_at(battler), self._by_id
        index, *stats = self._unpack("6H", at)
        ivs, stages, ability, *types, pps, hp, level, friendship, max_hp, held = self._unpack("Ix7s3Bx4sH2B2H", at + 20)
        personality, ailments, volatile = self._unpack("3I", at + 0x48)
        species = by_id.any_species(index)
        if not max_hp or not (species.playable or self._is_fielded(battler, personality)):
            return None
        state, against = (self._word(self._ram.battler_states + 4 * each) for each in (battler, battler ^ 1))
        by_stat, raw = dict(zip(STAGED_STATS, stages, strict=True)), Stats(max_hp, *[stat or 1 for stat in stats])
        screens = self._half(self._ram.side_states + 2 * (battler & 1))
        nature = pokemon.NATURES[personality % len(pokemon.NATURES)]
        fighter = Fighter(
            species,
            level,
            hp,
            raw,
            raw,
            tuple(dict.fromkeys(TYPES[number] if number < len(TYPES) else GLITCH_TYPE for number in types)),
            pokemon.known_moves(by_id, self._unpack("4H", at + 12), pps),
            pokemon.status(ailments),
            tuple([max(-6, min(6, by_stat[stat] - _NEUTRAL_STAGE)) for stat in Stat]),
            screened=frozenset([stat for bit, stat in _SCREENS if screens & bit]),
            disabled=by_id.moves.get(self._half(self._ram.battler_limits + _LIMIT_BYTES * battler + 4)),
            confused=bool(volatile & _CONFUSED),
            seeded=bool(state & _SEEDED),
            sure_hit=bool(against & _LOCKED_ON),
            focused=bool(volatile & _FOCUSED),
            biding=bool(volatile & _BIDING),
            bided=self._word(self._ram.bided + 4 * battler) if volatile & _BIDING else 0,
            recharging=bool(volatile & _RECHARGING) or self._is_loafing(battler, ability),
            perishing=bool(state & _SUNG_TO) and not self._limit(battler, _PERISH_COUNT) & 0xF,
            vanished=bool(state & _VANISHED),
            traits=Traits(
                by_id.abilities.get(ability, ""),
                nature,
                by_id.items.get(held),
                friendship,
            ),
            ivs=pokemon.ivs(ivs),
            weather=self._weather(),
            paired=len(self.standing(FOES if battler & 1 else MY_BATTLERS)) > 1,
            cornered=bool(volatile & _TRAPPED or state & _ROOTED),
            misted=bool(self._byte(self._ram.side_timers + _SIDE_TIMER_BYTES * (battler & 1) + _MIST_TIMER)),
            hostile=battler in FOES,
        )
        barred = frozenset(self._barred(battler, fighter, volatile))
        return self._world.rules.with_stats(fighter._replace(barred=barred))

    def _limit(self, battler: int, offset: int) -> int:
        return self._byte(self._ram.battler_limits + _LIMIT_BYTES * battler + offset)

    def _is_loafing(self, battler: int, ability: int) -> bool:
        return bool(self._limit(battler, _TRUANT_TURN) & 1) and self._by_id.abilities.get(ability) == "Truant"

    def _is_fielded(self, battler: int, personality: int) -> bool:
        """What lies in a battler's place before a Pokémon is sent out looks like a glitch."""
        rows = self._party.party_rows(foes=battler in FOES).values()
        return any(self._party.decoded_pokemon(row).identity == personality for row in rows)

    def _barred(self, battler: int, fighter: Fighter, volatile: int) -> Iterator[Move]:
        encore, taunt = self._unpack("H11xB", self._ram.battler_limits + _LIMIT_BYTES * battler + 6)
        banded = self._world.rules.held_effect(fighter).effect == CHOICE_BAND
        chosen = self._half(self._in_battle_data(self._offsets.choice_locks) + 2 * battler) if banded else 0
        last, tormented = self._half(self._ram.last_moves + 2 * battler), volatile & _TORMENTED
        only = self._by_id.moves.get(last if volatile & _RAMPAGING else encore or chosen)
        for move, _ in fighter.moves:
            if only not in (None, move) or (taunt & 0xF and not move.power) or (tormented and move.id == last):
                yield move

"""The battle under way, and the teams of trainers."""

from ledgehop.core.battle import BattleKind, BattleState, Fighter, Temper
from ledgehop.core.dex import Stat
from ledgehop.core.maps import Thing
from ledgehop.core.state import Pokemon, SaveList
from ledgehop.games.gen1.lists import LIMITS
from ledgehop.games.gen1.pokemon import known_moves, stats_at, status
from ledgehop.games.gen1.ram import PARTY_STRIDE
from ledgehop.games.gen1.readings.bag import BagReader
from ledgehop.games.gen1.readings.field import FieldReader
from ledgehop.games.gen1.readings.memory import Memory
from ledgehop.games.gen1.readings.party import PartyReader
from ledgehop.games.gen1.readings.save_lists import SaveLists
from ledgehop.games.gen1.stats import decode_ivs, is_shiny
from ledgehop.games.gen1.world import World
from ledgehop.games.stand_ins import without_glitch_moves

_WILD, _TRAINER = 1, 2
_SAFARI = 2
_TRANSFORMED = 0x08


class BattleReader:
    def __init__(
        self,
        memory: Memory,
        world: World,
        save_lists: SaveLists,
        party: PartyReader,
        bag: BagReader,
        field: FieldReader,
    ) -> None:
        self._byte, self._read, self._ram = memory.byte, memory.read, memory.ram
        self._world, self._lists, self._party, self._bag = world, save_lists, party, bag
        self._field = field

    def team(self, trainer: Thing) -> tuple[Pokemon, ...]:
        if trainer.trainer is None:
            return ()
        trainer_class, party = trainer.trainer
        script = self._world.profile.script(trainer.place.map).figures.get(trainer.actor or 0)
        if script is not None and script.rival_parties is not None:
            profile = self._world.profile
            starters = profile.rival_plans or bytes(self._world.rom[at] for at in profile.starters_at)
            party += max(starters.find(self._byte(self._ram.rival_starter)), 0)
        return self._world.team(trainer_class, party, trainer.badge)

    def in_battle(self) -> bool:
        return self._byte(self._ram.in_battle) in (_WILD, _TRAINER)

    def moves_known(self) -> int:
        """By the player's Pokémon that is out."""
        return len(self._read(self._ram.me + 8, LIMITS.moves).partition(b"\0")[0])

    def battle(self) -> BattleState | None:
        ram = self._ram
        if not self.in_battle():
            return None
        mode = self._byte(ram.in_battle)
        kind, party = self.kind(mode), self._party.party()
        foe = self._fighter(ram.foe, ram.foe_raw_stats, ram.foe_stages, ram.foe_battle_flags, ram.foe_disabled)
        me = self._fighter(ram.me, ram.my_raw_stats, ram.my_stages, ram.my_battle_flags, ram.my_disabled)
        if not party:
            return None
        slot, foe_slot = min(self._byte(ram.active_slot), len(party) - 1), self._byte(ram.foe_slot)
        if kind is BattleKind.SAFARI:  # nobody is sent out
            me = self._world.rules.enter(party[0])
            angry, eating = self._read(ram.safari_moods, 2)
            foe = foe._replace(temper=Temper(self._byte(ram.foe_catch_rate), eating, angry))
        elif not me.species.playable and (me.species is not party[slot].species or not self._byte(ram.me + 14)):
            return None  # what lies there before a Pokémon is sent out looks like a glitch
        if not foe.species.playable and not 0 < self._byte(ram.foe) == self._byte(ram.foe_species):
            return None
        if mode == _WILD and self._byte(ram.foe_battle_flags + 2) & _TRANSFORMED:  # a ball goes by what it was
            foe = foe._replace(species=self._world.by_id.any_species(self._byte(ram.foe_species)))
        wild = self._wild(foe) if mode == _WILD else None
        foe_count = min(self._byte(ram.foe_party_count), LIMITS.party) if mode == _TRAINER else 0
        foes = self._party.decode_team(self._read(ram.foe_party, foe_count * PARTY_STRIDE))
        return BattleState(
            kind,
            self._world.rules,
            without_glitch_moves(me._replace(badged=self._party.badged(), obedient=party[slot].obedient)),
            slot,
            party,
            (foe._replace(bided=self._bided(me, foe)) if foe.biding else foe,),
            tuple([pokemon for at, pokemon in enumerate(foes) if pokemon.hp and at != foe_slot]),
            self._bag.bag() if self._lists.is_sound(SaveList.BAG) else {},
            trainer_class=self._byte(ram.trainer_class) if mode == _TRAINER else None,
            escape_attempts=self._byte(ram.escape_attempts),
            can_catch=kind in (BattleKind.WILD, BattleKind.SAFARI) and self._has_room(),
            shiny=wild is not None and wild.shiny,
            wild=wild,
        )

    def _bided(self, me: Fighter, foe: Fighter) -> int:
        """A faster foe has yet to add the hit that came after its turn."""
        ram = self._ram
        pending = ram.last_damage if foe.stats.speed > me.stats.speed else None
        return sum(int.from_bytes(self._read(at, 2), "big") for at in (ram.foe_bided, pending) if at is not None)

    def _wild(self, foe: Fighter) -> Pokemon:
        ram = self._ram
        kept_apart = ram.foe_own_ivs if self._byte(ram.foe_battle_flags + 2) & _TRANSFORMED else None
        packed = self._read(kept_apart or ram.foe + 12, 2)
        return Pokemon(
            foe.species,
            foe.level,
            foe.hp,
            foe.raw,
            foe.moves,
            foe.status,
            identity=int.from_bytes(self._read(ram.player_id, 2) + packed, "big"),
            ivs=decode_ivs(packed),
            shiny=is_shiny(packed),
        )

    def _has_room(self) -> bool:
        if not self._lists.is_sound(SaveList.PARTY):
            return False
        if self._byte(self._ram.party_count) < LIMITS.party:
            return True
        return self._byte(self._ram.box_count) < LIMITS.box and self._lists.is_sound(SaveList.BOXES)

    def kind(self, mode: int) -> BattleKind:
        if mode == _TRAINER:
            return BattleKind.TRAINER
        if self._byte(self._ram.battle_type) == _SAFARI:
            return BattleKind.SAFARI
        here = self._field.position()
        script = self._world.profile.script(here.map)
        if (
            script.haunted_without is not None
            and self._world.by_id.dex.items[script.haunted_without] not in self._bag.bag()
        ):
            return BattleKind.GHOST
        scripted = self._byte(self._ram.next_opponent) != 0
        return BattleKind.GUARDIAN if scripted and here.cell == script.guardian_at else BattleKind.WILD

    def _fighter(self, at: int, raw_at: int, stages_at: int, flags_at: int, disabled_at: int) -> Fighter:
        row = self._read(at, 29)
        first, second, third = self._read(flags_at, 3)
        moves, stats = known_moves(self._world.by_id, row[8:12], row[25:29]), stats_at(row, 15)
        disabled = self._byte(disabled_at) >> 4
        return Fighter(
            self._world.by_id.any_species(row[0]),
            level=row[14],
            hp=row[1] << 8 | row[2],
            stats=stats,
            raw=stats_at(self._read(raw_at, 10), 0)._replace(hp=stats.hp),
            types=self._world.by_id.types(row[5], row[6]),
            moves=moves,
            status=status(row[4]),
            stages=tuple([max(-6, min(6, stage - 7)) for stage in self._read(stages_at, 6)]),
            screened=frozenset([stat for bit, stat in ((2, Stat.SPECIAL), (4, Stat.DEFENSE)) if third & bit]),
            disabled=moves[disabled - 1].move if 0 < disabled <= len(moves) else None,
            biding=bool(first & 0x01),
            trapping=bool(first & 0x20),
            vanished=bool(first & 0x40),
            confused=bool(first & 0x80),
            sure_hit=bool(second & 0x01),
            focused=bool(second & 0x04),
            recharging=bool(second & 0x20),
            seeded=bool(second & 0x80),
            ivs=decode_ivs(row[12:14]),
            hostile=at == self._ram.foe,
        )

"""Replays a log under the judges' eyes, and gathers what they found."""

import time
from collections.abc import Iterable, Iterator
from pathlib import Path

from replay import GameBoy, GameBoyAdvance, Hold, Refused, game_time, power_on, read_log

from auditor.chronicle import STRIDE, Chronicle, Event, Kind
from auditor.firered import EDITIONS, FireRed
from auditor.gen1 import Gen1
from auditor.gen1_addresses import ADDRESSES
from auditor.judges import JUDGES, moment
from auditor.looks import Look, Pokemon


class Audit:
    def __init__(self, rules: Iterable[str]) -> None:
        self.chronicle = Chronicle()
        self.judges = {rule: JUDGES[rule]() for rule in rules}
        self.breaches: dict[str, list[dict[str, object]]] = {rule: [] for rule in self.judges}
        self.frames: dict[Kind, list[int]] = {
            kind: [] for kind in (Kind.BADGE, Kind.HALL_OF_FAME, Kind.SOFT_RESET, Kind.BLACKOUT)
        }
        self.wild_battles = 0
        self.latest: Look | None = None
        """The last that was believed, though the game may have restarted since."""

    def see(self, frame: int, look: Look | None) -> None:
        for event in self.chronicle.see(frame, look):
            self._hear(event)
        self.latest = self.chronicle.believed or self.latest

    def end(self, frame: int, look: Look | None) -> None:
        """A run may stop on the very frame of a breach, so the last look is believed alone."""
        self.see(frame, look)
        self.see(frame + STRIDE, look)
        if self.latest:
            self._hear(Event(Kind.END, frame, self.latest))

    def _hear(self, event: Event) -> None:
        if event.kind is Kind.BADGE:
            self.frames[Kind.BADGE] += [event.frame] * (event.look.badges - len(self.frames[Kind.BADGE]))
        elif event.kind in self.frames:
            self.frames[event.kind].append(event.frame)
        self.wild_battles += event.kind is Kind.BATTLE and event.look.battle.kind == "wild"
        for rule, judge in self.judges.items():
            self.breaches[rule] += (moment(event.frame) | {"cause": cause} for cause in judge.hear(event))

    def report(self) -> dict[str, object]:
        badges, hall_of_fame = self.frames[Kind.BADGE], next(iter(self.frames[Kind.HALL_OF_FAME]), None)
        return {
            "badge_frames": badges,
            "badge_times": list(map(game_time, badges)),
            "hall_of_fame_frame": hall_of_fame,
            "hall_of_fame_time": hall_of_fame and game_time(hall_of_fame),
            "soft_resets": list(map(moment, self.frames[Kind.SOFT_RESET])),
            "blackouts": list(map(moment, self.frames[Kind.BLACKOUT])),
            "wild_battles": self.wild_battles,
            "rules": {
                rule: {"kept": not self.breaches[rule], "breaches": self.breaches[rule], **judge.findings()}
                for rule, judge in self.judges.items()
            },
            "party": list(map(_describe, self.latest.party if self.latest else ())),
            "stored": list(map(_describe, self.latest.stored if self.latest else ())),
        }


def _describe(pokemon: Pokemon) -> dict[str, object]:
    name = {"egg": True} if pokemon.egg else {"nickname": pokemon.nickname}
    return {"species": pokemon.species, **name, "level": pokemon.level, **dict(pokemon.traits)}


def _reader_for(rom: bytes) -> type[Gen1 | FireRed]:
    if rom[0x134:0x140] in ADDRESSES:
        return Gen1
    if len(rom) > 0xBC and (rom[0xAC:0xB0], rom[0xBC]) in EDITIONS:
        return FireRed
    raise Refused("only English Red, Blue, Yellow, FireRed and LeafGreen can be audited")


def _play(console: GameBoy | GameBoyAdvance, holds: list[Hold], last_frame: int) -> Iterator[int]:
    """Pauses at every `STRIDE`th frame before the last."""
    frame = 0
    for left, buttons in holds:
        while left and frame < last_frame:
            step = min(left, STRIDE - frame % STRIDE, last_frame - frame)
            console.play(step, buttons)
            frame, left = frame + step, left - step
            if frame % STRIDE == 0 and frame < last_frame:
                yield frame


def audit_run(cartridge: Path, log: Path, save: Path | None, rules: list[str], until: int | None) -> dict[str, object]:
    rom, (header, holds) = cartridge.read_bytes(), read_log(log)
    reader_type, console = _reader_for(rom), power_on(rom, header, save and save.read_bytes())
    rules = rules or [name for name in header.get("challenges", ()) if name in JUDGES] or [*JUDGES]
    reader, audit, length = reader_type(rom, console), Audit(rules), sum(frames for frames, _ in holds)
    frames = length if until is None else min(until, length)
    began = time.process_time()
    for frame in _play(console, holds, frames):
        audit.see(frame, reader.look())
    audit.end(frames, reader.look())
    cpu_seconds = time.process_time() - began

    battery, game_save = console.power_off(), log.with_name("game.sav")
    return {
        "frames": frames,
        "game_time": game_time(frames),
        "same_game": game_save.read_bytes().startswith(battery) if frames == length and game_save.is_file() else None,
        "replay_cpu_seconds": round(cpu_seconds, 2),
        **audit.report(),
    }

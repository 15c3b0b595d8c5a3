"""What a goal that gives up leaves behind."""

import traceback
from collections.abc import Callable
from pathlib import Path

import orjson

from ledgehop.core.errors import Stuck
from ledgehop.core.game import Readings
from ledgehop.core.maps import Area
from ledgehop.runner.files import json_line
from ledgehop.tools import MissionContext
from ledgehop.tools.gamedata.map_drawing import LEGEND, draw_image, draw_text


def describe(game: Readings) -> str:
    try:
        if not game.started():
            return f"no game has begun, and the prompt is {game.prompt()}"
        party = ", ".join(map(str, game.party())) or "no Pokémon"
        return f"at {_where(game)} with {party} and ¥{game.money()}; the prompt is {game.prompt()}"
    except Exception as error:
        return f"memory that cannot be read ({error!r})"


def reading(game: Readings) -> dict[str, object]:
    """The game, decoded, as JSON values."""
    if not game.started():
        return {"version": 1, "prompt": repr(game.prompt())}
    battle = game.battle()
    return {
        "version": 1,
        "prompt": repr(game.prompt()),
        "position": _where(game),
        "facing": game.facing().button,
        "badges": game.badges(),
        "money": game.money(),
        "party": [{"pokemon": str(mon), "moves": {move.name: pp for move, pp in mon.moves}} for mon in game.party()],
        "bag": {item.name: quantity for item, quantity in game.bag().items()},
        "foe": battle and f"{battle.foe.species.name} L{battle.foe.level} {battle.foe.hp}/{battle.foe.max_hp}",
    }


def _where(game: Readings) -> str:
    try:
        return str(game.position())
    except Stuck as error:
        return str(error)


def write_report(ctx: MissionContext, folder: Path, message: str, error: BaseException) -> None:
    """The game may be in any state, so a part that cannot be made is noted and does not stop the others."""
    game, emulator, path = ctx.game, ctx.game.clock.emulator, ctx.progress.path

    def area() -> Area:
        return game.atlas.areas[game.position().map]

    parts: dict[str, Callable[[Path], object]] = {
        "traceback.txt": lambda file: _write_text(file, "".join(traceback.format_exception(error))),
        "game.state": lambda file: file.write_bytes(emulator.save_state()),
        "reading.json": lambda file: file.write_bytes(orjson.dumps(reading(game), option=orjson.OPT_INDENT_2)),
        "events.jsonl": lambda file: file.write_bytes(b"".join(map(json_line, ctx.recent))),
        "screenshot.png": lambda file: emulator.screenshot().save(file),
        "map.txt": lambda file: _write_text(file, f"{draw_text(game, area(), path)}\n\n{LEGEND}\n"),
        "map.png": lambda file: draw_image(game, area(), path).save(file),
    }
    lines = [message]
    for name, write in parts.items():
        try:
            write(folder / name)
        except Exception as fault:
            lines.append(f"{name} could not be made: {fault!r}")
    _write_text(folder / "message.txt", "\n".join(lines) + "\n")


def _write_text(file: Path, text: str) -> None:
    file.write_text(text, encoding="utf-8", errors="replace")

"""What a goal that gives up leaves behind."""

from pathlib import Path

import orjson

from ledgehop.core.errors import Stuck
from ledgehop.core.game import Readings
from ledgehop.tools import MissionContext
from ledgehop.tools.drawing import LEGEND, draw_image, draw_text


def describe(game: Readings) -> str:
    if not game.started():
        return f"no game has begun, and the prompt is {game.prompt()}"
    party = ", ".join(map(str, game.party())) or "no Pokémon"
    return f"at {_where(game)} with {party} and ¥{game.money()}; the prompt is {game.prompt()}"


def reading(game: Readings) -> dict[str, object]:
    """The game, decoded, as JSON values."""
    if not game.started():
        return {"prompt": repr(game.prompt())}
    battle = game.battle()
    return {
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


def write_report(ctx: MissionContext, folder: Path, message: str) -> None:
    game, emulator = ctx.game, ctx.game.clock.emulator
    (folder / "message.txt").write_text(message + "\n", encoding="utf-8")
    (folder / "game.state").write_bytes(emulator.save_state())
    (folder / "reading.json").write_bytes(orjson.dumps(reading(game), option=orjson.OPT_INDENT_2))
    (folder / "events.jsonl").write_bytes(b"".join(orjson.dumps(event, default=str) + b"\n" for event in ctx.recent))
    emulator.screenshot().save(folder / "screenshot.png")
    try:
        area = game.atlas.areas[game.position().map]
    except Stuck:
        return
    (folder / "map.txt").write_text(f"{draw_text(game, area, ctx.progress.path)}\n\n{LEGEND}\n", encoding="utf-8")
    draw_image(game, area, ctx.progress.path).save(folder / "map.png")

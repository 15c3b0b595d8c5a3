"""The game in words, for a model."""

from collections.abc import Iterable

from ledgehop.core.battle import BattleKind
from ledgehop.core.game import Readings
from ledgehop.core.prompts import (
    BattleTurn,
    Choice,
    Evolving,
    Free,
    LearnMove,
    Naming,
    Quantity,
    SendOut,
    Shop,
    Text,
    Title,
    Unknown,
)
from ledgehop.tools import Challenge
from ledgehop.tools.gamedata.map_drawing import LEGEND, draw_text

_SIGHT = 4


def section(heading: str, lines: Iterable[object]) -> list[str]:
    listed = [f"- {line}" for line in lines]
    return [f"{heading}:", *listed] if listed else []


def describe_rule(challenge: Challenge) -> str:
    """In the first paragraph of its own docstring."""
    words = " ".join((type(challenge).__doc__ or "").partition("\n\n")[0].split())
    return f"{challenge.label}: {words}" if words else challenge.label


def describe_state(game: Readings) -> list[str]:
    if not game.started():
        return [f"No game has begun. {_asked(game)}"]
    party = (f"{mon}: {', '.join(move.name for move, _ in mon.moves)}" for mon in game.party())
    bag = ", ".join(f"{count} {item.name}" for item, count in game.bag().items())
    lines = [
        f"Badges: {', '.join(game.badges()) or 'none'}. Money: ¥{game.money()}. Bag: {bag or 'empty'}.",
        *section("Party", party),
        f"Place: {game.position()}, facing {game.facing().button}.",
    ]
    if (battle := game.battle()) is not None:
        me, foe = (f"{f.species.name} L{f.level} {f.hp}/{f.max_hp} {f.status}" for f in (battle.me, battle.foe))
        whose = "a trainer's" if battle.kind is BattleKind.TRAINER else "a wild"
        lines.append(f"Battle: your {me} against {whose} {foe}.")
    return [*lines, _asked(game)]


def _asked(game: Readings) -> str:
    match game.prompt():
        case Free():
            return "You are free to walk."
        case Title():
            return "The title screen shows."
        case Text(text):
            return f"A text box shows: {text}"
        case Choice(_, question, options):
            return " ".join(filter(None, ["A menu is open.", question, " / ".join(options)]))
        case BattleTurn():
            return "It is your turn in the battle."
        case SendOut():
            return "You have to send out a Pokémon."
        case LearnMove(slot, move):
            return f"{game.party()[slot].species.name} can learn {move.name}, if it forgets a move."
        case Evolving():
            return "A Pokémon is evolving."
        case Naming():
            return "A keyboard asks for a name."
        case Shop():
            return "A shop is open."
        case Quantity(most):
            return f"The game asks how many, up to {most}."
        case Unknown():
            return "The game waits for a button."
    return "The game is busy."


def surroundings(game: Readings) -> list[str]:
    """About as much of the map as the screen shows."""
    if not game.started() or not isinstance(game.prompt(), Free):
        return []
    here = game.position()
    rows = draw_text(game, game.atlas.areas[here.map]).splitlines()
    near = [
        row[max(here.x - _SIGHT, 0) : here.x + _SIGHT + 1]
        for row in rows[max(here.y - _SIGHT, 0) : here.y + _SIGHT + 1]
    ]
    legend = [entry for entry in LEGEND.split("  ") if any(entry[0] in row for row in near)]
    return [f"Around you ({', '.join(legend)}):", *near]

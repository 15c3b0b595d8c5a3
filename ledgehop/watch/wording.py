"""Trace events in words."""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from ledgehop.core.clock import game_time
from ledgehop.core.names import title
from ledgehop.runner.hunts import found_in_words
from ledgehop.tools.dialogue.context import Event
from ledgehop.watch.pokedex_tally import count_in


class _Wording(NamedTuple):
    heading: str
    details: str = ""


_WORDINGS = {
    "text": _Wording("Said", "{text}"),
    "goal_started": _Wording("Began", "{mission}: {goal}"),
    "goal_done": _Wording("Finished", "{mission}: {goal}"),
    "goal_skipped": _Wording("Had already met", "{mission}: {goal}"),
    "goal_unneeded": _Wording("Skipped", "{mission}: {goal}"),
    "goal_failed": _Wording("Gave up on", "{mission}: {goal}: {cause}"),
    "goal_abandoned": _Wording("Left out", "{mission}: {goal}: {cause}"),
    "step_done": _Wording("Did again", "{mission}: {step}"),
    "step_abandoned": _Wording("Could not do again", "{mission}: {step}: {cause}"),
    "attempt_failed": _Wording("Failed an attempt at", "{goal}: {cause}"),
    "reload": _Wording("Reloaded", "the last checkpoint, for {goal}"),
    "resumed": _Wording("Resumed", "from checkpoint {checkpoint}"),
    "checkpoint_damaged": _Wording("Passed over", "checkpoint {checkpoint}, since {cause}"),
    "stall": _Wording("Stalled:", "{cause}"),
    "route": _Wording("Set out", "to {to}"),
    "battle": _Wording("Began a", "{kind} battle in {map}"),
    "turn": _Wording("Chose, with", "{me} against {foe}: {order}"),
    "blackout": _Wording("Blacked out", "in {map}, against {foe}"),
    "battle_lost": _Wording("Lost", "in {map}, against {foe}"),
    "readiness": _Wording("Weighed the odds", "against {against} at level {level}: {chance} to win"),
    "heal": _Wording("Healed", "in {map}"),
    "buy": _Wording("Bought", "{items}"),
    "sell": _Wording("Sold", "{items}"),
    "buy_coins": _Wording("Bought", "{coins} coins"),
    "trade": _Wording("Traded", "{gave} for {species}"),
    "use": _Wording("Used", "{item}"),
    "toss": _Wording("Threw away", "{quantity} {item}"),
    "learn": _Wording("Learnt", "{move}"),
    "field_move": _Wording("Used", "{move} in {map}"),
    "puzzle": _Wording("Opened the way", "in {map}"),
    "store": _Wording("Stored", "{items} in the PC"),
    "fetch": _Wording("Fetched", "{item} from the PC"),
    "deposit": _Wording("Deposited", "{species} in the PC"),
    "withdraw": _Wording("Withdrew", "{species} from the PC"),
    "enter": _Wording("Entered", "{map} ({x}, {y})"),
    "walk": _Wording("Walked from", "{map} ({x}, {y}) {steps}"),
    "screenshot": _Wording("Took a screenshot,", "shown in the report"),
    "takeover": _Wording("Takeover:", "a person took the pad"),
    "handback": _Wording("Hand-back:", "the bot has the pad again, after {frames}"),
    "save_kept": _Wording("Kept your save", "as {path}"),
    "damaged_list": _Wording("Found damage:", "the save's list of {name} is left alone"),
    "saved": _Wording("Saved the game", "before {before}"),
    "soft_reset": _Wording("Restarted the game,", "back to the last save"),
    "agent": _Wording("Gave the game", "to {model}, in the mode {mode}"),
    "lessons": _Wording("Learnt", "from {runs}"),
    "rescue": _Wording("Asked", "{model} to rescue {goal}: {cause}"),
    "decision": _Wording("The model chose", "{answer}: {outcome}"),
    "unasked": _Wording("Without asking, did", "{action}: {outcome}"),
    "bad_answer": _Wording("Refused an answer", "of {model}: {cause}"),
}
KINDS = (*_WORDINGS, "spent", "party", "pokedex", "pokedex_left", "hunt", "found", "cartridge", "storyline", "ended")
"""What ledgehop itself logs."""

_PUZZLES = {
    "Cut": "by cutting a tree",
    "Board": "by ferry",
    "CoverPlates": "by pushing boulders onto plates",
    "CrackIce": "by cracking a sheet of ice",
    "StepOn": "by stepping on a certain spot",
    "InTurn": "by talking to several in turn",
    "Touch": "by examining what is in it",
    "UseBeside": "with an item",
    "Talk": "by talking, or with a switch",
    "PushBoulder": "by pushing a boulder",
    "PairedSwitches": "with a pair of switches",
}
"""A `puzzle` event names the kind of its key, or else the field move that opens the way."""


def heading(event: Event) -> str:
    """What happened, in words that `describe` goes on from."""
    return _word(event).heading


def describe(event: Event) -> str:
    """What follows an event's heading, or its kind."""
    return _word(event).details


def _word(event: Event) -> _Wording:
    """A goal may log anything, so any fields will do."""
    kind = str(event["event"])
    fields = {name: _plain(name, value) for name, value in event.items() if name not in ("frame", "event", "png")}
    if (wording := _special_case(event, fields)) is not None:
        return wording
    with suppress(KeyError):
        return _Wording(_WORDINGS[kind].heading, _WORDINGS[kind].details.format_map(fields))
    listed = (f"{name.replace('_', ' ')}: {value}" for name, value in fields.items() if event[name] is not None)
    return _Wording(kind.replace("_", " "), ", ".join(listed))


def _special_case(event: Event, fields: Mapping[str, str]) -> _Wording | None:
    if (count := count_in(event)) is not None:
        return _Wording("The Pokédex has", count)
    match event:
        case {"event": "hunt", "target": target, "encounters": int(met), "odds": float() | int() | None as odds}:
            return _Wording("Hunted", f"{target}: {met:,} so far" + (f", at odds of 1 in {odds:,g}" if odds else ""))
        case {"event": "found", "species": _, "level": _, "encounters": int() | None as met}:
            return _Wording("Found", found_in_words(event) + (f", at encounter {met:,}" if met else ""))
        case {"event": "party", "members": [*members]} if all(isinstance(each, dict) for each in members):
            return _Wording(
                "The party is", ", ".join(f"{each.get('species')} L{each.get('level')}" for each in members)
            )
        case {"event": "pokedex_left", "takes": dict(left)} if all(isinstance(each, list) for each in left.values()):
            lacks = (f"{', '.join(map(str, names))} ({takes})" for takes, names in left.items())
            return _Wording("The Pokédex lacks", "; ".join(lacks) or "nothing that can be had")
        case {"event": "decision", "answer": answer, "reason": str(reason), "outcome": outcome} if reason:
            return _Wording(_WORDINGS["decision"].heading, f"{answer} ({reason}): {outcome}")
        case {"event": "goal_failed", "mission": _, "goal": _, "cause": _, "first_cause": first}:
            heading, details = _WORDINGS["goal_failed"]
            return _Wording(heading, f"{details.format_map(fields)}. The first cause: {first}")
        case {"event": "learn", "move": move, "forget": None}:
            return _Wording("Was offered", f"{move}, and declined it")
        case {"event": "learn", "move": move, "forget": forgotten}:
            return _Wording("Learnt", f"{move}, in place of {forgotten}")
        case {"event": "use", "item": item, "slot": int(slot)}:
            return _Wording("Used", f"{item} on Pokémon {slot + 1} of the party")
        case {"event": "puzzle", "key": str(key), "map": _}:
            return _Wording(_WORDINGS["puzzle"].heading, f"in {fields['map']}, {_PUZZLES.get(key, f'with {key}')}")
    return None


def _plain(name: str, value: object) -> str:
    match name, value:
        case "map", str(place):
            return title(place)
        case "chance", float(chance) | int(chance):
            return f"{chance:.0%}"
        case "frames", int(frames):
            return game_time(frames)
        case "items", dict(counts):
            return ", ".join(f"{count} {item}" for item, count in counts.items())
        case "items", [*items]:
            return ", ".join(map(str, items))
    return _nested(value)


def _nested(value: object) -> str:
    if isinstance(value, Mapping):
        return f"({', '.join(f'{name} {_nested(each)}' for name, each in value.items())})"
    if isinstance(value, list | tuple):
        return f"({', '.join(map(_nested, value))})"
    return "nobody" if value is None else str(value)

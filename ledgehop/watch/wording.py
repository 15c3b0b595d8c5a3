"""Trace events in words."""

from collections.abc import Mapping

from ledgehop.core.names import title
from ledgehop.tools.dialogue.context import Event

_SENTENCES = {
    "text": "{text}",
    "goal_started": "{mission}: {goal}",
    "goal_done": "{mission}: {goal}",
    "goal_skipped": "{mission}: {goal}",
    "goal_failed": "{mission}: {goal}: {cause}",
    "goal_abandoned": "{mission}: {goal}: {cause}",
    "step_done": "{mission}: {step}",
    "step_abandoned": "{mission}: {step}: {cause}",
    "attempt_failed": "{goal}: {cause}",
    "stall": "{cause}",
    "route": "to {to}",
    "battle": "{kind} battle in {map}",
    "turn": "{me} against {foe}: {order}",
    "blackout": "in {map}, against {foe}",
    "decision": "{answer}: {outcome}",
    "heal": "in {map}",
    "enter": "{map} ({x}, {y})",
    "walk": "{map} ({x}, {y}) {steps}",
    "screenshot": "shown in the report",
    "takeover": "a person took the pad",
    "handback": "the bot has the pad again, after {frames} frames",
    "battle_lost": "in {map}, against {foe}",
    "save_kept": "as {path}",
    "damaged_list": "the save's list of {name} is left alone",
    "saved": "before {before}",
    "soft_reset": "back to the last save",
}
KINDS = (
    *_SENTENCES,
    *("reload", "resumed", "checkpoint_damaged", "rescue", "spent", "party", "cartridge", "ended", "readiness"),
    *("agent", "unasked", "bad_answer"),
    *("buy", "sell", "use", "toss", "learn", "field_move", "puzzle", "store", "fetch", "deposit", "withdraw"),
)
"""What ledgehop itself logs."""


def describe(event: Event) -> str:
    """What follows an event's kind. A goal may log anything, so any fields will do."""
    match event:
        case {"event": "party", "members": [*members]} if all(isinstance(each, dict) for each in members):
            return ", ".join(f"{each.get('species')} L{each.get('level')}" for each in members)
        case {"event": "decision", "answer": answer, "reason": str(reason), "outcome": outcome} if reason:
            return f"{answer} ({reason}): {outcome}"
    fields = {name: _plain(value) for name, value in event.items() if name not in ("frame", "event", "png")}
    if "map" in fields:
        fields["map"] = title(fields["map"])
    try:
        return _SENTENCES[event["event"]].format_map(fields)
    except KeyError:
        return ", ".join(f"{name}: {value}" for name, value in fields.items() if event[name] is not None)


def _plain(value: object) -> str:
    if isinstance(value, Mapping):
        return f"({', '.join(f'{name} {_plain(each)}' for name, each in value.items())})"
    if isinstance(value, list | tuple):
        return f"({', '.join(map(_plain, value))})"
    return "nobody" if value is None else str(value)

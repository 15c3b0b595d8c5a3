"""Putting a task to a model, so that even a small one can turn it into goals."""

import re

import orjson

from ledgehop.agents.models import Example
from ledgehop.agents.schemas import Json
from ledgehop.agents.session import FINISH
from ledgehop.core.names import fold, title
from ledgehop.tools import MissionContext
from ledgehop.tools.gamedata.catalog import Kind

INSTRUCTIONS = (
    "You turn a task in a game of Pokémon into goals, in JSON. A program plays them, and walks, fights and shops by "
    f'itself. Give one goal for each thing that the task asks for, and no others. End with "{FINISH}".'
)
_KINDS: tuple[Kind, ...] = ("species", "item")
_LONGEST_NAME = 4
"""In words."""


def _lines(party: str, names: str, task: str) -> list[str]:
    return [f"Your Pokémon: {party}.", *[f"Names: {names}."] * bool(names), f"Task: {task}"]


def _example(party: str, names: str, task: str, *goals: Json) -> Example:
    answer = orjson.dumps({"goals": [*goals, {"goal": FINISH}]}).decode()
    return Example("\n".join(_lines(party, names, task)), answer)


EXAMPLES = (
    _example(
        "Oddish",
        "Repel (item), Celadon City (map)",
        "get two Repels, then head for Celadon City",
        {"goal": "buy", "item": "Repel", "quantity": 2},
        {"goal": "go", "map": "Celadon City"},
    ),
    _example(
        "Vulpix",
        "Abra (species)",
        "find an Abra and make it go first",
        {"goal": "catch", "species": "Abra", "nickname": ""},
        {"goal": "lead", "species": "Abra"},
    ),
    _example(
        "Vulpix",
        "Erika (leader)",
        "rest up and win against Erika",
        {"goal": "heal"},
        {"goal": "beat", "leader": "Erika"},
    ),
    _example("Eevee", "", "raise my starter to level 25", {"goal": "train", "species": "Eevee", "level": 25}),
    _example(
        "Eevee",
        "Koga (leader), Drowzee (species)",
        "take on Koga with a Drowzee",
        {"goal": "catch", "species": "Drowzee", "nickname": ""},
        {"goal": "lead", "species": "Drowzee"},
        {"goal": "beat", "leader": "Koga"},
    ),
    _example(
        "Vulpix",
        "Gold Teeth (item)",
        "return the gold teeth",
        {"goal": "story", "step": "bring the Gold Teeth to Warden"},
    ),
    _example(
        "Oddish",
        "Zubat (species)",
        "capture a Zubat and call it Fang",
        {"goal": "catch", "species": "Zubat", "nickname": "Fang"},
    ),
)


def task_lines(task: str, ctx: MissionContext) -> list[str]:
    """The end of a question, as the examples have it. A small model heeds what it has read last."""
    party = ", ".join(pokemon.species.name for pokemon in ctx.game.party())
    return _lines(party or "none", ", ".join(names_in(task, ctx)), task)


def names_in(task: str, ctx: MissionContext) -> list[str]:
    """Each name of the game that a task has, as the game spells it, with its kind.

    A server that holds a model to the listed names lets it begin "Poke Ball", and then makes it end with "Potion".
    """
    words, at = re.findall(r"[\w♂♀]+", task), 0
    found: list[str] = []
    while at < len(words):
        for span in range(min(_LONGEST_NAME, len(words) - at), 0, -1):
            phrase = " ".join(words[at : at + span])
            if meanings := _meanings(phrase, ctx) or _meanings(fold(phrase).removesuffix("s"), ctx):
                break
        found += meanings
        at += span
    return list(dict.fromkeys(found))


def _meanings(phrase: str, ctx: MissionContext) -> list[str]:
    """A badge or a gym stands for its leader, but a city does not."""
    catalog = ctx.catalog
    place = catalog.get("map", phrase)
    found = [] if place is None else [f"{title(place)} (map)"]
    if catalog.get("gym", phrase) is not None and place in (None, (leader := ctx.locations.leader(phrase)).place.map):
        return [f"{leader.name} (leader)", *found]
    return found + [f"{name} ({kind})" for kind in _KINDS if (name := catalog.get(kind, phrase)) is not None]

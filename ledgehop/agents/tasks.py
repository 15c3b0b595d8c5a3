"""Putting a task to a model, so that even a small one can turn it into goals."""

import re
from collections.abc import Iterator, Sequence
from heapq import nlargest

import orjson
from rapidfuzz import process
from rapidfuzz.distance import OSA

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
EXAMPLE_NICKNAME = "Fang"
_KINDS: tuple[Kind, ...] = ("species", "item", "map")
_LONGEST_NAME = 4
"""In words."""
_LETTERS_A_SLIP = 6
_LONG_WORD = re.compile(r"\w{4,}")
_NAMING = ("species", "item", "map", "leader", "city")
_SEVERAL = re.compile(r"(?<!level )\b([2-4]|two|three|four|couple|pair)\b", re.IGNORECASE)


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
        "Erika (leader)",
        "rest up and win against Erika",
        {"goal": "heal"},
        {"goal": "beat", "leader": "Erika"},
    ),
    _example(
        "Vulpix",
        "bring the Gold Teeth to Warden (step)",
        "return the gold teeth",
        {"goal": "story", "step": "bring the Gold Teeth to Warden"},
    ),
    Example(
        "\n".join(["Your last decisions:", "- heal: done", *_lines("Eevee", "", "get everyone healthy")]),
        orjson.dumps({"goals": [{"goal": FINISH}]}).decode(),
    ),
    _example(
        "Eevee",
        "Koga (leader), Drowzee (species)",
        "take on Koga with a Drowzee",
        {"goal": "catch", "species": "Drowzee", "nickname": ""},
        {"goal": "lead", "species": "Drowzee"},
        {"goal": "beat", "leader": "Koga"},
    ),
    _example(
        "Oddish",
        "Zubat (species)",
        f"capture a Zubat and call it {EXAMPLE_NICKNAME}",
        {"goal": "catch", "species": "Zubat", "nickname": EXAMPLE_NICKNAME},
    ),
    _example(
        "Vulpix",
        "Ekans (species)",
        "I need two Ekans",
        *[{"goal": "catch", "species": "Ekans", "nickname": ""}] * 2,
    ),
    _example("Eevee", "", "raise my starter to level 25", {"goal": "train", "species": "Eevee", "level": 25}),
    _example(
        "Oddish",
        "Rock Tunnel 1F (map), Lavender Town (map)",
        "cross Rock Tunnel and recover in Lavender",
        {"goal": "go", "map": "Rock Tunnel 1F"},
        {"goal": "heal in", "city": "Lavender"},
    ),
    _example(
        "Vulpix",
        "Abra (species)",
        "find an Abra and make it go first",
        {"goal": "catch", "species": "Abra", "nickname": ""},
        {"goal": "lead", "species": "Abra"},
    ),
)


RESCUE_EXAMPLE = Example(
    "The story's next steps:\n- talk to Bill in Bills House\n- get the S.S. Ticket from Bill\n- beat Lt.Surge\n"
    "Task: A program is stuck. It wants to go to Route 5, but: Cerulean City needs the S.S. Ticket from Bill",
    orjson.dumps(
        {
            "reason": "The story opens the way.",
            "goals": [
                {"goal": "story", "step": "talk to Bill in Bills House"},
                {"goal": "story", "step": "get the S.S. Ticket from Bill"},
            ],
            "note": "",
        }
    ).decode(),
)

_IN_EXAMPLES = {
    value
    for example in EXAMPLES
    for entry in orjson.loads(example.answer)["goals"]
    for blank, value in entry.items()
    if blank in _NAMING
}


def named_by(entry: Json) -> set[str]:
    return {value for blank, value in entry.items() if blank in _NAMING and isinstance(value, str)}


def is_about(task: str, entry: Json, ctx: MissionContext) -> bool:
    """Whether the goal names something that the task does."""
    return any(name.rpartition(" (")[0] in named_by(entry) for name in names_in(task, ctx))


def borrowed(task: str, entry: Json, ctx: MissionContext) -> bool:
    """Whether the goal has a name from an example. A small model takes one where the task gives it none."""
    party = {pokemon.species.name for pokemon in ctx.game.party()}
    unasked = any(fold(name) not in fold(task) for name in named_by(entry) & (_IN_EXAMPLES - party))
    return unasked and not is_about(task, entry, ctx)


def asks_for_several(task: str) -> bool:
    return bool(_SEVERAL.search(task))


def task_lines(task: str, ctx: MissionContext, milestones: Sequence[str]) -> list[str]:
    """The end of a question, as the examples have it. A small model heeds what it has read last."""
    party = ", ".join(pokemon.species.name for pokemon in ctx.game.party())
    return _lines(party or "none", ", ".join(names_in(task, ctx) or _step_in(task, milestones)), task)


def _step_in(task: str, milestones: Sequence[str]) -> list[str]:
    """The step of the story that has most of the task's words, if it has two."""
    words = set(_LONG_WORD.findall(task.lower()))
    shared = {step: len(words.intersection(_LONG_WORD.findall(step.lower()))) for step in milestones}
    return [f"{step} (step)" for step in nlargest(1, shared, shared.__getitem__) if shared[step] >= 2]


def names_in(task: str, ctx: MissionContext) -> list[str]:
    """Each name of the game that a task has, as the game spells it, with its kind.

    A server that holds a model to the listed names lets it begin "Poke Ball", and then makes it end with "Potion".
    """
    words, at = re.findall(r"[\w♂♀]+", task), 0
    known = [fold(name) for kind in _KINDS for name in ctx.catalog.names[kind]]
    found: list[str] = []
    while at < len(words):
        for span in range(min(_LONGEST_NAME, len(words) - at), 0, -1):
            spellings = _spellings(" ".join(words[at : at + span]), known)
            meanings = next(filter(None, (_meanings(each, ctx) for each in spellings)), [])
            # "Pidgeot to" is no Pidgeotto.
            if meanings := [each for each in meanings if span == 1 or each[1] == "leader" or not each[0].isalpha()]:
                break
        found += (f"{name} ({kind})" for name, kind in meanings)
        at += span
    return list(dict.fromkeys(found))


def _spellings(phrase: str, known: Sequence[str]) -> Iterator[str]:
    """As typed, in the singular, and as the name that is a few slips away: Paralyze Heal is Parlyz Heal in Red."""
    singular = fold(phrase).removesuffix("s")
    yield from (phrase, singular)
    slips = len(singular) // _LETTERS_A_SLIP if singular.isalpha() else 0
    if near := process.extractOne(singular, known, scorer=OSA.distance, score_cutoff=slips):
        yield near[0]


def _meanings(phrase: str, ctx: MissionContext) -> list[tuple[str, str]]:
    """A badge or a gym stands for its leader, but a city does not."""
    catalog = ctx.catalog
    place = catalog.get("map", phrase)
    found = [] if place is None else [(title(place), "map")]
    if catalog.get("gym", phrase) is not None and place in (None, (leader := ctx.locations.leader(phrase)).place.map):
        return [(leader.name, "leader"), *found]
    if (species := catalog.get("species", phrase)) is not None:
        found.append((species, "species"))
    if (item := catalog.get("item", phrase)) and any(item in stock for stock in catalog.stock.values()):
        found.append((item, "item"))  # a small model would try to buy any other too
    return found

"""The ways in which chores.lark can read some words, and what to say when there is none."""

from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from itertools import islice, product
from pathlib import Path
from typing import NamedTuple

from lark import Lark, Token, Tree, UnexpectedInput
from lark.lexer import PatternRE, TerminalDef

from ledgehop.core.errors import BadInput
from ledgehop.core.names import near_misses

__all__ = ["FORMS", "KNOWN_VERBS", "Reading", "Slots", "is_politeness", "not_a_chore", "readings"]

Slots = Mapping[str, str]
"""The words in each slot of the grammar that is filled. A slot such as `more` is there, and holds none."""

_VERBS_OF_FORMS = {
    "heal [in CITY]": "heal rest restore",
    "catch [NUMBER] SPECIES [in MAP] [with BALL]": "catch capture",
    "hunt [shiny] [NATURE] SPECIES [with STAT NUMBER] [with ability ABILITY] [in MAP]": "hunt",
    "fish SPECIES [in MAP]": "fish",
    "train SPECIES to LEVEL": "train level raise grind",
    "buy [NUMBER [more]] ITEM [in CITY]": "buy purchase stock restock",
    "get [NUMBER] ITEM": "get grab find fetch",
    "get SPECIES": "obtain",
    "complete the Pokédex": "complete finish",
    "take SPECIES": "receive accept claim",
    "revive FOSSIL": "revive resurrect",
    "trade [my SPECIES] for SPECIES": "trade",
    "sell [NUMBER] ITEM [keeping NUMBER]": "sell",
    "use ITEM on SPECIES": "use give feed",
    "go to MAP": "go fly walk travel head visit",
    "beat TRAINER [in MAP]": "beat fight defeat battle challenge rematch",
    "earn NUMBER": "earn farm",
    "evolve SPECIES [into SPECIES]": "evolve",
    "teach MOVE to SPECIES [forgetting MOVE]": "teach learn",
    "lead with SPECIES": "lead",
    "swap SPECIES for SPECIES": "swap switch",
    "deposit SPECIES": "deposit store box",
    "withdraw SPECIES": "withdraw retrieve",
}
FORMS = tuple(_VERBS_OF_FORMS)
VERBS = {verb: form for form, verbs in _VERBS_OF_FORMS.items() for verb in verbs.split()}
"""The commonest first words, each with the form to show when the rest cannot be read."""

_DISCARDING = ("toss", "discard", "trash", "throw away", "throw out", "dump", "drop", "delete")
_NEVER = {
    "release": "no chore releases a Pokémon; 'deposit SPECIES' puts it in the PC",
    **dict.fromkeys(_DISCARDING, "no chore throws anything away; try 'sell ITEM', or 'deposit' for the PC"),
    **dict.fromkeys(
        ("get rid", "give away"), "no chore parts with anything for nothing; try 'sell ITEM' or 'deposit SPECIES'"
    ),
    **dict.fromkeys(
        ("dont", "do not", "never"), "say only what is to be done; nothing is changed for good without --allow"
    ),
    **dict.fromkeys(("rename", "nickname"), "no chore changes a nickname"),
    "talk": "no chore talks to people; 'get ITEM' asks for a gift, and 'beat TRAINER' for a battle",
    "save": "the game is saved after the last chore, so leave that out",
}
"""By the first word or two."""
KNOWN_VERBS = VERBS.keys() | {verb.split()[0] for verb in _NEVER}
_MOST_READINGS = 200


class Reading(NamedTuple):
    form: str
    entries: tuple[Slots, ...]
    """One for each entry of the chore's list, with the slots that they share."""

    @property
    def unexplained(self) -> int:
        """How many words are left for names to account for."""
        return len({(slot, word) for each in self.entries for slot in each for word in each[slot].split()})


@lru_cache(maxsize=256)
def readings(words: str) -> tuple[Reading, ...]:
    """The likeliest first. Mere politeness is read as the form "start"."""
    try:
        forest = _parser().parse(words)
    except UnexpectedInput:
        return ()
    found = []
    for tree in islice(_trees(forest), _MOST_READINGS):
        assert isinstance(tree, Tree)
        chore = next((child for child in tree.children if isinstance(child, Tree)), tree)
        if (reading := Reading(str(chore.data), tuple(_entries(chore)))) not in found:
            found.append(reading)
    return tuple(sorted(found, key=lambda reading: reading.unexplained))


def not_a_chore(words: str) -> BadInput:
    parts = words.split()
    polite = max((at for at in range(1, min(len(parts), 6)) if is_politeness(" ".join(parts[:at]))), default=0)
    verbs = (" ".join(parts[at : at + length]) for at in (polite, 0) for length in (2, 1))
    if (verb := next((each for each in verbs if each in VERBS or each in _NEVER), None)) is not None:
        return BadInput(_NEVER.get(verb) or f"write it as {VERBS[verb]!r}")
    if len(parts) > polite and len(parts[polite]) > 3 and (close := near_misses(parts[polite], VERBS)):
        return BadInput(f"did you mean {VERBS[close[0]]!r}?")
    return BadInput(f"a chore is one of: {'; '.join(FORMS)}")


def is_politeness(words: str) -> bool:
    return any(reading.form == "start" for reading in readings(words))


@cache
def _parser() -> Lark:
    grammar = Path(__file__).with_name("chores.lark").read_text(encoding="utf-8")
    return Lark(grammar, ambiguity="explicit", edit_terminals=_whole_word, maybe_placeholders=False)


def _whole_word(terminal: TerminalDef) -> None:
    """Or "in" would be found at the start of "indigo"."""
    if terminal.pattern.value != " ":
        terminal.pattern = PatternRE(rf"(?:{terminal.pattern.to_regexp()})(?!\S)")


def _trees(node: Tree[Token] | Token) -> Iterator[Tree[Token] | Token]:
    """Each tree of a forest, lazily, since a long list has very many."""
    if isinstance(node, Token):
        yield node
    elif node.data == "_ambig":
        for choice in node.children:
            yield from _trees(choice)
    else:
        for children in product(*(islice(_trees(child), _MOST_READINGS) for child in node.children)):
            yield Tree(node.data, list(children))


def _entries(tree: Tree[Token]) -> Iterator[Slots]:
    branches = [child for child in tree.children if isinstance(child, Tree)]
    lists: dict[str, list[Slots]] = {}
    shared = {}
    for branch in branches:
        if branch.data.startswith("each_"):
            lists.setdefault(branch.data, []).extend(_entries(branch))
        else:
            shared[str(branch.data)] = " ".join(map(str, branch.children))
    for entries in product(*lists.values()):  # "teach Surf and Strength to Lapras and Snorlax" has two lists
        yield shared | {slot: words for entry in entries for slot, words in entry.items()}

"""From a phrase to its chores: where one ends and the next begins, and which reading of each is meant."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from ledgehop.core.errors import BadInput
from ledgehop.core.names import fold, near_misses
from ledgehop.goals import CatchGoal, NavigateGoal
from ledgehop.missions.chores import (
    hunt_chores,
    item_chores,
    offer_chores,
    pokedex_chores,
    pokemon_chores,
    world_chores,
)
from ledgehop.missions.chores.grammar import KNOWN_VERBS, Reading, Slots, is_politeness, not_a_chore, readings
from ledgehop.missions.chores.reader import Chore, Reader
from ledgehop.missions.chores.words import spell_out, split_sentence

__all__ = ["MAX_PHRASE_LENGTH", "chores_in"]

MAX_PHRASE_LENGTH = 200

_LONGEST_LIST = 8
_AWKWARD = re.compile(r"(?i)[ _.-](and|of|on|all)([ _]|$)|^(one|two|three|four|five|six|seven)_")
_MODULES = (hunt_chores, item_chores, offer_chores, pokedex_chores, pokemon_chores, world_chores)
_MEANINGS: dict[str, Callable[[Reader, Slots], list[Chore]]] = {
    form: getattr(module, form) for module in _MODULES for form in module.__all__
}


def chores_in(phrase: str, read: Reader) -> Iterator[Chore]:
    """Each is read only when the one before has been taken, since "my lead" may be another Pokémon by then."""
    if len(phrase) > MAX_PHRASE_LENGTH:
        raise BadInput(f"a chore has at most {MAX_PHRASE_LENGTH} characters")
    parts = [[piece for piece in part if not is_politeness(piece)] for part in split_sentence(_words(phrase, read))]
    if not any(parts):
        raise not_a_chore("")
    for pieces in parts:
        while pieces:
            chores, pieces = _first_chore(pieces, read)
            yield from chores
            about = dict.fromkeys(chore.about for chore in chores)
            if any(about) or isinstance(chores[-1].goal, CatchGoal):
                read.them = [] if None in about else list(filter(None, about))
            items = {str(name) for chore in chores for kind, name in chore.goal.lookups() if kind == "item" and name}
            if items:
                read.last_item = items.pop() if len(items) == 1 else None
            if isinstance(goal := chores[-1].goal, NavigateGoal):
                read.there = read.catalog.map_of(goal.target_map)


def _words(phrase: str, read: Reader) -> str:
    """Names that have words of the grammar in them are kept whole."""
    names = read.catalog.names
    awkward = [
        name for name in (*names["map"], *names["trainer"], *names["item"], *names["move"]) if _AWKWARD.search(name)
    ]
    return spell_out(phrase, [*awkward, *read.catalog.landmarks, *(nickname for nickname, _ in read.nicknamed())])


def _first_chore(pieces: Sequence[str], read: Reader) -> tuple[list[Chore], list[str]]:
    """As many pieces as make one chore, and the rest: "fly to Pidgeot" may be a chore, or end a list of moves."""
    ends = [at for at, piece in enumerate(pieces[:_LONGEST_LIST]) if at and _may_begin_a_chore(piece)]
    shortest, *longer = [*ends, min(len(pieces), _LONGEST_LIST)]
    for end in reversed(longer):
        try:
            return _meaning(" and ".join(pieces[:end]), read), list(pieces[end:])
        except BadInput:
            continue
    return _meaning(" and ".join(pieces[:shortest]), read), list(pieces[shortest:])


def _may_begin_a_chore(piece: str) -> bool:
    return bool(readings(piece)) or piece.split()[0] in KNOWN_VERBS


def _meaning(words: str, read: Reader) -> list[Chore]:
    """The bot names a Pokémon "A" to save time. That word is its name only where it cannot be the article."""
    try:
        return _likeliest_meaning(words, read)
    except BadInput:
        if any(fold(nickname) == "a" for nickname, _ in read.nicknamed()):
            for article in re.finditer(r"\ba\b", words):
                with suppress(BadInput):
                    return _likeliest_meaning(f"{words[: article.end()]}_{words[article.end() :]}", read)
        raise


def _likeliest_meaning(words: str, read: Reader) -> list[Chore]:
    """Of the readings whose names are known, the likeliest. Two that are as likely are refused."""
    meant: list[tuple[Reading, list[Chore]]] = []
    errors = []
    for reading in readings(words):
        if meant and reading.unexplained > meant[0][0].unexplained:
            break
        try:
            meant.append((reading, _chores_of(reading, read)))
        except BadInput as error:
            if not _takes_a_verb_for_a_name(reading, words):
                errors.append(error)
    if not meant and all(_vagueness(error) > 1 for error in errors) and _is_about_the_pokedex(words):
        raise BadInput("did you mean 'complete the Pokédex'?")
    if not meant:
        raise min(errors, key=_vagueness) if errors else not_a_chore(words)
    different = dict.fromkeys(", ".join(chore.words for chore in chores) for _, chores in meant)
    if len(different) > 1:
        raise BadInput(f"that could mean {' or '.join(map(repr, different))}")
    return meant[0][1]


def _is_about_the_pokedex(words: str) -> bool:
    return any(near_misses(word, ["pokedex"]) for word in words.split()[-1:] if word.endswith("x"))


def _takes_a_verb_for_a_name(reading: Reading, words: str) -> bool:
    """As "go to 12" may train a Pokémon called Go."""
    first = words.split()[0]
    return first in KNOWN_VERBS and reading.entries[0].get("what") == first


def _chores_of(reading: Reading, read: Reader) -> list[Chore]:
    chores = [chore for slots in reading.entries for chore in _MEANINGS[reading.form](read, slots)]
    for chore in chores:
        if problems := chore.goal.problems(read.catalog):
            raise BadInput(problems[0])
    ball = goal.ball if isinstance(goal := chores[-1].goal, CatchGoal) else None
    if len(chores) > 1 and ball is not None and not read.is_sold(str(ball)):
        raise BadInput(f"say which of them the {ball} is for, in a chore of its own")
    if reading.form in ("heal", "beat"):  # "the Elite Four and the champion" are one run through the league
        return list({chore.words: chore for chore in chores}.values())
    return chores


def _vagueness(error: BadInput) -> int:
    """A reading that failed for any other cause than an unknown name was probably the right one."""
    return 0 if not str(error).startswith("there is no ") else 1 if "did you mean" in str(error) else 2

"""Asking a vision model what a screen shows, and scoring its answer against what memory says."""

import re
from io import BytesIO
from typing import NamedTuple

from PIL import Image

from ledgehop.agents.models import Question
from ledgehop.agents.schemas import record, text
from ledgehop.core.game import Game
from ledgehop.core.names import fold
from ledgehop.core.prompts import BattleTurn, Choice, Free, Text

DESCRIBING = Question(
    "You describe a screen of a Pokémon game to a player who cannot see it. Answer in JSON.",
    "Is this screen a battle, indoors or outdoors? Describe it: any text, any menu and where its cursor stands, and "
    "what is near the player.",
    record(description=text(240)),  # a small model repeats itself up to the limit, which has to fit into one reply
)

_SCALE, _SHORTEST_WORD, _SHORTEST_STAMMER = 2, 3, 12
_SCENES = {
    "battle": r"battl|fight|combat|opponent|enem(y|ies)",
    "indoors": r"indoor|inside|interior|(bed)?room|shop|store|counter|lab\b",
    "outdoors": r"outdoor|outside|town|city|village|street|road|path|grass|tree|field",
}
_EVERYWHERE = frozenset({"the", "and", "you", "your", "are", "for", "this", "with", "that", "pokemon"})
"""Any description has these, whatever the screen shows."""


class Frame(NamedTuple):
    image: bytes
    scene: str
    """A battle, indoors or outdoors."""
    words: frozenset[str]
    """Those of the text box or the menu, or the foe's name."""


def as_png(image: Image.Image) -> bytes:
    stream, size = BytesIO(), (image.width * _SCALE, image.height * _SCALE)
    image.resize(size, Image.Resampling.NEAREST).save(stream, "PNG", compress_level=3)
    return stream.getvalue()


def without_stammer(description: str) -> str:
    """A small model repeats a phrase or an emoji up to its limit, and the reader would pay for each in tokens."""
    return re.sub(r"(.+?)\1{2,}", lambda run: run[1] if len(run[0]) >= _SHORTEST_STAMMER else run[0], description)


def frame_of(game: Game) -> Frame | None:
    """None where memory does not say which words are on the screen."""
    scene = "outdoors" if game.atlas.areas[game.position().map].outdoors else "indoors"
    match game.prompt(), game.battle():
        case Free(), None:
            written = ""
        case Text(passage), None:
            written = passage
        case Choice(_, question, options), None:
            written = " ".join([question, *options])
        case BattleTurn(), battle if battle is not None:
            scene, written = "battle", battle.foe.species.name
        case _:
            return None
    return Frame(as_png(game.clock.emulator.screenshot()), scene, _words(written))


def names_scene(description: str, frame: Frame) -> bool:
    """The first scene that it has a word for counts, so that naming all three gains nothing."""
    found = (re.search(rf"\b(?P<{scene}>{signs})", description, re.I) for scene, signs in _SCENES.items())
    first = min(filter(None, found), key=lambda match: match.start(), default=None)
    return first is not None and first.lastgroup == frame.scene


def words_read(description: str, frame: Frame) -> int:
    return len(frame.words & _words(description))


def _words(written: str) -> frozenset[str]:
    return (
        frozenset(word for word in map(fold, re.findall(r"\w+", written)) if len(word) >= _SHORTEST_WORD) - _EVERYWHERE
    )

"""The games store names in capitals."""


def tidy(name: str) -> str:
    """A name from the cartridge's capitals: "POKé BALL" is "Poké Ball"."""
    return " ".join(word if word in ("HP", "PP") else _capitalised(word) for word in name.split())


def _capitalised(word: str) -> str:
    stem, apostrophe, ending = word.partition("'")
    return stem.title() + apostrophe + ending.lower()

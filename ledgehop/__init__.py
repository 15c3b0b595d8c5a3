"""ledgehop plays Pokémon unattended: list what should become true, and it makes it true."""

from pathlib import Path

__all__ = ["__version__"]
__version__ = "0.1.0"

# Where git made no links (Windows), the five top folders are found in the checkout itself.
if not (Path(__file__).parent / "goals").is_dir():
    __path__.append(str(Path(__file__).parent.parent))


def require_full_name(package: str) -> None:
    """In a checkout, Python can also find a top folder by its bare name, and would make a second copy of each class."""
    if not package.startswith(f"{__name__}."):
        raise ImportError(f"{package} is a part of {__name__}; import it as {__name__}.{package}")

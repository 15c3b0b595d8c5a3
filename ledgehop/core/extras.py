"""Parts of ledgehop that the base install leaves out."""

from importlib.util import find_spec

from ledgehop.core.errors import BadInput


def require(extra: str, *modules: str) -> None:
    """Name the extra to install if one of its top-level modules is missing."""
    for module in modules:
        if find_spec(module) is None:
            raise BadInput(
                f"this needs ledgehop's {extra} extra ({module} is not installed); "
                f'in a checkout: pip install ".[{extra}]"'
            )

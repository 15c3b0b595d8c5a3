"""What a new Pokémon is called."""

from ledgehop.core.dex import Species
from ledgehop.tools.dialogue.context import MissionContext

__all__ = ["nickname_for", "stock_nickname"]

_STOCK = ("ACE", "BEA", "CAL", "DOT", "EVE", "FIG", "GUS", "HAL", "IDA", "JET", "KIT", "LEO", "MAE", "NED", "OPAL")
"""Short, since every letter takes time to type."""
_NAMED = "stock nicknames"
"""In `Progress.remembered`: how many have been given."""


def nickname_for(ctx: MissionContext, newcomer: Species | None) -> str | None:
    """The goal's, for the Pokémon that it is after. Or else the policy's, or one that a challenge needs."""
    intent = ctx.intent
    sought = newcomer is not None and newcomer in (*intent.catch, intent.meeting)
    name: str | None = intent.nickname if sought and intent.nickname else ctx.ask("nickname", newcomer)
    unnamed = not name or not name.strip() or (newcomer is not None and name.casefold() == newcomer.name.casefold())
    return stock_nickname(ctx) if unnamed and ctx.rulebook.needs_nicknames else name


def stock_nickname(ctx: MissionContext) -> str:
    """Each in turn, and then two of them joined."""
    (given,) = ctx.progress.remembered.get(_NAMED, [0])
    ctx.progress.remembered[_NAMED] = [given + 1]
    rounds, at = divmod(given, len(_STOCK))
    return _STOCK[at] + (_STOCK[(rounds - 1) % len(_STOCK)] if rounds else "")

"""What the bot may use up or change for good, beyond what a goal names."""

from dataclasses import dataclass

__all__ = ["CAREFUL", "Permissions"]


@dataclass(frozen=True)
class Permissions:
    """A storyline has all of these. Nothing ever releases a Pokémon."""

    toss: bool = True
    """Throw away, sell or use up items to make room or money. Without it, spare items go to the PC."""
    forget: bool = True
    """Let a new move replace an old one."""
    evolve: bool = True
    machines: bool = True
    """Spend a TM."""
    master_ball: bool = False
    """Throw it at any quarry, when there is no other ball."""
    one_time_encounters: bool = True
    """Clear a standing Pokémon out of the way, which ends the only chance to catch it."""


CAREFUL = Permissions(toss=False, forget=False, evolve=False, machines=False, one_time_encounters=False)
"""For somebody's own save."""

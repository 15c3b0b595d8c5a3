"""Everything that can go wrong, by who has to act on it."""

__all__ = [
    "BadInput",
    "Blackout",
    "Cancelled",
    "Cornered",
    "GoalFailed",
    "Halted",
    "Impossible",
    "LedgehopError",
    "NavigationError",
    "OutOfFrames",
    "RuleBroken",
    "Stuck",
    "UnknownName",
]


class LedgehopError(Exception):
    """The base of ledgehop's own errors."""


class BadInput(LedgehopError):
    """The user has to fix a file, a name or an option. Playing on cannot help."""


class UnknownName(BadInput):
    """A name that the game does not have."""


class Cancelled(LedgehopError):
    """The user asked the run to stop."""


class RuleBroken(LedgehopError):
    """A challenge is lost. That ends the run, whatever the goal and its retries."""


class Halted(LedgehopError):
    """Playing on would lose something, as a shiny Pokémon with no ball for it. The run ends at a checkpoint there."""


class GoalFailed(LedgehopError):
    """An attempt at a goal failed. The runner may retry it."""


class Impossible(GoalFailed):
    """No further attempt could do better, so the runner makes none."""


class NavigationError(GoalFailed):
    """There is no way to the destination, or the way stayed blocked."""


class Stuck(GoalFailed):
    """The game did not respond as expected."""


class OutOfFrames(Stuck):
    """A frame budget ran out."""


class Cornered(Stuck):
    """The battle could go on only with a move that a challenge forbids. A reload is the way out."""


class Blackout(GoalFailed):
    """The whole party fainted, and the player woke up at the last healer."""

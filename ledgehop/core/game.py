"""The seam: everything above it sees a game through this protocol, in names and typed values."""

from typing import Protocol

from ledgehop.core.actions import Answers, ComputerActions, Controls, MenuActions, Movement
from ledgehop.core.exp_share import ExpShare
from ledgehop.core.prompts import Prompt
from ledgehop.core.readings import (
    BagReadings,
    BattleReadings,
    CartridgeFacts,
    FieldReadings,
    PartyReadings,
    StoryReadings,
)
from ledgehop.core.seeker import Seeker
from ledgehop.core.state import SaveList

__all__ = ["Game", "Readings"]


class Readings(CartridgeFacts, PartyReadings, BagReadings, StoryReadings, FieldReadings, BattleReadings, Protocol):
    """Reading never lets time pass."""

    from_save: bool
    """Whether the cartridge was booted with a save in it."""
    same_dice_after_reset: bool
    """Whether its dice start alike at every reset, so that only the time since then tells one try from the next."""

    exp_share: ExpShare | None
    seeker: Seeker | None
    """In a game that has one."""

    def prompt(self) -> Prompt: ...

    def frames(self) -> int:
        """For how long the run has gone on."""

    def damaged(self) -> tuple[SaveList, ...]:
        """The lists whose count or end is impossible. An action that would touch one raises `GoalFailed`."""


class Game(Readings, Controls, Answers, Movement, MenuActions, ComputerActions, Protocol):
    """Every action answers a prompt, and raises `Stuck` if the game does not take it.

    An action returns once its last press is taken; whatever follows is a new prompt.
    """

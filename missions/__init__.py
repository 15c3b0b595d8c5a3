"""Storylines: one short file a mission, and a `MISSION_SEQUENCE` a game."""

from ledgehop.missions.loading import Mission, check_mission, load_mission, storyline
from ledgehop.missions.tunable import any_order, choice, maybe, number

__all__ = ["Mission", "any_order", "check_mission", "choice", "load_mission", "maybe", "number", "storyline"]

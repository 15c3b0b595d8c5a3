"""The opening is the same as in Red: the same places, people and events."""

from ledgehop.missions.kanto.start_game import GOALS, MISSION_NAME

__all__ = ["GOALS", "MISSION_NAME"]

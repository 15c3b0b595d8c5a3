"""Storylines: one short file a mission, and a `MISSION_SEQUENCE` a game."""

from ledgehop.missions.loading import Mission, check_mission, load_mission, storyline

__all__ = ["Mission", "check_mission", "load_mission", "storyline"]

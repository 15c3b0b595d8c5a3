"""The way to the first badge is the same as in Red: the same errand, shop and gym."""

from ledgehop.missions.kanto.beat_brock import GOALS, MISSION_NAME

__all__ = ["GOALS", "MISSION_NAME"]

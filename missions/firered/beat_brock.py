from ledgehop.missions.kanto.beat_brock import GOALS, MISSION_NAME

__all__ = ["GOALS", "MISSION_NAME"]

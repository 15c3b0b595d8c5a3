from ledgehop.missions.kanto.start_game import GOALS, MISSION_NAME

__all__ = ["GOALS", "MISSION_NAME"]

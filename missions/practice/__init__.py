"""Hopwick Vale, the practice game."""

MISSION_SEQUENCE = [
    "start_game",
    "beat_wren",
    "beat_corwin",
    "beat_league",
]

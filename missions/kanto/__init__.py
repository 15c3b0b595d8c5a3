"""Red and Blue."""

MISSION_SEQUENCE = [
    "start_game",
    "beat_brock",
    "beat_misty",
]

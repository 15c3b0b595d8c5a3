"""FireRed, as far as the second badge."""

MISSION_SEQUENCE = ["start_game", "beat_brock", "beat_misty"]

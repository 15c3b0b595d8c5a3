"""FireRed plays Red's missions, as far as they go here."""

MISSION_SEQUENCE = ["start_game", "beat_brock", "beat_misty"]

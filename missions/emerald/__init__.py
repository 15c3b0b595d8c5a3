"""Emerald."""

MISSION_SEQUENCE = [
    "start_game",
    "beat_roxanne",
    "deliver_devon_goods",
    "beat_brawly",
    "beat_wattson",
    "beat_flannery",
    "beat_norman",
    "beat_winona",
    "stop_the_teams",
    "beat_tate_and_liza",
    "wake_rayquaza",
    "beat_juan",
    "beat_elite_four",
]

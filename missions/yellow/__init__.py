"""Yellow, along the runners' route with Nidoking. A team without one leaves out the goals that are meant for it."""

MISSION_SEQUENCE = [
    "start_game",
    "beat_brock",
    "beat_misty",
    "beat_surge",
    "rescue_mr_fuji",
    "free_silph_co",
    "beat_erika",
    "beat_koga",
    "beat_sabrina",
    "beat_blaine",
    "beat_giovanni",
    "beat_elite_four",
]

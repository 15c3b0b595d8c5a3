from ledgehop.goals import BeatTrainerGoal, EliteFourGoal, SuppliesGoal

MISSION_NAME = "beat_elite_four"

GOALS = [
    BeatTrainerGoal("Rival 2", "Route 22"),
    SuppliesGoal({"Full Restore": 6, "Revive": 3}, "Indigo Plateau"),
    EliteFourGoal(),
]

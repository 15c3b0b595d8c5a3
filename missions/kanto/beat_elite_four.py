from ledgehop.goals import BeatTrainerGoal, EliteFourGoal, SuppliesGoal

MISSION_NAME = "beat_elite_four"

GOALS = [
    SuppliesGoal({"X Special": 3, "X Attack": 2}, "Celadon"),
    BeatTrainerGoal("Rival 2", "Route 22"),
    SuppliesGoal({"Revive": 5, "Full Restore": 12}, "Indigo Plateau"),
    EliteFourGoal(),
]

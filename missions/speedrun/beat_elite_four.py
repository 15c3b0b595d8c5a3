from ledgehop.goals import BeatTrainerGoal, EliteFourGoal, SuppliesGoal

MISSION_NAME = "beat_elite_four"

GOALS = [
    BeatTrainerGoal("Rival 2", "Route 22"),
    SuppliesGoal({"Revive": 4, "Full Restore": 11}, "Indigo Plateau"),
    EliteFourGoal(),
]

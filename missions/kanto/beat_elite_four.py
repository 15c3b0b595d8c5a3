from ledgehop.goals import BeatTrainerGoal, EliteFourGoal, ItemCondition, SuppliesGoal, TeachGoal

MISSION_NAME = "beat_elite_four"

GOALS = [
    BeatTrainerGoal("Rival 2", "Route 22"),
    SuppliesGoal({"Revive": 5, "Full Restore": 12}, "Indigo Plateau"),
    TeachGoal("Fissure", only_if=ItemCondition("X Accuracy"), optional=True),
    EliteFourGoal(),
]

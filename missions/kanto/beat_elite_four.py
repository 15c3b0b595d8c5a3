from ledgehop.goals import BeatTrainerGoal, EliteFourGoal, HealGoal, SuppliesGoal

MISSION_NAME = "beat_elite_four"

GOALS = [
    SuppliesGoal({"X Special": 8, "X Attack": 6, "X Speed": 4}, "Celadon"),
    HealGoal("Viridian"),
    BeatTrainerGoal("Rival 2", "Route 22"),
    HealGoal("Indigo Plateau"),
    SuppliesGoal({"Full Restore": 8, "Revive": 4}, "Indigo Plateau"),
    EliteFourGoal(),
]

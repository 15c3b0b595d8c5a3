from ledgehop.goals import BeatTrainerGoal, EliteFourGoal, HealGoal, SuppliesGoal

MISSION_NAME = "beat_elite_four"

GOALS = [
    SuppliesGoal({"X Special": 10, "X Attack": 6}, "Celadon"),
    HealGoal("Viridian"),
    BeatTrainerGoal("Rival 2", "Route 22"),
    HealGoal("Indigo Plateau"),
    SuppliesGoal({"Revive": 5, "Full Restore": 15}, "Indigo Plateau"),
    EliteFourGoal(),
]

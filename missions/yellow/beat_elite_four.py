from ledgehop.goals import BeatTrainerGoal, CandyGoal, EliteFourGoal, PickUpGoal, SuppliesGoal

MISSION_NAME = "beat_elite_four"

GOALS = [
    BeatTrainerGoal("Rival 2", "Route 22"),
    PickUpGoal("Rare Candy", "Victory Road 1F", optional=True),
    SuppliesGoal({"Revive": 4, "Full Restore": 9}, "Indigo Plateau"),
    CandyGoal(),
    EliteFourGoal(),
]

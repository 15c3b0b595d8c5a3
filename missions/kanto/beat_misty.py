from ledgehop.goals import BestMovesGoal, GymGoal, HealGoal, PickUpGoal, SuppliesGoal

MISSION_NAME = "beat_misty"

GOALS = [
    SuppliesGoal({"Potion": 5, "Antidote": 2}, "Pewter"),
    HealGoal("Mt. Moon"),
    PickUpGoal("TM01", "Mt. Moon B2F"),
    BestMovesGoal(),
    HealGoal("Cerulean"),
    GymGoal("Cerulean"),
    BestMovesGoal(),
]

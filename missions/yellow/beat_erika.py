from ledgehop.goals import GymGoal, SuppliesGoal

MISSION_NAME = "beat_erika"

GOALS = [
    SuppliesGoal({"X Accuracy": 10, "X Speed": 8, "X Special": 4}, "Celadon"),
    GymGoal("Celadon"),
]

from ledgehop.goals import BestMovesGoal, GymGoal, HealGoal, MinLevelCondition, SuppliesGoal, TrainGoal

MISSION_NAME = "beat_norman"

GOALS = [
    TrainGoal(MinLevelCondition(slot=0, level=36)),  # the last evolution, while the mountain has trainers to beat
    HealGoal("Petalburg"),
    SuppliesGoal({"X Attack": 8, "X Defend": 4, "X Speed": 3, "Super Potion": 6}, "Petalburg"),
    GymGoal("Petalburg", max_retries=6),
    BestMovesGoal(),
]

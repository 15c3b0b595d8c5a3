from ledgehop.goals import BestMovesGoal, GymGoal, HealGoal, SuppliesGoal

MISSION_NAME = "beat_norman"

GOALS = [
    HealGoal("Petalburg"),
    SuppliesGoal({"X Attack": 8, "X Defend": 4, "X Speed": 3, "Super Potion": 6}, "Petalburg"),
    GymGoal("Petalburg", max_retries=6),
    BestMovesGoal(),
]

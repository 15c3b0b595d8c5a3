from ledgehop.goals import BestMovesGoal, GymGoal, HealGoal

MISSION_NAME = "beat_norman"

GOALS = [
    HealGoal("Petalburg"),
    GymGoal("Petalburg"),
    BestMovesGoal(),
]

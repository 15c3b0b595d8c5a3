from ledgehop.goals import GymGoal, HealGoal

MISSION_NAME = "beat_giovanni"

GOALS = [
    HealGoal("Viridian"),
    GymGoal("Viridian"),
]

from ledgehop.goals import GymGoal, HealGoal, StoreGoal

MISSION_NAME = "beat_giovanni"

GOALS = [
    HealGoal("Viridian"),
    StoreGoal(["Card Key", "Secret Key"]),
    GymGoal("Viridian"),
]

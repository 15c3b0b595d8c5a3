from ledgehop.goals import ChainGoal, GymGoal, HealGoal

MISSION_NAME = "beat_giovanni"

GOALS = [
    ChainGoal(
        HealGoal("Viridian"),
        GymGoal("Viridian"),
    ),
]

from ledgehop.goals import GymGoal

MISSION_NAME = "beat_giovanni"

GOALS = [
    GymGoal("Viridian", make_room=False),
]

from ledgehop.goals import GymGoal

MISSION_NAME = "beat_sabrina"

GOALS = [
    GymGoal("Saffron", make_room=False),
]

from ledgehop.goals import GymGoal

MISSION_NAME = "beat_erika"

GOALS = [
    GymGoal("Celadon", make_room=False),
]

from ledgehop.goals import GymGoal

MISSION_NAME = "beat_erika"

GOALS = [
    GymGoal("Celadon", gift=False),
]

from ledgehop.goals import BestMovesGoal, CatchStandingGoal, GymGoal

MISSION_NAME = "beat_juan"

GOALS = [
    CatchStandingGoal("Rayquaza", "Sky Pillar Top", ball="Master Ball", optional=True),
    BestMovesGoal(),
    GymGoal("Sootopolis"),
]

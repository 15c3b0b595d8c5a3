from ledgehop.goals import BestMovesGoal, CatchStandingGoal, GymGoal, SuppliesGoal

MISSION_NAME = "beat_juan"

GOALS = [
    CatchStandingGoal("Rayquaza", "Sky Pillar Top", ball="Master Ball", optional=True),
    SuppliesGoal({"TM25": 1, "TM38": 1, "X Special": 14, "X Attack": 8, "X Speed": 4}, "Lilycove"),
    BestMovesGoal(),
    GymGoal("Sootopolis"),
]

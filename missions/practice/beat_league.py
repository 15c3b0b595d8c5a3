from ledgehop.goals import BestMovesGoal, EliteFourGoal

MISSION_NAME = "beat_league"

GOALS = [
    BestMovesGoal(),
    EliteFourGoal(chance=0.9),
]

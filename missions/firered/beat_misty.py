from ledgehop.goals import EventCondition, InteractGoal, MinLevelCondition, TrainGoal
from ledgehop.goals.chains import unchained
from ledgehop.missions.kanto import beat_misty as on_red

MISSION_NAME = on_red.MISSION_NAME

# Red's detour for Mega Punch. Here a tutor teaches it, and the rival is stronger, with few trainers left before him.
_DETOUR = [
    TrainGoal(MinLevelCondition(slot=0, level=19)),
    InteractGoal("Black Belt", "Route 4", EventCondition("learnt_mega_punch"), answers=(True, True, 0), optional=True),
]

GOALS = [each for goal in unchained(on_red.GOALS) for each in (_DETOUR if goal.optional else [goal])]

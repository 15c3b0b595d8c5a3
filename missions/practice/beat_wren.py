from ledgehop.goals import (
    BuyGoal,
    CatchGoal,
    DeliverParcelGoal,
    FetchParcelGoal,
    GymGoal,
    HealGoal,
    MinLevelCondition,
    TrainGoal,
)

MISSION_NAME = "beat_wren"

GOALS = [
    BuyGoal("Snare", 5, "Fernby"),
    FetchParcelGoal(),
    CatchGoal("Pipwing", "Route 1"),
    DeliverParcelGoal(),
    TrainGoal(MinLevelCondition(slot=0, level=7)),
    HealGoal("Fernby"),
    GymGoal("Fernby", chance=0.95),
]

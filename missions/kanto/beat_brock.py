from ledgehop.goals import (
    DeliverParcelGoal,
    FetchParcelGoal,
    GymGoal,
    HealGoal,
    MinLevelCondition,
    SuppliesGoal,
    TrainGoal,
)

MISSION_NAME = "beat_brock"

GOALS = [
    FetchParcelGoal(),
    DeliverParcelGoal(),
    SuppliesGoal({"Antidote": 4}, "Viridian"),
    TrainGoal(MinLevelCondition(slot=0, level=8), "Route 2"),
    HealGoal("Pewter"),
    GymGoal("Pewter"),
]

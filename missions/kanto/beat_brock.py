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
    SuppliesGoal({"Antidote": 3}, "Viridian"),
    TrainGoal(MinLevelCondition(slot=0, level=8)),
    HealGoal("Pewter"),
    GymGoal("Pewter"),
]

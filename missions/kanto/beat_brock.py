from ledgehop.goals import (
    BeatTrainerGoal,
    DeliverParcelGoal,
    FetchParcelGoal,
    GymGoal,
    HealGoal,
    MinLevelCondition,
    PickUpGoal,
    SuppliesGoal,
    TrainGoal,
)

MISSION_NAME = "beat_brock"

GOALS = [
    FetchParcelGoal(),
    DeliverParcelGoal(),
    SuppliesGoal({"Antidote": 4, "Poké Ball": 5}, "Viridian"),
    PickUpGoal("Potion", "Viridian City", optional=True),
    BeatTrainerGoal("Bug Catcher 3", "Viridian Forest", optional=True),  # he bars the way, and is worth three wild foes
    TrainGoal(MinLevelCondition(slot=0, level=8), "Route 2"),
    HealGoal("Pewter"),
    GymGoal("Pewter"),
]

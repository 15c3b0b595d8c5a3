from ledgehop.goals import (
    BeatTrainerGoal,
    CatchGoal,
    DeliverParcelGoal,
    FetchParcelGoal,
    GymGoal,
    HealGoal,
    MinLevelCondition,
    PickUpGoal,
    ReorderGoal,
    SuppliesGoal,
    TrainGoal,
)

MISSION_NAME = "beat_brock"

GOALS = [
    FetchParcelGoal(),
    DeliverParcelGoal(),
    SuppliesGoal({"Poké Ball": 12, "Antidote": 2}, "Viridian"),
    CatchGoal("Nidoran♂", "Route 22", min_level=3, nickname="B"),
    PickUpGoal("Potion", "Viridian City"),
    BeatTrainerGoal("Bug Catcher 3", "Viridian Forest"),
    TrainGoal(MinLevelCondition(slot=0, level=8), "Route 2"),  # for Bubble
    HealGoal("Pewter"),
    ReorderGoal("Nidoran♂"),
    GymGoal("Pewter", trainee="Nidoran♂"),
]

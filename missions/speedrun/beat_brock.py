from ledgehop.goals import (
    BeatTrainerGoal,
    CatchGoal,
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
    SuppliesGoal({"Poké Ball": 7, "Antidote": 2}, "Viridian"),
    CatchGoal("Nidoran♂", "Route 22", min_level=3, nickname="B"),  # each letter takes a frame to print
    TrainGoal(MinLevelCondition(slot=0, level=7), "Route 22"),
    HealGoal("Viridian"),
    PickUpGoal("Potion", "Viridian City"),
    BeatTrainerGoal("Bug Catcher 3", "Viridian Forest"),
    HealGoal("Pewter"),
    GymGoal("Pewter", trainee="Nidoran♂"),
]

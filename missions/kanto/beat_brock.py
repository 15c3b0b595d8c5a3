from ledgehop.goals import (
    BeatTrainerGoal,
    DeliverParcelGoal,
    EventCondition,
    FetchParcelGoal,
    GymGoal,
    HealGoal,
    InteractGoal,
    MinLevelCondition,
    PickUpGoal,
    SuppliesGoal,
    TrainGoal,
)

MISSION_NAME = "beat_brock"

GOALS = [
    FetchParcelGoal(),
    DeliverParcelGoal(),
    InteractGoal("Youngster", "Route 1", EventCondition("got_potion_sample"), optional=True),
    SuppliesGoal({"Antidote": 4, "Poké Ball": 5}, "Viridian"),
    PickUpGoal("Potion", "Viridian City", optional=True),
    # After a lost first battle. He gives the experience of five wild Pokémon.
    BeatTrainerGoal("Bug Catcher", "Viridian Forest", only_if=~MinLevelCondition(slot=0, level=6), optional=True),
    BeatTrainerGoal("Bug Catcher 3", "Viridian Forest", optional=True),  # he bars the way, and is worth three wild foes
    TrainGoal(MinLevelCondition(slot=0, level=8), "Route 2"),
    HealGoal("Pewter"),
    GymGoal("Pewter"),
]

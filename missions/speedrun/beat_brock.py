from ledgehop.goals import (
    BeatTrainerGoal,
    CatchGoal,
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
    InteractGoal("Youngster", "Route 1", EventCondition("got_potion_sample")),
    SuppliesGoal({"Poké Ball": 12, "Antidote": 2}, "Viridian"),
    CatchGoal("Nidoran♂", "Route 22", min_level=3, nickname="B"),
    PickUpGoal("Potion", "Viridian City"),
    # After a lost first battle. He gives the experience of five wild Pokémon.
    BeatTrainerGoal("Bug Catcher", "Viridian Forest", only_if=~MinLevelCondition(slot=0, level=6)),
    BeatTrainerGoal("Bug Catcher 3", "Viridian Forest"),
    TrainGoal(MinLevelCondition(slot=0, level=8), "Route 2"),  # for Bubble
    # A Nidoran♂ that has had to fight would skip level 8 against Brock, and never learn Horn Attack.
    TrainGoal(MinLevelCondition(slot=1, level=7), "Route 2", only_if=MinLevelCondition(slot=1, level=5)),
    HealGoal("Pewter"),
    GymGoal("Pewter", trainee="Nidoran♂"),
]

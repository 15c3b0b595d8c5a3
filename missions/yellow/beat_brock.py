from ledgehop.goals import (
    BeatTrainerGoal,
    CatchGoal,
    DeliverParcelGoal,
    FetchParcelGoal,
    GymGoal,
    HealGoal,
    RaiseGoal,
    ReorderGoal,
    SuppliesGoal,
    TeamGoal,
)

MISSION_NAME = "beat_brock"

GOALS = [
    FetchParcelGoal(),
    DeliverParcelGoal(),
    SuppliesGoal({"Poké Ball": 6, "Potion": 5}, "Viridian"),
    CatchGoal("Nidoran♂", "Route 2", min_level=6, nickname="B"),  # each letter takes a frame to print
    TeamGoal(["Nidoran♂"]),
    ReorderGoal("Nidoran♂"),
    BeatTrainerGoal("Bug Catcher", "Viridian Forest"),
    BeatTrainerGoal("Bug Catcher 2", "Viridian Forest"),
    BeatTrainerGoal("Bug Catcher 4", "Viridian Forest"),
    BeatTrainerGoal("Bug Catcher 3", "Viridian Forest"),
    HealGoal("Pewter"),
    BeatTrainerGoal("Jr.Trainer♂", "Pewter Gym"),
    RaiseGoal("Nidoran♂", 12, "Route 2"),  # for Double Kick
    GymGoal("Pewter"),
]

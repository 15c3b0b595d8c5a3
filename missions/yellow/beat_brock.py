from ledgehop.goals import (
    BeatTrainerGoal,
    CatchGoal,
    DeliverParcelGoal,
    FetchParcelGoal,
    GymGoal,
    HealGoal,
    RaiseGoal,
    ReorderGoal,
    SpeciesCondition,
    SuppliesGoal,
    TeamGoal,
)

MISSION_NAME = "beat_brock"

NIDORAN = SpeciesCondition("Nidoran♂", in_party=True)

GOALS = [
    FetchParcelGoal(),
    DeliverParcelGoal(),
    SuppliesGoal({"Poké Ball": 7, "Potion": 5}, "Viridian"),
    # Pikachu can hardly hurt Brock's team. A Nidoran♂ of a lower level takes longer to train than this one to find.
    CatchGoal("Nidoran♂", "Route 2", min_level=6, nickname="B", optional=True),
    TeamGoal(["Nidoran♂"], only_if=NIDORAN, optional=True),
    ReorderGoal("Nidoran♂", only_if=NIDORAN),
    BeatTrainerGoal("Bug Catcher", "Viridian Forest", optional=True),
    BeatTrainerGoal("Bug Catcher 2", "Viridian Forest", optional=True),
    BeatTrainerGoal("Bug Catcher 4", "Viridian Forest", optional=True),
    BeatTrainerGoal("Bug Catcher 3", "Viridian Forest", optional=True),
    HealGoal("Pewter"),
    BeatTrainerGoal("Jr.Trainer♂", "Pewter Gym", optional=True),
    RaiseGoal("Nidoran♂", 12, "Route 2", only_if=NIDORAN, optional=True),  # for Double Kick
    TeamGoal([], optional=True),  # it is the strongest by now, and the others may step in
    GymGoal("Pewter"),
]

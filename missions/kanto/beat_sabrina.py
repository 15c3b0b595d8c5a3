from ledgehop.goals import (
    BeatTrainerGoal,
    BestMovesGoal,
    CatchStandingGoal,
    EventCondition,
    GymGoal,
    HealGoal,
    InteractGoal,
    PickUpGoal,
    SpeciesCondition,
    SuppliesGoal,
)

MISSION_NAME = "beat_sabrina"

GOALS = [
    HealGoal("Saffron"),
    SuppliesGoal({"Hyper Potion": 4, "Revive": 3}, "Saffron"),
    PickUpGoal("Card Key", "Silph Co. 5F"),
    PickUpGoal("TM26", "Silph Co. 10F", optional=True),
    PickUpGoal("Rare Candy", "Silph Co. 10F", optional=True),
    BestMovesGoal(),
    BeatTrainerGoal("Rival", "Silph Co. 7F"),
    InteractGoal("Lapras Keeper", "Silph Co. 7F", SpeciesCondition("Lapras"), optional=True),
    BeatTrainerGoal("Giovanni", "Silph Co. 11F"),
    InteractGoal("President", "Silph Co. 11F", EventCondition("got_master_ball")),
    CatchStandingGoal("Zapdos", "Power Plant", ball="Master Ball", optional=True),
    PickUpGoal("Max Elixer", "Power Plant", optional=True),
    BestMovesGoal(),
    GymGoal("Saffron"),
]

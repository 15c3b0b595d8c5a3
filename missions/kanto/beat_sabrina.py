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
    PickUpGoal("TM26", "Silph Co. 10F"),
    PickUpGoal("Rare Candy", "Silph Co. 10F"),
    BestMovesGoal(),
    BeatTrainerGoal("Rival", "Silph Co. 7F"),
    InteractGoal("Lapras Keeper", "Silph Co. 7F", SpeciesCondition("Lapras")),
    BeatTrainerGoal("Giovanni", "Silph Co. 11F"),
    InteractGoal("President", "Silph Co. 11F", EventCondition("got_master_ball")),
    CatchStandingGoal("Zapdos", "Power Plant", ball="Master Ball"),
    PickUpGoal("Max Elixer", "Power Plant"),
    BestMovesGoal(),
    GymGoal("Saffron"),
]

from ledgehop.core.conditions import FieldMoveCondition
from ledgehop.goals import (
    BeatTrainerGoal,
    BestMovesGoal,
    CatchStandingGoal,
    ChainGoal,
    EventCondition,
    GymGoal,
    HealGoal,
    InteractGoal,
    PickUpGoal,
    SuppliesGoal,
)

MISSION_NAME = "beat_sabrina"

GOALS = [
    ChainGoal(
        HealGoal("Saffron"),
        SuppliesGoal({"Hyper Potion": 6, "Escape Rope": 4, "Revive": 3, "Max Repel": 4}, "Saffron"),
        PickUpGoal("Card Key", "Silph Co. 5F"),
        BeatTrainerGoal("Rival", "Silph Co. 7F"),
    ),
    InteractGoal("Lapras Keeper", "Silph Co. 7F", FieldMoveCondition("Surf"), optional=True),
    ChainGoal(
        BeatTrainerGoal("Giovanni", "Silph Co. 11F"),
        InteractGoal("President", "Silph Co. 11F", EventCondition("got_master_ball")),
    ),
    CatchStandingGoal("Zapdos", "Power Plant", ball="Master Ball", optional=True),
    ChainGoal(
        BestMovesGoal(),
        GymGoal("Saffron"),
    ),
]

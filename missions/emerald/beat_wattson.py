from ledgehop.goals import (
    BeatTrainerGoal,
    EventCondition,
    GiftGoal,
    GymGoal,
    HealGoal,
    InteractGoal,
    MinLevelCondition,
    SuppliesGoal,
    TrainGoal,
)

MISSION_NAME = "beat_wattson"

GOALS = [
    InteractGoal("Dock", "Stern's Shipyard 1F", EventCondition("met_dock")),
    HealGoal("Slateport"),
    InteractGoal("Captain Stern", "Oceanic Museum 2F", EventCondition("delivered_devon_goods")),
    SuppliesGoal({"Parlyz Heal": 2, "Repel": 4}, "Slateport"),
    TrainGoal(MinLevelCondition(slot=0, level=24)),
    SuppliesGoal({"Super Potion": 6}, "Slateport"),
    BeatTrainerGoal("Rival", "Route 110", max_retries=6),
    HealGoal("Mauville"),
    InteractGoal("Rydel", "Mauville Bike Shop", EventCondition("got_bicycle"), answers=(True, "MACH")),
    GiftGoal("HM06", "Scientist", "Mauville House 1"),
    SuppliesGoal({"Super Potion": 5, "Parlyz Heal": 3, "X Attack": 3, "Great Ball": 3}, "Mauville"),
    BeatTrainerGoal("Wally", "Mauville City"),
    GymGoal("Mauville", max_retries=6),
]

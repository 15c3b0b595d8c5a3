from ledgehop.goals import BeatTrainerGoal, EventCondition, GiftGoal, GymGoal, HealGoal, InteractGoal, SuppliesGoal

MISSION_NAME = "beat_wattson"

GOALS = [
    InteractGoal("Dock", "Stern's Shipyard 1F", EventCondition("met_dock")),
    HealGoal("Slateport"),
    InteractGoal("Captain Stern", "Oceanic Museum 2F", EventCondition("delivered_devon_goods")),
    SuppliesGoal({"Super Potion": 5, "Parlyz Heal": 2, "Repel": 4}, "Slateport"),
    BeatTrainerGoal("Rival", "Route 110"),
    HealGoal("Mauville"),
    InteractGoal("Rydel", "Mauville Bike Shop", EventCondition("got_bicycle"), answers=(True, 0)),  # the Mach Bike
    GiftGoal("HM06", "Scientist", "Mauville House 1"),
    SuppliesGoal({"Super Potion": 5, "Parlyz Heal": 3, "X Attack": 3, "Great Ball": 3}, "Mauville"),
    BeatTrainerGoal("Wally", "Mauville City"),
    GymGoal("Mauville"),
]

from ledgehop.goals import BeatTrainerGoal, EventCondition, GiftGoal, GymGoal, HealGoal, InteractGoal, SuppliesGoal

MISSION_NAME = "beat_wattson"

GOALS = [
    InteractGoal("Dock", "Stern's Shipyard 1F", EventCondition("met_dock")),
    HealGoal("Slateport"),
    SuppliesGoal({"Super Potion": 5, "Parlyz Heal": 3, "Repel": 6, "Great Ball": 5}, "Slateport"),
    InteractGoal("Captain Stern", "Oceanic Museum 2F", EventCondition("delivered_devon_goods")),
    BeatTrainerGoal("Rival", "Route 110"),
    HealGoal("Mauville"),
    InteractGoal("Rydel", "Mauville Bike Shop", EventCondition("got_bicycle"), answers=(True, 0)),
    GiftGoal("HM06", "Scientist", "Mauville House 1"),
    BeatTrainerGoal("Wally", "Mauville City"),
    GymGoal("Mauville"),
]

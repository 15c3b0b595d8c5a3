from ledgehop.goals import BeatTrainerGoal, EventCondition, GiftGoal, GymGoal, HealGoal, InteractGoal, SuppliesGoal

MISSION_NAME = "beat_wattson"

GOALS = [
    SuppliesGoal({"Super Potion": 6, "Repel": 2}, "Slateport"),
    HealGoal("Slateport"),
    BeatTrainerGoal("Rival", "Route 110", max_retries=6),
    HealGoal("Mauville"),
    InteractGoal("Rydel", "Mauville Bike Shop", EventCondition("got_bicycle"), answers=(True, "MACH")),
    GiftGoal("HM06", "Scientist", "Mauville House 1"),
    SuppliesGoal({"Super Potion": 5, "Parlyz Heal": 3, "X Attack": 3, "Great Ball": 3}, "Mauville"),
    BeatTrainerGoal("Wally", "Mauville City"),
    GymGoal("Mauville", max_retries=6),
]

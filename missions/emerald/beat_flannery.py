from ledgehop.goals import (
    BeatTrainerGoal,
    BestMovesGoal,
    CarrierGoal,
    EventCondition,
    GymGoal,
    HealGoal,
    InteractGoal,
    NavigateGoal,
    SuppliesGoal,
)

MISSION_NAME = "beat_flannery"

GOALS = [
    CarrierGoal("Dive", target_map="Route 117"),  # a Marill, which takes Rock Smash and Strength too
    SuppliesGoal({"Repel": 8, "X Special": 4}, "Verdanturf"),
    InteractGoal("Wanda's Boyfriend", "Rusturf Tunnel", EventCondition("got_hm04")),
    BestMovesGoal(),
    HealGoal("Fallarbor"),
    SuppliesGoal({"Super Potion": 8, "X Attack": 6, "X Defend": 4, "X Speed": 4, "Super Repel": 5}, "Fallarbor"),
    InteractGoal("Cozmo", "Meteor Falls 1F 1R", EventCondition("meteorite_stolen")),
    BeatTrainerGoal("Maxie", "Mt. Chimney"),
    HealGoal("Lavaridge"),
    SuppliesGoal({"Energy Root": 6, "Heal Powder": 3}, "Lavaridge"),
    GymGoal("Lavaridge", max_retries=6),
    NavigateGoal("Route 112", until=EventCondition("got_go_goggles")),
    BestMovesGoal(),
]

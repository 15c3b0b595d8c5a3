from ledgehop.goals import (
    BeatTrainerGoal,
    BestMovesGoal,
    CarrierGoal,
    EventCondition,
    GymGoal,
    HealGoal,
    InteractGoal,
    NavigateGoal,
)

MISSION_NAME = "beat_flannery"

GOALS = [
    CarrierGoal("Dive", target_map="Route 117"),
    InteractGoal("Wanda's Boyfriend", "Rusturf Tunnel", EventCondition("got_hm04")),
    BestMovesGoal(),
    HealGoal("Fallarbor"),
    NavigateGoal("Meteor Falls 1F 1R", (14, 18), until=EventCondition("meteorite_stolen")),
    BeatTrainerGoal("Maxie", "Mt. Chimney"),
    HealGoal("Lavaridge"),
    GymGoal("Lavaridge"),
    NavigateGoal("Route 112", until=EventCondition("got_go_goggles")),
]

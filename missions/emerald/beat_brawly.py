from ledgehop.goals import EventCondition, GymGoal, HealGoal, InteractGoal, NavigateGoal

MISSION_NAME = "beat_brawly"

GOALS = [
    NavigateGoal("Route 116", until=EventCondition("asked_to_recover_devon_goods")),
    InteractGoal("Grunt", "Rusturf Tunnel", EventCondition("recovered_devon_goods")),
    InteractGoal("Devon Employee", "Rustboro City", EventCondition("got_pokenav")),
    NavigateGoal("Route 104", until=EventCondition("got_match_call")),
    HealGoal("Dewford"),
    InteractGoal("Steven", "Granite Cave Steven's Room", EventCondition("delivered_stevens_letter")),
    GymGoal("Dewford"),
]

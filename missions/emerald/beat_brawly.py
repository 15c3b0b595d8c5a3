from ledgehop.goals import BestMovesGoal, EventCondition, GymGoal, HealGoal, InteractGoal, NavigateGoal, SuppliesGoal

MISSION_NAME = "beat_brawly"

GOALS = [
    NavigateGoal("Route 116", until=EventCondition("asked_to_recover_devon_goods")),
    InteractGoal("Grunt", "Rusturf Tunnel", EventCondition("recovered_devon_goods")),
    InteractGoal("Devon Employee", "Rustboro City", EventCondition("got_pokenav")),
    SuppliesGoal({"X Attack": 4, "Super Potion": 3, "Repel": 2, "X Speed": 1}, "Rustboro"),
    BestMovesGoal(),
    InteractGoal("Rival", "Rustboro City", EventCondition("met_rustboro_rival"), answers=(False,)),
    HealGoal("Dewford"),
    InteractGoal("Steven", "Granite Cave Steven's Room", EventCondition("delivered_stevens_letter")),
    GymGoal("Dewford", chance=0.8, max_retries=6),
    BestMovesGoal(),
]

from ledgehop.goals import (
    BestMovesGoal,
    EventCondition,
    HealGoal,
    InteractGoal,
    MinLevelCondition,
    NavigateGoal,
    SuppliesGoal,
    TrainGoal,
)

MISSION_NAME = "deliver_devon_goods"

GOALS = [
    NavigateGoal("Route 116", until=EventCondition("asked_to_recover_devon_goods")),
    InteractGoal("Grunt", "Rusturf Tunnel", EventCondition("recovered_devon_goods")),
    InteractGoal("Devon Employee", "Rustboro City", EventCondition("got_pokenav")),
    SuppliesGoal({"X Attack": 4, "Super Potion": 3, "Repel": 2, "X Speed": 1}, "Rustboro"),
    BestMovesGoal(),
    InteractGoal("Rival", "Rustboro City", EventCondition("met_rustboro_rival"), answers=(False,)),
    HealGoal("Dewford"),
    InteractGoal("Steven", "Granite Cave Steven's Room", EventCondition("delivered_stevens_letter")),
    TrainGoal(MinLevelCondition(slot=0, level=18)),
    InteractGoal("Dock", "Stern's Shipyard 1F", EventCondition("met_dock")),
    HealGoal("Slateport"),
    InteractGoal("Captain Stern", "Oceanic Museum 2F", EventCondition("delivered_devon_goods")),
    SuppliesGoal({"Parlyz Heal": 2, "Repel": 4}, "Slateport"),
]

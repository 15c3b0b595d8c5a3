from ledgehop.goals import (
    BeatTrainerGoal,
    BestMovesGoal,
    CarrierGoal,
    EventCondition,
    GymGoal,
    HealGoal,
    InteractGoal,
    PickUpGoal,
    SuppliesGoal,
)

MISSION_NAME = "beat_winona"

GOALS = [
    PickUpGoal("Rare Candy", "Petalburg City", optional=True),
    SuppliesGoal({"X Attack": 12, "X Speed": 5, "Great Ball": 10, "Repel": 8}, "Petalburg"),
    CarrierGoal("Fly"),
    InteractGoal("Shelly", "Weather Institute 2F", EventCondition("freed_weather_institute")),
    BeatTrainerGoal("Rival", "Route 119"),
    HealGoal("Fortree"),
    SuppliesGoal({"Hyper Potion": 8, "Super Repel": 8, "Revive": 2}, "Fortree"),
    InteractGoal("Steven", "Route 120", EventCondition("got_devon_scope")),
    GymGoal("Fortree"),
    BestMovesGoal(),
]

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
    BeatTrainerGoal("Rival", "Route 119", max_retries=6),
    HealGoal("Fortree"),
    SuppliesGoal({"Hyper Potion": 6, "Super Repel": 12}, "Fortree"),
    InteractGoal("Steven", "Route 120", EventCondition("got_devon_scope")),
    GymGoal("Fortree", max_retries=6),
    BestMovesGoal(),
]

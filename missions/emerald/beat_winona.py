from ledgehop.goals import (
    BeatTrainerGoal,
    BestMovesGoal,
    CarrierGoal,
    EventCondition,
    GymGoal,
    HealGoal,
    InteractGoal,
    PickUpGoal,
    SpeciesCondition,
    SuppliesGoal,
)

MISSION_NAME = "beat_winona"

GOALS = [
    PickUpGoal("Rare Candy", "Petalburg City", optional=True),
    SuppliesGoal({"Great Ball": 5, "Repel": 12, "X Attack": 6, "X Speed": 2}, "Petalburg"),
    # Ice Beam is Swampert's answer to Tropius, Altaria and Xatu. The other starters cannot learn it.
    PickUpGoal("Storage Key", "Abandoned Ship Captain's Office", only_if=SpeciesCondition("Swampert"), optional=True),
    PickUpGoal("TM13", "Abandoned Ship Room B1F", only_if=SpeciesCondition("Swampert"), optional=True),
    BestMovesGoal(),
    CarrierGoal("Fly"),
    InteractGoal("Shelly", "Weather Institute 2F", EventCondition("freed_weather_institute")),
    BeatTrainerGoal("Rival", "Route 119", max_retries=6),
    HealGoal("Fortree"),
    SuppliesGoal({"Hyper Potion": 4, "Super Repel": 4}, "Fortree"),
    InteractGoal("Steven", "Route 120", EventCondition("got_devon_scope")),
    GymGoal("Fortree", max_retries=6),
    BestMovesGoal(),
]

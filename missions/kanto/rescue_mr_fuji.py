from ledgehop.goals import (
    BeatTrainerGoal,
    BestMovesGoal,
    BuyGoal,
    EventCondition,
    GiftGoal,
    HealGoal,
    InteractGoal,
    NavigateGoal,
    PickUpGoal,
    SuppliesGoal,
)

MISSION_NAME = "rescue_mr_fuji"

GOALS = [
    HealGoal("Rock Tunnel"),
    HealGoal("Celadon"),
    BuyGoal("Fresh Water", 2, "Celadon"),
    InteractGoal("Little Girl", "Celadon Mart Roof", EventCondition("got_tm13"), [True, "Fresh Water"], optional=True),
    BestMovesGoal(),
    SuppliesGoal({"Super Repel": 6, "Super Potion": 8, "Antidote": 4, "X Special": 12, "X Attack": 6}, "Celadon"),
    NavigateGoal("Saffron City", until=EventCondition("gave_saffron_guards_drink")),
    GiftGoal("HM02", "Brunette Girl", "Route 16 Fly House", optional=True),
    InteractGoal("Rocket 3", "Rocket Hideout B4F", EventCondition("rocket_dropped_lift_key")),
    PickUpGoal("Lift Key", "Rocket Hideout B4F"),
    BeatTrainerGoal("Giovanni", "Rocket Hideout B4F"),
    PickUpGoal("Silph Scope", "Rocket Hideout B4F"),
    PickUpGoal("Elixer", "Pokémon Tower 5F", optional=True),
    InteractGoal("Mr. Fuji", "Pokémon Tower 7F", EventCondition("rescued_mr_fuji")),
    GiftGoal("Poké Flute", "Mr. Fuji", "Mr. Fuji's House"),
]

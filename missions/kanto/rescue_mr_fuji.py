from ledgehop.goals import (
    BeatTrainerGoal,
    BestMovesGoal,
    BuyGoal,
    EventCondition,
    GiftGoal,
    HealGoal,
    InteractGoal,
    PickUpGoal,
    SuppliesGoal,
)

MISSION_NAME = "rescue_mr_fuji"

GOALS = [
    PickUpGoal("Elixer", "Underground Path West East", optional=True),
    PickUpGoal("Nugget", "Underground Path West East", optional=True),
    HealGoal("Celadon"),
    SuppliesGoal({"Super Repel": 8, "Super Potion": 8}, "Celadon"),
    BuyGoal("Fresh Water", 2, "Celadon"),
    InteractGoal("Little Girl", "Celadon Mart Roof", EventCondition("got_tm13"), [True, "Fresh Water"], optional=True),
    BestMovesGoal(),
    SuppliesGoal({"X Special": 20, "X Speed": 7, "X Accuracy": 4, "X Attack": 4}, "Celadon"),
    GiftGoal("HM02", "Brunette Girl", "Route 16 Fly House", optional=True),
    InteractGoal("Rocket 3", "Rocket Hideout B4F", EventCondition("rocket_dropped_lift_key")),
    PickUpGoal("Lift Key", "Rocket Hideout B4F"),
    PickUpGoal("Rare Candy", "Rocket Hideout B3F", optional=True),
    BeatTrainerGoal("Giovanni", "Rocket Hideout B4F"),
    PickUpGoal("Silph Scope", "Rocket Hideout B4F"),
    PickUpGoal("Elixer", "Pokémon Tower 4F", optional=True),
    PickUpGoal("Elixer", "Pokémon Tower 5F", optional=True),
    PickUpGoal("Rare Candy", "Pokémon Tower 6F", optional=True),
    InteractGoal("Mr. Fuji", "Pokémon Tower 7F", EventCondition("rescued_mr_fuji")),
    GiftGoal("Poké Flute", "Mr. Fuji", "Mr. Fuji's House"),
]

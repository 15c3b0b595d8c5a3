from ledgehop.goals import (
    BeatTrainerGoal,
    BuyGoal,
    EventCondition,
    GiftGoal,
    HealGoal,
    InteractGoal,
    PickUpGoal,
    SuppliesGoal,
    TeachGoal,
)

MISSION_NAME = "rescue_mr_fuji"

GOALS = [
    PickUpGoal("Elixer", "Underground Path West East"),
    PickUpGoal("Nugget", "Underground Path West East"),
    HealGoal("Celadon"),
    SuppliesGoal({"Super Repel": 9, "Super Potion": 5, "Revive": 2}, "Celadon"),
    BuyGoal("Fresh Water", 2, "Celadon"),
    InteractGoal("Little Girl", "Celadon Mart Roof", EventCondition("got_tm13"), [True, "Fresh Water"]),
    SuppliesGoal({"X Speed": 6, "X Accuracy": 13, "X Special": 2}, "Celadon"),
    TeachGoal("Ice Beam", "Nidoking", forget="Bubblebeam"),
    GiftGoal("HM02", "Brunette Girl", "Route 16 Fly House"),
    InteractGoal("Rocket 3", "Rocket Hideout B4F", EventCondition("rocket_dropped_lift_key")),
    PickUpGoal("Lift Key", "Rocket Hideout B4F"),
    PickUpGoal("Rare Candy", "Rocket Hideout B3F"),
    PickUpGoal("TM07", "Rocket Hideout B2F"),
    TeachGoal("Horn Drill", "Nidoking", forget="Horn Attack"),
    BeatTrainerGoal("Giovanni", "Rocket Hideout B4F"),
    PickUpGoal("Silph Scope", "Rocket Hideout B4F"),
    PickUpGoal("Elixer", "Pokémon Tower 4F"),
    PickUpGoal("Elixer", "Pokémon Tower 5F"),
    PickUpGoal("Rare Candy", "Pokémon Tower 6F"),
    InteractGoal("Mr. Fuji", "Pokémon Tower 7F", EventCondition("rescued_mr_fuji")),
    GiftGoal("Poké Flute", "Mr. Fuji", "Mr. Fuji's House"),
]

from ledgehop.goals import (
    BeatTrainerGoal,
    BestMovesGoal,
    CarrierGoal,
    EventCondition,
    GiftGoal,
    GymGoal,
    HealGoal,
    InteractGoal,
    PickUpGoal,
    ReadyCondition,
    SpeciesCondition,
    SuppliesGoal,
)

MISSION_NAME = "beat_misty"

GOALS = [
    SuppliesGoal({"Potion": 8, "Escape Rope": 1}, "Pewter"),
    CarrierGoal("Fly", target_map="Route 3"),  # it also lets the fighter step out, and shake off a Sand-Attack
    HealGoal("Mt. Moon"),
    PickUpGoal("TM01", "Mt. Moon B2F", optional=True),
    BestMovesGoal(),
    BeatTrainerGoal("Hiker", "Mt. Moon 1F", only_if=~SpeciesCondition("Charmander"), optional=True),
    HealGoal("Cerulean"),
    SuppliesGoal({"Potion": 9, "Poké Ball": 8, "Antidote": 4, "Parlyz Heal": 3}, "Cerulean"),
    PickUpGoal("Rare Candy", "Cerulean City", optional=True),
    GymGoal("Cerulean", only_if=ReadyCondition("Misty", "Cerulean Gym", chance=0.5), chance=0.8, optional=True),
    BestMovesGoal(),
    BeatTrainerGoal("Rival", "Cerulean City", chance=0.8),
    InteractGoal("Bill as a Pokémon", "Bill's House", EventCondition("bill_said_use_cell_separator")),
    InteractGoal("Cell Separator", "Bill's House", EventCondition("met_bill")),
    GiftGoal("S.S. Ticket", "Bill", "Bill's House"),
    HealGoal("Cerulean"),
    BeatTrainerGoal("Rocket", "Cerulean City"),
    BestMovesGoal(),
    GymGoal("Cerulean"),
    BestMovesGoal(),
]

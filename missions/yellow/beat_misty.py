from ledgehop.goals import (
    BeatTrainerGoal,
    BestMovesGoal,
    CandyGoal,
    CarrierGoal,
    EventCondition,
    EvolveGoal,
    GiftGoal,
    GymGoal,
    HealGoal,
    InteractGoal,
    PickUpGoal,
    SpeciesCondition,
    SuppliesGoal,
    TeachGoal,
)

MISSION_NAME = "beat_misty"

NIDORAN = SpeciesCondition("Nidoran♂", in_party=True)
NIDORINO = SpeciesCondition("Nidorino", in_party=True)
NIDOKING = SpeciesCondition("Nidoking", in_party=True)

GOALS = [
    SuppliesGoal({"Potion": 9}, "Pewter"),
    CarrierGoal("Fly", target_map="Route 3"),
    HealGoal("Mt. Moon"),
    PickUpGoal("Rare Candy", "Mt. Moon 1F", optional=True),
    PickUpGoal("Escape Rope", "Mt. Moon 1F", optional=True),
    EvolveGoal("Nidoran♂", only_if=NIDORAN, optional=True),
    PickUpGoal("Moon Stone", "Mt. Moon 1F", only_if=NIDORINO, optional=True),
    EvolveGoal("Nidorino", only_if=NIDORINO, optional=True),
    HealGoal("Cerulean"),
    PickUpGoal("Rare Candy", "Cerulean City", optional=True),
    BeatTrainerGoal("Rival", "Cerulean City"),
    BeatTrainerGoal("Youngster", "Route 24", optional=True),
    CandyGoal(),  # for Thrash
    InteractGoal("Damian", "Route 24", EventCondition("got_charmander"), optional=True),  # for Cut, Dig and Strength
    InteractGoal("Bill as a Pokémon", "Bill's House", EventCondition("bill_said_use_cell_separator")),
    InteractGoal("Cell Separator", "Bill's House", EventCondition("met_bill")),
    GiftGoal("S.S. Ticket", "Bill", "Bill's House"),
    HealGoal("Cerulean"),
    # Runners meet Misty here, and reset if they lose. The way to the S.S. Anne brings the levels that make her safe.
    BeatTrainerGoal("Rocket", "Cerulean City"),
    PickUpGoal("X Special", "Underground Path North South", optional=True),
    SuppliesGoal({"Repel": 4, "Super Potion": 3, "Parlyz Heal": 3}, "Vermilion"),
    BeatTrainerGoal("Rival", "S.S. Anne 2F"),
    GiftGoal("HM01", "Captain", "S.S. Anne Captain's Room"),
    InteractGoal("Chairman", "Pokémon Fan Club", EventCondition("got_bike_voucher"), optional=True),
    TeachGoal("Dig", "Charmander", only_if=NIDOKING, optional=True),
    BestMovesGoal(only_if=~NIDOKING),
    HealGoal("Cerulean"),
    GymGoal("Cerulean"),
]

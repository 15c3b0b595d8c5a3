from ledgehop.goals import (
    BeatTrainerGoal,
    BestMovesGoal,
    CarrierGoal,
    GiftGoal,
    GymGoal,
    HealGoal,
    PickUpGoal,
    SuppliesGoal,
)

MISSION_NAME = "beat_surge"

GOALS = [
    SuppliesGoal({"Poké Ball": 10}, "Cerulean"),
    CarrierGoal("Cut"),
    CarrierGoal("Fly"),
    HealGoal("Cerulean"),
    HealGoal("Vermilion"),
    PickUpGoal("TM08", "S.S. Anne 1F Rooms"),
    BestMovesGoal(),
    BeatTrainerGoal("Rival", "S.S. Anne 2F"),
    GiftGoal("HM01", "Captain", "S.S. Anne Captain's Room"),
    SuppliesGoal({"Super Potion": 4, "Repel": 5}, "Vermilion"),
    GiftGoal("Bike Voucher", "Chairman", "Pokémon Fan Club"),
    GymGoal("Vermilion"),
    GiftGoal("Bicycle", "Clerk", "Bike Shop"),
]

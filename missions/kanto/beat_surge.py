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
    SuppliesGoal,
)

MISSION_NAME = "beat_surge"

GOALS = [
    SuppliesGoal({"Poké Ball": 10}, "Cerulean"),
    CarrierGoal("Cut"),
    CarrierGoal("Fly"),
    HealGoal("Cerulean"),
    HealGoal("Vermilion"),
    PickUpGoal("TM08", "S.S. Anne 1F Rooms", optional=True),
    BestMovesGoal(),
    BeatTrainerGoal("Rival", "S.S. Anne 2F"),
    GiftGoal("HM01", "Captain", "S.S. Anne Captain's Room"),
    SuppliesGoal({"Super Potion": 4, "Repel": 5}, "Vermilion"),
    InteractGoal("Chairman", "Pokémon Fan Club", EventCondition("got_bike_voucher")),
    GymGoal("Vermilion"),
    GiftGoal("Bicycle", "Clerk", "Bike Shop"),
]

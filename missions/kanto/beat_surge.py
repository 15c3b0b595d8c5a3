from ledgehop.goals import (
    BeatTrainerGoal,
    BestMovesGoal,
    CarrierGoal,
    EventCondition,
    GiftGoal,
    GymGoal,
    InteractGoal,
    PickUpGoal,
    SuppliesGoal,
)

MISSION_NAME = "beat_surge"

GOALS = [
    PickUpGoal("X Special", "Underground Path North South", optional=True),
    CarrierGoal("Cut", also=["Fly"], target_map="Route 6"),
    SuppliesGoal({"Super Potion": 6, "Repel": 4}, "Vermilion"),
    PickUpGoal("TM08", "S.S. Anne 1F Rooms", optional=True),
    BestMovesGoal(),
    BeatTrainerGoal("Rival", "S.S. Anne 2F"),
    GiftGoal("HM01", "Captain", "S.S. Anne Captain's Room"),
    GymGoal("Vermilion", chance=0.4),
    InteractGoal("Chairman", "Pokémon Fan Club", EventCondition("got_bike_voucher"), optional=True),
    GiftGoal("Bicycle", "Clerk", "Bike Shop", optional=True),
]

from ledgehop.goals import BestMovesGoal, CandyGoal, GiftGoal, GymGoal, PickUpGoal, SpeciesCondition, SuppliesGoal

MISSION_NAME = "beat_koga"

NIDOKING = SpeciesCondition("Nidoking", in_party=True)

GOALS = [
    PickUpGoal("Rare Candy", "Route 17", optional=True),
    CandyGoal(),
    PickUpGoal("Gold Teeth", "Safari Zone West"),
    GiftGoal("HM03", "Fishing Guru", "Safari Zone Secret House"),
    SuppliesGoal({"Hyper Potion": 6}, "Fuchsia"),
    BestMovesGoal(only_if=~NIDOKING),
    GymGoal("Fuchsia", make_room=False),
    GiftGoal("HM04", "Warden", "Warden's House"),
    PickUpGoal("Rare Candy", "Warden's House", optional=True),
]

from ledgehop.goals import CandyGoal, GiftGoal, GymGoal, PickUpGoal, SuppliesGoal

MISSION_NAME = "beat_koga"

GOALS = [
    PickUpGoal("Rare Candy", "Route 17"),
    CandyGoal(),
    PickUpGoal("Gold Teeth", "Safari Zone West"),
    GiftGoal("HM03", "Fishing Guru", "Safari Zone Secret House"),
    SuppliesGoal({"Hyper Potion": 6}, "Fuchsia"),
    GymGoal("Fuchsia"),
    GiftGoal("HM04", "Warden", "Warden's House"),
    PickUpGoal("Rare Candy", "Warden's House"),
]

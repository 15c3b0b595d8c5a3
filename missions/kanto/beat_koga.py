from ledgehop.goals import BestMovesGoal, GiftGoal, GymGoal, HealGoal, PickUpGoal

MISSION_NAME = "beat_koga"

GOALS = [
    HealGoal("Fuchsia"),
    PickUpGoal("Gold Teeth", "Safari Zone West"),
    GiftGoal("HM03", "Fishing Guru", "Safari Zone Secret House"),
    GiftGoal("HM04", "Warden", "Warden's House"),
    BestMovesGoal(),
    GymGoal("Fuchsia"),
]

from ledgehop.goals import CandyGoal, GiftGoal, GymGoal, PickUpGoal

MISSION_NAME = "beat_koga"

GOALS = [
    CandyGoal(),
    PickUpGoal("Gold Teeth", "Safari Zone West"),
    GiftGoal("HM03", "Fishing Guru", "Safari Zone Secret House"),
    GymGoal("Fuchsia", make_room=False),
    GiftGoal("HM04", "Warden", "Warden's House"),
]

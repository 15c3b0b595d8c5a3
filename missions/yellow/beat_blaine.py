from ledgehop.goals import CandyGoal, GymGoal, HealGoal, PickUpGoal, SuppliesGoal

MISSION_NAME = "beat_blaine"

GOALS = [
    PickUpGoal("Rare Candy", "Pokémon Mansion B1F", optional=True),
    PickUpGoal("Secret Key", "Pokémon Mansion B1F"),
    CandyGoal(),
    HealGoal("Celadon"),  # so that Dig goes on leading there
    SuppliesGoal({"X Accuracy": 11, "X Speed": 9, "X Special": 6}, "Celadon"),
    GymGoal("Cinnabar", make_room=False),
]

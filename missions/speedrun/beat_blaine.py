from ledgehop.goals import CandyGoal, GymGoal, HealGoal, PickUpGoal

MISSION_NAME = "beat_blaine"

GOALS = [
    PickUpGoal("Rare Candy", "Pokémon Mansion B1F"),
    PickUpGoal("Secret Key", "Pokémon Mansion B1F"),
    CandyGoal(),
    HealGoal("Celadon"),  # so that Dig goes on leading there
    GymGoal("Cinnabar", make_room=False),
]

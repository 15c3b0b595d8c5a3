from ledgehop.goals import CandyGoal, GymGoal, PickUpGoal

MISSION_NAME = "beat_blaine"

GOALS = [
    PickUpGoal("Rare Candy", "Pokémon Mansion B1F"),
    PickUpGoal("Secret Key", "Pokémon Mansion B1F"),
    CandyGoal(),
    GymGoal("Cinnabar"),
]

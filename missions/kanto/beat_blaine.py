from ledgehop.goals import BestMovesGoal, GymGoal, PickUpGoal

MISSION_NAME = "beat_blaine"

GOALS = [
    PickUpGoal("Secret Key", "Pokémon Mansion B1F"),
    GymGoal("Cinnabar"),
    BestMovesGoal(),
]

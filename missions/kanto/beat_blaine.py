from ledgehop.goals import BestMovesGoal, ChainGoal, GymGoal, PickUpGoal

MISSION_NAME = "beat_blaine"

GOALS = [
    ChainGoal(
        PickUpGoal("Secret Key", "Pokémon Mansion B1F"),
        GymGoal("Cinnabar"),
        BestMovesGoal(),
    ),
]

from ledgehop.goals import BestMovesGoal, GymGoal, HealGoal, PickUpGoal, SuppliesGoal

MISSION_NAME = "beat_blaine"

GOALS = [
    SuppliesGoal({"Hyper Potion": 4, "Max Repel": 5, "Escape Rope": 1}, "Saffron"),
    HealGoal("Cinnabar"),
    PickUpGoal("TM14", "Pokémon Mansion B1F", optional=True),
    PickUpGoal("Secret Key", "Pokémon Mansion B1F"),
    BestMovesGoal(),
    GymGoal("Cinnabar"),
    BestMovesGoal(),
]

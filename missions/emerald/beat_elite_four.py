from ledgehop.goals import EliteFourGoal, EventCondition, NavigateGoal, SuppliesGoal

MISSION_NAME = "beat_elite_four"

GOALS = [
    SuppliesGoal({"Max Repel": 4, "Full Heal": 5, "Revive": 4, "Hyper Potion": 12}, "Sootopolis"),
    NavigateGoal("Pokémon League 1F", until=EventCondition("reached_pokemon_league")),
    EliteFourGoal(chance=0.3),
]

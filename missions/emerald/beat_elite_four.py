from ledgehop.goals import EliteFourGoal, EventCondition, NavigateGoal, PickUpGoal, SuppliesGoal

MISSION_NAME = "beat_elite_four"

GOALS = [
    SuppliesGoal({"X Special": 14, "X Attack": 10, "X Speed": 4}, "Fallarbor"),
    SuppliesGoal({"Max Repel": 4, "Full Heal": 4, "Revive": 5, "Hyper Potion": 12}, "Sootopolis"),
    PickUpGoal("Max Elixir", "Victory Road 1F", optional=True),
    NavigateGoal("Pokémon League 1F", until=EventCondition("reached_pokemon_league")),
    SuppliesGoal({"Revive": 6, "Full Restore": 6}, "Ever Grande"),
    EliteFourGoal(chance=0.5),
]

from ledgehop.goals import BeatTrainerGoal, EventCondition, GymGoal, HealGoal, InteractGoal, NavigateGoal, SuppliesGoal

MISSION_NAME = "beat_roxanne"

GOALS = [
    BeatTrainerGoal("Rival", "Route 103"),
    NavigateGoal("Birch's Lab", until=EventCondition("got_pokedex")),
    InteractGoal("Dad", "Petalburg Gym", EventCondition("saw_catching_lesson")),
    SuppliesGoal({"Potion": 3, "Antidote": 2, "Repel": 2}, "Petalburg"),
    HealGoal("Rustboro"),
    GymGoal("Rustboro"),
]

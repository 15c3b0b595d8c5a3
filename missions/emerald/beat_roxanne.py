from ledgehop.goals import BeatTrainerGoal, EventCondition, GymGoal, HealGoal, InteractGoal, NavigateGoal, SuppliesGoal

MISSION_NAME = "beat_roxanne"

GOALS = [
    BeatTrainerGoal("Rival", "Route 103", chance=0.5),
    NavigateGoal("Birch's Lab", until=EventCondition("got_pokedex")),
    # Until he takes challengers, Norman waits by the door.
    NavigateGoal("Petalburg Gym", only_if=~EventCondition("saw_catching_lesson")),
    InteractGoal("Norman", "Petalburg Gym", EventCondition("saw_catching_lesson")),
    SuppliesGoal({"Potion": 3, "Antidote": 2, "Repel": 2}, "Petalburg"),
    HealGoal("Rustboro"),
    GymGoal("Rustboro"),
]

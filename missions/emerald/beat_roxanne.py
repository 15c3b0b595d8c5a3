from ledgehop.goals import (
    BeatTrainerGoal,
    EventCondition,
    GymGoal,
    HealGoal,
    InteractGoal,
    MinLevelCondition,
    NavigateGoal,
    SuppliesGoal,
    TrainGoal,
)

MISSION_NAME = "beat_roxanne"

GOALS = [
    BeatTrainerGoal("Rival", "Route 103"),
    NavigateGoal("Birch's Lab", until=EventCondition("got_pokedex")),
    InteractGoal("Dad", "Petalburg Gym", EventCondition("saw_catching_lesson")),
    SuppliesGoal({"Potion": 3, "Antidote": 2, "Repel": 2}, "Petalburg"),
    TrainGoal(MinLevelCondition(slot=0, level=9)),
    HealGoal("Rustboro"),
    GymGoal("Rustboro", max_retries=6),
]

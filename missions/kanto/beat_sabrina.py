from ledgehop.goals import BeatTrainerGoal, BestMovesGoal, GymGoal, HealGoal, InteractGoal, PickUpGoal, SpeciesCondition

MISSION_NAME = "beat_sabrina"

GOALS = [
    HealGoal("Saffron"),
    PickUpGoal("Card Key", "Silph Co. 5F"),
    PickUpGoal("TM26", "Silph Co. 10F"),
    BestMovesGoal(),
    BeatTrainerGoal("Rival", "Silph Co. 7F"),
    InteractGoal("Lapras Keeper", "Silph Co. 7F", SpeciesCondition("Lapras")),
    BeatTrainerGoal("Giovanni", "Silph Co. 11F"),
    GymGoal("Saffron"),
]

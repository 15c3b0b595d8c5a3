from ledgehop.goals import BeatTrainerGoal, PickUpGoal, TeachGoal

MISSION_NAME = "free_silph_co"

GOALS = [
    TeachGoal("Horn Drill", "Nidoking", forget="Rock Slide"),
    PickUpGoal("Elixer", "Silph Co. 5F"),
    PickUpGoal("Card Key", "Silph Co. 5F"),
    BeatTrainerGoal("Rival", "Silph Co. 7F"),
    BeatTrainerGoal("Giovanni", "Silph Co. 11F"),
    PickUpGoal("TM26", "Silph Co. 10F"),
    PickUpGoal("Rare Candy", "Silph Co. 10F"),
    TeachGoal("Earthquake", "Nidoking", forget="Thrash"),
]

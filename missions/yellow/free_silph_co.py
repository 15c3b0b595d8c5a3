from ledgehop.goals import BeatTrainerGoal, EventCondition, HealGoal, InteractGoal, PickUpGoal, StoreGoal, TeachGoal

MISSION_NAME = "free_silph_co"

GOALS = [
    TeachGoal("Horn Drill", "Nidoking", forget="Rock Slide"),
    HealGoal("Celadon"),
    StoreGoal(["S.S. Ticket", "Dome Fossil", "Helix Fossil", "Lift Key", "Silph Scope", "HM01", "HM02"]),
    PickUpGoal("TM26", "Silph Co. 10F"),
    PickUpGoal("Rare Candy", "Silph Co. 10F"),
    TeachGoal("Earthquake", "Nidoking", forget="Thrash"),
    PickUpGoal("Elixer", "Silph Co. 5F"),
    PickUpGoal("Card Key", "Silph Co. 5F"),
    BeatTrainerGoal("Rival", "Silph Co. 7F"),
    InteractGoal("Lapras Keeper", "Silph Co. 7F", EventCondition("got_lapras")),  # for Surf
    BeatTrainerGoal("Giovanni", "Silph Co. 11F"),
]

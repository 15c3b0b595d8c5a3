from ledgehop.goals import (
    BeatTrainerGoal,
    BestMovesGoal,
    EventCondition,
    HealGoal,
    InteractGoal,
    PickUpGoal,
    SpeciesCondition,
    StoreGoal,
    TeachGoal,
)

MISSION_NAME = "free_silph_co"

NIDOKING = SpeciesCondition("Nidoking", in_party=True)

GOALS = [
    TeachGoal("Horn Drill", "Nidoking", forget="Rock Slide", only_if=NIDOKING, optional=True),
    HealGoal("Celadon"),
    StoreGoal(["Lift Key", "Silph Scope"]),
    PickUpGoal("TM26", "Silph Co. 10F", optional=True),
    PickUpGoal("Rare Candy", "Silph Co. 10F", optional=True),
    TeachGoal("Earthquake", "Nidoking", forget="Thrash", only_if=NIDOKING, optional=True),
    BestMovesGoal(only_if=~NIDOKING),
    PickUpGoal("Elixer", "Silph Co. 5F", optional=True),
    PickUpGoal("Card Key", "Silph Co. 5F"),
    BeatTrainerGoal("Rival", "Silph Co. 7F"),
    InteractGoal("Lapras Keeper", "Silph Co. 7F", EventCondition("got_lapras"), optional=True),  # for Surf
    BeatTrainerGoal("Giovanni", "Silph Co. 11F"),
]

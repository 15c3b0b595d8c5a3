from ledgehop.goals import BestMovesGoal, GymGoal, HealGoal, StoreGoal

MISSION_NAME = "beat_erika"

GOALS = [
    HealGoal("Celadon"),
    StoreGoal(["S.S. Ticket", "Dome Fossil", "Helix Fossil", "Lift Key", "Silph Scope"]),
    GymGoal("Celadon"),
    BestMovesGoal(),
]

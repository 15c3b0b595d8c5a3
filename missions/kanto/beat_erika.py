from ledgehop.goals import BestMovesGoal, ChainGoal, GymGoal, HealGoal, StoreGoal

MISSION_NAME = "beat_erika"

GOALS = [
    ChainGoal(
        HealGoal("Celadon"),
        StoreGoal(["S.S. Ticket", "Dome Fossil", "Helix Fossil", "Lift Key", "Silph Scope"]),
        GymGoal("Celadon"),
        BestMovesGoal(),
    ),
]

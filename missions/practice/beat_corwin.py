from ledgehop.goals import BestMovesGoal, GymGoal, HealGoal, MinLevelCondition, PickUpGoal, SuppliesGoal, TrainGoal

MISSION_NAME = "beat_corwin"

GOALS = [
    BestMovesGoal(),
    SuppliesGoal({"Tonic": 2, "Bitterroot": 2}, "Fernby"),
    PickUpGoal("Amber", "Echo Cave B1F"),
    TrainGoal(MinLevelCondition(slot=0, level=12), "Echo Cave 1F"),
    HealGoal("Saltmere"),
    GymGoal("Saltmere", chance=0.95),
]

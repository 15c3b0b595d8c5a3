from ledgehop.goals import BestMovesGoal, GymGoal, HealGoal, PickUpGoal, SuppliesGoal

MISSION_NAME = "beat_corwin"

GOALS = [
    BestMovesGoal(),
    SuppliesGoal({"Tonic": 2, "Bitterroot": 2}, "Fernby"),
    PickUpGoal("Amber", "Echo Cave B1F"),
    HealGoal("Saltmere"),
    GymGoal("Saltmere"),
]

"""To the first badge in Red or Blue, as a cautious player might write it. It has no marks, and slack on purpose."""

from ledgehop.goals import BuyGoal, CatchGoal, DeliverParcelGoal, GymGoal, HealGoal, MinLevelCondition, TrainGoal

MISSION_NAME = "first_badge"

GOALS = [
    DeliverParcelGoal(),
    BuyGoal("Poké Ball", 5, "Viridian"),
    CatchGoal("Pidgey", "Route 1"),
    HealGoal("Viridian"),
    TrainGoal(MinLevelCondition(slot=0, level=12), "Route 2"),
    BuyGoal("Antidote", 2, "Viridian"),
    HealGoal("Pewter"),
    GymGoal("Pewter"),
]

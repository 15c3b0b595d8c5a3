"""From the starter to the first badge in Red or Blue, open for `ledgehop tune`. The defaults are the storyline's."""

from ledgehop.goals import DeliverParcelGoal, GymGoal, HealGoal, MinLevelCondition, SuppliesGoal, TrainGoal
from ledgehop.missions import any_order, choice, maybe, number

MISSION_NAME = "open_brock"

GOALS = [
    DeliverParcelGoal(),
    *any_order(
        "errands",
        *maybe("antidotes", SuppliesGoal({"Antidote": 4}, "Viridian")),
        TrainGoal(
            MinLevelCondition(slot=0, level=number("level", 8, 5, 10)),
            choice("ground", "Route 2", "Route 1", "Viridian Forest"),
            heal_threshold=number("rest_below", 0.4, 0.2, 0.6, step=0.1),
        ),
    ),
    *maybe("rest_in_pewter", HealGoal("Pewter")),
    GymGoal("Pewter"),
]

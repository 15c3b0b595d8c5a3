"""From the starter to Mt. Moon in Red or Blue, with its choices left open for `ledgehop tune`.

The defaults are what a careful player would write. The stretch goes on past Brock, so that skimping has to be paid for.
"""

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
    SuppliesGoal({"Potion": 6, "Antidote": 2}, "Pewter"),
    HealGoal("Mt. Moon"),
]

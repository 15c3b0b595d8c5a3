from ledgehop.goals import GymGoal, HealGoal, SuppliesGoal

MISSION_NAME = "beat_tate_and_liza"

GOALS = [
    HealGoal("Mossdeep"),
    SuppliesGoal({"X Special": 12, "X Attack": 6, "X Speed": 4, "Escape Rope": 2}, "Fallarbor"),
    SuppliesGoal({"Hyper Potion": 10, "Full Heal": 2}, "Mossdeep"),
    GymGoal("Mossdeep", max_retries=6),
]

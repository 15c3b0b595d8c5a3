from ledgehop.goals import GymGoal, HealGoal, SuppliesGoal

MISSION_NAME = "beat_tate_and_liza"

GOALS = [
    HealGoal("Mossdeep"),
    SuppliesGoal({"Hyper Potion": 10, "Revive": 4}, "Mossdeep"),
    GymGoal("Mossdeep"),
]

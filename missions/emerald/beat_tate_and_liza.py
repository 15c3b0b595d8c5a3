from ledgehop.goals import GymGoal, HealGoal

MISSION_NAME = "beat_tate_and_liza"

GOALS = [
    HealGoal("Mossdeep"),
    GymGoal("Mossdeep"),
]

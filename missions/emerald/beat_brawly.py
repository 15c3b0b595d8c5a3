from ledgehop.goals import BestMovesGoal, GymGoal, HealGoal, MinLevelCondition, SuppliesGoal, TrainGoal

MISSION_NAME = "beat_brawly"

GOALS = [
    # The boat ride back is quicker than the fights that are lost to him at a lower level.
    TrainGoal(MinLevelCondition(slot=0, level=23)),
    SuppliesGoal({"Super Potion": 4}, "Slateport"),
    HealGoal("Dewford"),
    GymGoal("Dewford", max_retries=6),
    BestMovesGoal(),
]

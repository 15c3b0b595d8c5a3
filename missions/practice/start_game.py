from ledgehop.goals import NewGameGoal, StarterGoal

MISSION_NAME = "start_game"

GOALS = [
    NewGameGoal(),
    StarterGoal(default="Puddlet"),
]

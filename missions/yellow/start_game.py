from ledgehop.goals import EventCondition, NavigateGoal, NewGameGoal, StarterGoal

MISSION_NAME = "start_game"

GOALS = [
    NewGameGoal(),
    NavigateGoal("Route 1", until=EventCondition("oak_asked_to_choose_mon")),
    StarterGoal(default="Pikachu", nickname="A"),
    NavigateGoal("Pallet Town", until=EventCondition("battled_rival_in_oaks_lab")),
]

from ledgehop.goals import EventCondition, InteractGoal, NavigateGoal, NewGameGoal, StarterGoal

MISSION_NAME = "start_game"

GOALS = [
    NewGameGoal(),
    InteractGoal("Wall Clock", "Brendan's House 2F", EventCondition("set_wall_clock")),
    InteractGoal("Ball", "May's House 2F", EventCondition("met_rival")),
    NavigateGoal("Oldale Town", until=EventCondition("heard_birch_call_for_help")),
    StarterGoal(default="Mudkip", nickname="A"),
]
